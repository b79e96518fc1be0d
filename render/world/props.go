package world

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/scatter"
	"github.com/firn/firn/snowmesh/field"
)

// How the ground is levelled under a prop, in metres.
const (
	padMargin             = 0.5 // beyond its footprint
	leastBlend, mostBlend = 3, 24
	blendPerCut           = 2.5 // so a deep cut gets a longer bank
)

// Prop is an instance of a model. A point p of the model lies at Position + Rotation·(Scale∘p).
type Prop struct {
	Model    int // which of the world's models it shows; the same for props that look alike
	Position mgl64.Vec3
	Rotation mgl64.Quat
	Scale    mgl64.Vec3 // may differ per axis; an odd number of negative axes mirrors the model
	Moving   bool       // it has a route, whether or not it has reached the end
	Class    string
}

// FromModel returns where a point of the prop's model lies in the world.
func (p *Prop) FromModel(v mgl64.Vec3) mgl64.Vec3 {
	return p.Position.Add(p.Rotation.Rotate(times(v, p.Scale)))
}

// plot returns the ground under a box of an upright prop's model.
func (p *Prop) plot(b mesh.Box) scatter.Plot {
	centre, size := p.FromModel(b.Min.Add(b.Max).Mul(0.5)), b.Max.Sub(b.Min)
	return scatter.Plot{
		Centre: onMap(centre), Axis: onMap(p.Rotation.Rotate(east)),
		Half: mgl64.Vec2{math.Abs(size[0]*p.Scale[0]) / 2, math.Abs(size[2]*p.Scale[2]) / 2},
	}
}

func onMap(p mgl64.Vec3) mgl64.Vec2 { return mgl64.Vec2{p[0], p[2]} }

// PropAt returns a prop at a time.
func (w *World) PropAt(i int, seconds float64) Prop {
	p := w.Props[i]
	if p.Moving {
		at, _ := slices.BinarySearchFunc(w.propMovers, i, func(m mover, i int) int { return m.index - i })
		p.Position, p.Rotation = w.propMovers[at].pose(seconds)
	}
	return p
}

// propLayout is the props of the scene's [[prop]] tables while they are being placed.
type propLayout struct {
	*site
	shop  *workshop
	taken scatter.Obstacles
}

// placeProps stands the scene's own props on the ground, and levels it where they ask.
func (l *propLayout) placeProps() error {
	l.reserveWays()
	var pads []field.Pad
	var padLines []int
	var run []scatter.Plot // of one row's joined props, which must not count against each other
	for i := range l.scene.Props {
		given := &l.scene.Props[i]
		if i > 0 && given.Position.Line != l.scene.Props[i-1].Position.Line {
			l.taken.Add(run...)
			run = run[:0]
		}
		p := l.upright(given)
		model := l.models[p.Model]
		if given.Clear.Set && !l.taken.Free(p.plot(model.Footprint), given.Clear.Value) {
			continue
		}
		if given.Level {
			pads, padLines = append(pads, l.padUnder(&p)), append(padLines, given.Position.Line)
		}
		if given.Span > 0 {
			run = append(run, p.plot(standing(model)))
		} else if !p.Moving {
			l.taken.Add(p.plot(standing(model)))
		}
		l.props, l.given = append(l.props, p), append(l.given, given)
	}
	l.taken.Add(run...)
	levelled, err := l.field.WithPads(pads)
	if refused, ok := errors.AsType[*field.PadError](err); ok {
		return l.faultAt(padLines[refused.Index], "prop.level: %w", err)
	}
	l.field = levelled
	for i, given := range l.given {
		l.settle(i, given)
	}
	return nil
}

// standing returns the part of a model that others keep clear of. They may stand under a tree's
// branches, but not under eaves.
func standing(m *mesh.Model) mesh.Box {
	if m.Class == "tree" || m.Cover != nil {
		return m.Footprint
	}
	return m.Bounds
}

// reserveWays takes the strips of lines and of routes on the snow, and the ground under bodies.
func (l *propLayout) reserveWays() {
	reserve := func(points []scene.Position, width float64) {
		for i := 1; width > 0 && i < len(points); i++ {
			l.taken.Add(scatter.Strip(mgl64.Vec2{points[i-1].X, points[i-1].Z}, mgl64.Vec2{points[i].X, points[i].Z}, width))
		}
	}
	for _, line := range l.scene.Lines {
		reserve(line.Points, line.Width)
	}
	for _, route := range l.scene.Routes {
		if route.Dwell == 0 && !slices.ContainsFunc(route.Points, func(p scene.Position) bool { return p.Level != scene.OnSurface }) {
			reserve(route.Points, route.Width)
		}
	}
	for _, b := range l.scene.Bodies {
		if b.Route == "" {
			axis := rotation(b.Yaw, 0, 0).Rotate(east)
			body := Body{Size: b.Size, Rotation: rotation(b.Yaw, b.Pitch, b.Roll)}
			l.taken.Add(scatter.Plot{
				Centre: mgl64.Vec2{b.Position.X, b.Position.Z}, Axis: onMap(axis),
				Half: mgl64.Vec2{body.reach(axis), body.reach(axis.Cross(up))},
			})
		}
	}
}

