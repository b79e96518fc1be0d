package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

type sceneInfo struct {
	Terrain   terrainInfo `json:"terrain"`
	Snow      snowInfo    `json:"snow"`
	Sky       string      `json:"sky"`
	Lamps     int         `json:"lamps"`
	Bodies    int         `json:"bodies"`
	Tubes     int         `json:"tubes"`
	Props     int         `json:"props"`
	Paged     int         `json:"paged_rules"` // scatter rules whose props come in pages, and are in no count
	Models    int         `json:"models"`
	Triangles int         `json:"triangles"` // of all props, at full detail
	Lights    int         `json:"lights"`    // lamps, tubes, glowing bodies, and glowing triangles of props
	Parties   int         `json:"parties"`
	Routes    []string    `json:"routes"`
}

type terrainInfo struct {
	File   string     `json:"file,omitempty"`
	Kind   string     `json:"kind,omitempty"`
	Extent [2]float64 `json:"extent"`
}

type snowInfo struct {
	Depth float64 `json:"depth"`
	Wind  struct {
		From  float64 `json:"from"`
		Speed float64 `json:"speed"`
	} `json:"wind"`
	Line *float64 `json:"line"`
	Fall float64  `json:"fall"`
}

// describeScene places the scene on its terrain, since only that counts the lamps
// of a row and finds all that is wrong with it.
func (c *infoCmd) describeScene(env *environment) (description, error) {
	sc, err := scene.Load(c.File)
	if err != nil {
		return nil, err
	}
	if c.Pixel.set {
		return nil, usageError(errors.New("--pixel is for elevation models; for a point of a scene, use firn probe"))
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		return nil, err
	}
	for _, warning := range w.Warnings {
		env.warn(warning)
	}
	lo, hi := w.Field.Bounds()
	d := sceneInfo{
		Terrain: terrainInfo{File: sc.Terrain.File, Extent: [2]float64{hi.X() - lo.X(), hi.Z() - lo.Z()}},
		Snow:    snowInfo{Depth: sc.Snow.Depth, Fall: sc.Snow.Fall},
		Sky:     sc.Sky.Model.String(),
		Lamps:   len(w.Lamps),
		Bodies:  len(w.Bodies(0, nil)),
		Parties: len(sc.Parties),
		Routes:  w.RouteNames(),
	}
	d.count(w)
	if sc.Terrain.File == "" {
		d.Terrain.Kind = sc.Terrain.Kind.String()
	}
	d.Snow.Wind.From, d.Snow.Wind.Speed = sc.Snow.WindFrom, sc.Snow.WindSpeed
	if !math.IsInf(sc.Snow.Line, -1) {
		d.Snow.Line = &sc.Snow.Line
	}
	return d, nil
}

// count adds up the tubes, the props and all that gives light.
func (d *sceneInfo) count(w *world.World) {
	d.Tubes, d.Props, d.Models, d.Lights = len(w.Tubes), len(w.Props)-len(w.Owners()), len(mesh.Of(w)), len(w.Lamps)+len(w.Tubes)
	for _, body := range w.Bodies(0, nil) {
		if body.Luminance > 0 {
			d.Lights++
		}
	}
	uses := make([]int, len(mesh.Of(w)))
	d.Paged = len(slices.CompactFunc(slices.Clone(w.Stands()), func(a, b *world.Stand) bool { return a.FirstID == b.FirstID }))
	for i := range w.Props {
		uses[w.Props[i].Model]++
	}
	for i, model := range mesh.Of(w) {
		d.Triangles += uses[i] * len(model.LODs[0].Triangles)
		for _, triangle := range model.LODs[0].Triangles {
			if model.Materials[triangle.Material].Emission.Len() > 0 {
				d.Lights += uses[i]
			}
		}
	}
}

func (d sceneInfo) text() string {
	t, s := d.Terrain, d.Snow
	text := fmt.Sprintf("terrain\t%s%s, %.0f × %.0f m\nsnow\t%g m deep", t.File, t.Kind, t.Extent[0], t.Extent[1], s.Depth)
	if s.Line != nil {
		text += fmt.Sprintf(", thinning below %g m", *s.Line)
	}
	if s.Fall != 0 {
		text += fmt.Sprintf(", changing by %+g m an hour", s.Fall)
	}
	var paged string
	if d.Paged > 0 {
		paged = fmt.Sprintf(", and those of %d scatter rules in pages", d.Paged)
	}
	return text + fmt.Sprintf("\nwind\t%g m/s from %g°\nsky\t%s\nlamps\t%d\nbodies\t%d\ntubes\t%d\n",
		s.Wind.Speed, s.Wind.From, d.Sky, d.Lamps, d.Bodies, d.Tubes) +
		fmt.Sprintf("props\t%d, of %d models%s\ntriangles\t%d\nlights\t%d\nparties\t%d\nroutes\t%s\n",
			d.Props, d.Models, paged, d.Triangles, d.Lights, d.Parties, strings.Join(d.Routes, ", "))
}
