package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/assets/gltf"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
)

type infoCmd struct {
	File  string    `arg:"" help:"An elevation model, a glTF model, a save, a scene file or a built-in scene."`
	Pixel pixelFlag `placeholder:"COL,ROW" help:"Also print this sample of an elevation model, counted from 0,0 in the north-west."`
	JSON  bool      `help:"Print JSON."`
}

type pixelFlag struct {
	at  image.Point
	set bool
}

// Decode reads COL,ROW.
func (p *pixelFlag) Decode(ctx *kong.DecodeContext) error {
	text, err := popValue(ctx)
	if err != nil {
		return err
	}
	first, second, _ := strings.Cut(text, ",")
	column, columnErr := strconv.ParseUint(strings.TrimSpace(first), 10, 31)
	row, rowErr := strconv.ParseUint(strings.TrimSpace(second), 10, 31)
	if columnErr != nil || rowErr != nil {
		return usageError(fmt.Errorf("%q is not a pixel; give COL,ROW as whole numbers from 0, such as 120,45", text))
	}
	*p = pixelFlag{image.Pt(int(column), int(row)), true}
	return nil
}

// A description is what info prints. Its text has a tab after each line's label.
type description interface{ text() string }

func (c *infoCmd) Run(env *environment) error {
	describe := c.describeScene
	if dem.IsFile(c.File) {
		describe = c.describeElevation
	}
	if gltf.IsFile(c.File) {
		describe = c.describeModel
	}
	if isSave(c.File) {
		describe = c.describeSave
	}
	d, err := describe(env)
	if err != nil {
		return err
	}
	if c.JSON {
		return env.printJSON(d)
	}
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	if _, err := table.Write([]byte(d.text())); err != nil {
		return err
	}
	return table.Flush()
}

// elevation is a height in metres, or NaN for none.
type elevation float64

// MarshalJSON writes null for none.
func (e elevation) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(e)) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(e), 'f', -1, 64), nil
}

func (e elevation) String() string {
	if math.IsNaN(float64(e)) {
		return "no data"
	}
	return fmt.Sprintf("%.3f m", float64(e))
}

type elevationInfo struct {
	Width    int         `json:"width"`
	Height   int         `json:"height"`
	Cell     [2]float64  `json:"cell"`
	Min      elevation   `json:"min"`
	Max      elevation   `json:"max"`
	Mean     elevation   `json:"mean"`
	NoData   int         `json:"nodata_count"`
	Location *[2]float64 `json:"location,omitempty"`
	Value    *elevation  `json:"value,omitempty"`
}

func (c *infoCmd) describeElevation(env *environment) (description, error) {
	src, err := dem.Open(c.File, dem.Options{Warn: env.warn})
	if err != nil {
		return nil, err
	}
	var d elevationInfo
	d.Width, d.Height = src.Size()
	d.Cell[0], d.Cell[1] = src.Cell()
	if lat, lon, ok := src.Location(); ok {
		d.Location = &[2]float64{lat, lon}
	}
	if at := c.Pixel.at; c.Pixel.set {
		if at.X >= d.Width || at.Y >= d.Height {
			return nil, fmt.Errorf("--pixel %d,%d is outside %s; give a column from 0 to %d and a row from 0 to %d",
				at.X, at.Y, c.File, d.Width-1, d.Height-1)
		}
		var sample [1]float32
		if err := src.Read(image.Rect(at.X, at.Y, at.X+1, at.Y+1), sample[:]); err != nil {
			return nil, err
		}
		d.Value = new(elevation(sample[0]))
	}
	stats, err := dem.Measure(env.ctx, src)
	d.Min, d.Max, d.Mean, d.NoData = elevation(stats.Min), elevation(stats.Max), elevation(stats.Mean), stats.Voids
	return d, err
}

func (d elevationInfo) text() string {
	text := fmt.Sprintf("size\t%d × %d samples\ncell\t%.6g × %.6g m\nextent\t%.0f × %.0f m\n",
		d.Width, d.Height, d.Cell[0], d.Cell[1], float64(d.Width)*d.Cell[0], float64(d.Height)*d.Cell[1])
	text += fmt.Sprintf("min\t%v\nmax\t%v\nmean\t%v\nno data\t%d samples (%.1f%%)\n",
		d.Min, d.Max, d.Mean, d.NoData, 100*float64(d.NoData)/float64(d.Width*d.Height))
	if d.Location != nil {
		text += fmt.Sprintf("centre\tlatitude %.5f, longitude %.5f\n", d.Location[0], d.Location[1])
	}
	if d.Value != nil {
		text += fmt.Sprintf("value\t%v\n", *d.Value)
	}
	return text
}

type sceneInfo struct {
	Terrain   terrainInfo `json:"terrain"`
	Snow      snowInfo    `json:"snow"`
	Sky       string      `json:"sky"`
	Lamps     int         `json:"lamps"`
	Bodies    int         `json:"bodies"`
	Tubes     int         `json:"tubes"`
	Props     int         `json:"props"`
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
	d.Tubes, d.Props, d.Models, d.Lights = len(w.Tubes), len(w.Props)-len(w.Owners()), len(w.Models), len(w.Lamps)+len(w.Tubes)
	for _, body := range w.Bodies(0, nil) {
		if body.Luminance > 0 {
			d.Lights++
		}
	}
	uses := make([]int, len(w.Models))
	for i := range w.Props {
		uses[w.Props[i].Model]++
	}
	for i, model := range w.Models {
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
	return text + fmt.Sprintf("\nwind\t%g m/s from %g°\nsky\t%s\nlamps\t%d\nbodies\t%d\ntubes\t%d\n",
		s.Wind.Speed, s.Wind.From, d.Sky, d.Lamps, d.Bodies, d.Tubes) +
		fmt.Sprintf("props\t%d, of %d models\ntriangles\t%d\nlights\t%d\nparties\t%d\nroutes\t%s\n",
			d.Props, d.Models, d.Triangles, d.Lights, d.Parties, strings.Join(d.Routes, ", "))
}