// upright returns a prop before the ground is levelled, and before it tilts or moves.
func (l *propLayout) upright(given *scene.Prop) Prop {
	p := Prop{
		Model: l.shop.index[modelKey{given.Kind, given.Seed}], Position: onGround(l.field, given.Position),
		Rotation: rotation(given.Yaw, 0, 0), Scale: given.Scale, Moving: given.Route != "",
	}
	file := l.shop.props[given]
	if file != nil {
		p.Model = file.first
	}
	model := l.models[p.Model]
	p.Class = cmp.Or(given.Class, model.Class)
	if given.Height > 0 {
		p.Scale = p.Scale.Mul(given.Height / model.Footprint.Max[1])
	} else if file != nil && !given.Bare {
		p.Scale = p.Scale.Mul(1 / file.scale)
	}
	if given.Span > 0 {
		p.Scale[0] = math.Copysign(given.Span/panelWidth(model), p.Scale[0])
	}
	p.Position = p.Position.Add(l.offset(given, &p))
	return p
}

// panelWidth is the distance at which copies of a model join up.
func panelWidth(m *mesh.Model) float64 { return m.Footprint.Max[0] - m.Footprint.Min[0] }

func onGround(f *field.Field, p scene.Position) mgl64.Vec3 {
	if p.Level == scene.Absolute {
		return mgl64.Vec3{p.X, p.Y, p.Z}
	}
	return mgl64.Vec3{p.X, f.Ground(p.Base.Or(mgl64.Vec2{p.X, p.Z}).Elem()) + heightOf(p, 0), p.Z}
}

func (l *propLayout) padUnder(p *Prop) field.Pad {
	footprint := l.models[p.Model].Footprint
	plot, cut := p.plot(footprint), 0.0
	for _, x := range []float64{footprint.Min[0], footprint.Max[0]} {
		for _, z := range []float64{footprint.Min[2], footprint.Max[2]} {
			corner := p.FromModel(mgl64.Vec3{x, 0, z})
			cut = max(cut, math.Abs(corner[1]-l.field.Ground(corner[0], corner[2])))
		}
	}
	return field.Pad{
		Centre: plot.Centre, Axis: plot.Axis, Half: plot.Half.Add(mgl64.Vec2{padMargin, padMargin}),
		Blend: mgl64.Clamp(blendPerCut*cut, leastBlend, mostBlend), Height: p.Position[1],
	}
}

// settle puts a prop on the levelled ground.
func (l *propLayout) settle(i int, given *scene.Prop) {
	p := &l.props[i]
	switch {
	case p.Moving:
		l.riders = append(l.riders, i)
		if len(l.models[p.Model].Lights) > 0 && given.Brightness > 0 {
			l.warnAt(given.Position.Line, "lamps do not move, so this %s goes without its own; set brightness = 0, and give a glowing body the same route", l.models[p.Model].Name)
		}
	case given.Level:
	case given.Span > 0:
		half := p.Rotation.Rotate(east).Mul(given.Span / 2)
		left, right := l.field.Ground(onMap(p.Position.Sub(half)).Elem()), l.field.Ground(onMap(p.Position.Add(half)).Elem())
		tilt := math.Atan2(left-right, given.Span)
		p.Position[1], p.Rotation = (left+right)/2, rotation(given.Yaw, 0, mgl64.RadToDeg(tilt))
		p.Scale[0] /= math.Cos(tilt)
	default:
		p.Position = onGround(l.field, given.Position).Add(l.offset(given, p))
	}
}

// startProps sets the props that move on their way over the world's own snow.
func (w *World) startProps() error {
	if w.Props = w.site.props; len(w.site.riders) > 0 {
		w.Props = slices.Clone(w.Props)
	}
	for _, i := range w.site.riders {
		p, given := &w.Props[i], w.site.given[i]
		// A model's front is +Z, where a body's is -Z.
		m, err := w.newMover(i, given.Route, given.Seat, rotation(given.Yaw+180, 0, 0),
			p.Position[1]-w.Field.Ground(p.Position[0], p.Position[2]))
		if err != nil {
			return err
		}
		p.Position, p.Rotation = m.pose(0)
		w.propMovers = append(w.propMovers, m)
	}
	return nil
}
