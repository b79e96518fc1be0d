package reservoir

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/x448/float16"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// roamingRange is how far a producer may stray, in metres, before the light
// grid can no longer tell where it is.
const roamingRange = 3 * finestCell

// A catalogue sorts a world's producers into the runs of the manifest.
type catalogue struct {
	roamers, followed, lamps, triangles []layout.Producer

	herds        []int        // how many roamers in a row move together
	corners      []mgl32.Vec3 // three for each emissive triangle of each model
	sampledProps int
}

// newCatalogue lists no more than so many triangles, and only whole props'.
func newCatalogue(w *world.World, emitters []frame.Emitter, triangles int) *catalogue {
	c := &catalogue{lamps: make([]layout.Producer, len(w.Lamps))}
	c.addEmitters(emitters)
	for i, lamp := range w.Lamps {
		c.lamps[i] = lampRow(lamp)
	}
	c.addProps(w, triangles)
	return c
}

// addLoose makes room for a state's lamps.
func (c *catalogue) addLoose(slots int) {
	if slots > 0 {
		c.roamers, c.herds = append(c.roamers, slices.Repeat([]layout.Producer{lampRow(world.Lamp{})}, slots)...), append(c.herds, slots)
	}
}

func lampRow(l world.Lamp) layout.Producer {
	row := layout.Producer{Place: frame.Place(l.Position), Radius: float32(l.Radius), Intensity: calc.Narrow(l.Intensity), Domain: layout.DomainPoint}
	if l.Aim != (mgl64.Vec3{}) && l.Angle < 360 {
		row.Domain, row.Axis, row.Cone = layout.DomainSpot, calc.Narrow(l.Aim), float32(1-math.Cos(mgl64.DegToRad(l.Angle/2)))
	} else if l.Radius > 0 {
		row.Domain = layout.DomainSphere
	}
	row.Fade = fadeOf(l)
	return row
}

func fadeOf(l world.Lamp) uint32 {
	const least, most = 1e-4, 6e4 // that a half holds well
	half := func(v float64) uint32 {
		if v <= 0 || v > most {
			return 0
		}
		return uint32(float16.Fromfloat32(float32(max(v, least))).Bits())
	}
	if l.Penumbra == 0 {
		return half(l.Range)
	}
	cone := func(degrees float64) float64 { return 1 - math.Cos(mgl64.DegToRad(max(degrees, 0)/2)) }
	return half(l.Range) | half(1-cone(l.Angle-l.Penumbra)/cone(l.Angle))<<16
}

func (c *catalogue) addEmitters(emitters []frame.Emitter) {
	for i, e := range emitters {
		row := layout.Producer{
			Place: frame.Place(e.Min.Add(e.Max).Mul(0.5)), Intensity: calc.Narrow(e.Intensity),
			Domain: layout.DomainBody, Source: int32(e.Index),
		}
		if e.Kind == frame.EmitterSegment {
			row.Domain = layout.DomainTube
		}
		if e.Bounded && e.Max.Sub(e.Min).Len() <= roamingRange {
			c.followed = append(c.followed, row)
			continue
		}
		// The slots of a rolling tube share its box.
		if len(c.herds) == 0 || emitters[i-1].Min != e.Min || emitters[i-1].Max != e.Max {
			c.herds = append(c.herds, 0)
		}
		c.herds[len(c.herds)-1]++
		c.roamers = append(c.roamers, row)
	}
}

// A pane is an emissive triangle of a model.
type pane struct {
	corner    int // the first of its three in the catalogue
	luminance mgl64.Vec3
}

func (c *catalogue) addPanes(m *mesh.Model) (panes []pane) {
	for _, p := range m.Panes {
		panes, c.corners = append(panes, pane{len(c.corners), calc.Widen(p.Luminance)}), append(c.corners, p.Corners[:]...)
	}
	full := &m.LODs[0]
	for _, t := range full.Triangles {
		if glow := m.Materials[t.Material].Emission; glow != (mgl32.Vec3{}) && m.Materials[t.Material].Finish == nil {
			panes = append(panes, pane{len(c.corners), calc.Widen(glow)})
			for _, corner := range t.Corners {
				c.corners = append(c.corners, full.Vertices[corner].Position)
			}
		}
	}
	return panes
}

func (c *catalogue) addProps(w *world.World, room int) {
	panes := make([][]pane, len(mesh.Of(w)))
	for i, m := range mesh.Of(w) {
		panes[i] = c.addPanes(m)
	}
	for i := range w.Props {
		prop := &w.Props[i]
		if room -= len(panes[prop.Model]); room < 0 {
			return
		}
		c.sampledProps++
		list := &c.triangles
		if prop.Moving {
			list = &c.roamers
		}
		before := len(*list)
		for _, p := range panes[prop.Model] {
			if row, ok := c.triangleRow(prop, p); ok {
				row.Source = int32(i)
				*list = append(*list, row)
			}
		}
		if added := len(*list) - before; prop.Moving && added > 0 {
			c.herds = append(c.herds, added)
		}
	}
}

// triangleRow counts its Detail in words from the first corner. A triangle with no area has no row.
func (c *catalogue) triangleRow(prop *world.Prop, p pane) (row layout.Producer, ok bool) {
	var corners [3]mgl64.Vec3
	var centre mgl64.Vec3
	for i := range corners {
		v, s := calc.Widen(c.corners[p.corner+i]), prop.Scale
		corners[i] = prop.Rotation.Rotate(mgl64.Vec3{v[0] * s[0], v[1] * s[1], v[2] * s[2]})
		centre = centre.Add(corners[i].Mul(1.0 / 3))
	}
	face := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	face = face.Mul(math.Copysign(0.5, prop.Scale[0]*prop.Scale[1]*prop.Scale[2]))
	radius := max(centre.Sub(corners[0]).Len(), centre.Sub(corners[1]).Len(), centre.Sub(corners[2]).Len())
	const leastArea = 1e-12 // m²
	return layout.Producer{
		Place: frame.Place(prop.Position.Add(centre)), Radius: float32(radius + layout.PlaceUnit),
		Intensity: calc.Narrow(p.luminance.Mul(face.Len())), Axis: calc.Narrow(face.Normalize()), Cone: -1,
		Domain: layout.DomainTriangle, Detail: int32(3 * p.corner),
	}, face.Len() > leastArea
}

// flocks divides the roamers into runs, as short as the limit on their number
// allows. Herds share no run unless there are too many of them.
func (c *catalogue) flocks() []layout.Producer {
	herds := c.herds
	if len(herds) > layout.MaxFlocks {
		herds = []int{len(c.roamers)}
	}
	for size := layout.FlockCandidates; ; size *= 2 {
		var rows []layout.Producer
		first := 0
		for _, herd := range herds {
			for done := 0; done < herd; done += size {
				rows = append(rows, layout.Producer{Source: int32(first + done), Detail: int32(min(size, herd-done))})
			}
			first += herd
		}
		if len(rows) <= layout.MaxFlocks {
			return rows
		}
	}
}

// rows returns the producers in the manifest's order.
func (c *catalogue) rows() []layout.Producer {
	return slices.Concat(c.roamers, c.lamps, c.followed, c.triangles)
}
