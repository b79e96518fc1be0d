package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/internal/suggest"
)

// maxLinePoints caps what rows, spirals and smoothing make of one line.
const maxLinePoints = 1 << 17

// Caps on a whole scene. A named line's points count again each time that it is used.
const (
	maxNames  = 1 << 14 // lines and routes
	maxPoints = 1 << 21
)

// Line is a named chain of points for rows, tubes, routes and areas to use.
type Line struct {
	Name   string
	Points []Position
	Width  float64 // m of the strip that is kept clear along it
}

func (p Position) onMap() mgl64.Vec2 { return mgl64.Vec2{p.X, p.Z} }

func (d *decoder) namedLine(t table) {
	t.allow("name", "points", "smooth", "width", "along", "spacing", "offset", "stretch", "around", "radius", "turns", "above")
	l := Line{Name: d.newName(t), Width: t.number("width", 0, distances)}
	switch {
	case t.has("along"):
		t.refuse("a line takes its points from along; remove this or that", "points", "around", "radius", "turns")
		for _, s := range d.row(t, 10).stations(t, maxLinePoints) {
			l.Points = append(l.Points, Position{X: s.at[0], Z: s.at[1], Line: t.line, Gap: s.afterGap})
		}
	case t.has("around"):
		t.refuse("a line takes its points from around; remove this or that", "points", "spacing", "offset", "stretch")
		l.Points = spiral(t)
	default:
		t.refuse("this is for a line beside another; give along", "spacing", "offset", "stretch")
		t.refuse("this is for a ring or a spiral; give around", "radius", "turns")
		l.Points = d.chain(t, "points")
		d.inheritPace(t, l.Name, "points")
	}
	if t.has("above") {
		first, last := t.ends("above", 0, coordinates)
		for i := range l.Points {
			p := &l.Points[i]
			p.Y, p.Level = first+(last-first)*float64(i)/float64(max(1, len(l.Points)-1)), AboveSurface
		}
	}
	if t.flag("smooth", false) {
		l.Points = smooth(t, l.Points, false)
	}
	d.scene.Lines = append(d.scene.Lines, l)
	d.spend(t, "points", len(l.Points))
}

// newName reads the name of a route or a line, which share their names.
func (d *decoder) newName(t table) string {
	name := t.word("name")
	if name == "" {
		t.fail(t.node, "name", "missing; give the %s a name for others to use", t.path)
	} else if _, taken := d.scene.Route(name); taken {
		t.fail(t.find("name"), "name", "another route is named %q; rename one of them", name)
	} else if slices.ContainsFunc(d.scene.Lines, func(l Line) bool { return l.Name == name }) {
		t.fail(t.find("name"), "name", "a line is named %q too; rename one of them", name)
	}
	return name
}

// spend counts points against the scene's cap.
func (d *decoder) spend(t table, key string, points int) {
	if d.pointsUsed += points; d.pointsUsed > maxPoints {
		t.fail(t.node, key, "with these the scene's lists have over %d points, which is the limit; give fewer", maxPoints)
	}
}

// chain reads a list of points, or the name of a GPX file, a route or a line. The result is the caller's own.
func (d *decoder) chain(t table, key string) (points []Position) {
	switch n := t.find(key); {
	case n == nil || n.kind != unstable.String:
		points = t.points(key)
	case gpx.IsFile(n.text):
		points = t.track(n, key).Points
	default:
		points = d.named(t, n, key)
	}
	if t.path != "line" && t.path != "route" { // those count what they end up with
		d.spend(t, key, len(points))
	}
	return points
}

// pace returns the speed of the GPX file that a list of points comes from, or 0 if none.
func (d *decoder) pace(t table, key string) float64 {
	n := t.find(key)
	if n == nil || n.kind != unstable.String {
		return 0
	}
	if gpx.IsFile(n.text) {
		return d.tracks[t.toFile(n, key)].Speed
	}
	return d.paces[n.text]
}

// inheritPace is pace for a line or a route, which hands it on under its name.
func (d *decoder) inheritPace(t table, name, key string) float64 {
	pace := d.pace(t, key)
	if d.paces == nil {
		d.paces = map[string]float64{}
	}
	d.paces[name] = pace
	return pace
}

func (d *decoder) named(t table, n *node, key string) []Position {
	if r, ok := d.scene.Route(n.text); ok {
		return slices.Clone(r.Points)
	}
	var names []string
	for _, l := range d.scene.Lines {
		if l.Name == n.text {
			return slices.Clone(l.Points)
		}
		names = append(names, l.Name)
	}
	for _, r := range d.scene.Routes {
		names = append(names, r.Name)
	}
	remedy := "add a [[route]] or a [[line]] with that name"
	if t.path == "line" || t.path == "route" {
		remedy += " above this one"
	}
	if len(names) > 0 {
		remedy += ", or use " + suggest.OneOf(names)
	}
	t.fail(n, key, "the scene has no route %q; %s", n.text, remedy)
	return nil
}

// spiral starts north of its centre and winds clockwise.
func spiral(t table) []Position {
	const pointsPerTurn = 24
	centre := t.spot("around").Value
	first, last := t.ends("radius", 1, distances)
	turns := t.number("turns", 1, span{0.01, 1000})
	points := make([]Position, int(math.Ceil(turns*pointsPerTurn))+1)
	for i := range points {
		share := float64(i) / float64(max(1, len(points)-1))
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(turns*share, 1))
		radius := first + (last-first)*share
		points[i] = Position{X: centre[0] + radius*sin, Z: centre[1] - radius*cos, Line: t.line}
	}
	return points
}

// smooth draws a curve through points, in legs short enough to pass for one. The tangent at a
// point is scaled to each leg beside it, so a short leg next to a long one makes no loop.
func smooth(t table, points []Position, closed bool) []Position {
	const legsPerSpan = 12
	if len(points)*legsPerSpan > maxLinePoints {
		t.fail(t.find("smooth"), "smooth", "this has %d points, and at most %d can be smoothed; give fewer", len(points), maxLinePoints/legsPerSpan)
		return points
	}
	if slices.ContainsFunc(points, func(p Position) bool { return p.Level != points[0].Level || p.Base != points[0].Base }) {
		t.fail(t.find("smooth"), "smooth", "its points give their heights in different ways; write them all in one form")
	}
	vector := func(i int) mgl64.Vec3 { return mgl64.Vec3{points[i].X, points[i].Y, points[i].Z} }
	points = slices.CompactFunc(points, func(a, b Position) bool { return a.X == b.X && a.Y == b.Y && a.Z == b.Z })
	legs := len(points) - 1
	if legs < 2 {
		return points
	}
	heading := func(leg int) mgl64.Vec3 {
		if closed {
			leg = (leg + legs) % legs
		}
		leg = min(max(leg, 0), legs-1)
		return vector(leg + 1).Sub(vector(leg)).Normalize()
	}
	curve := make([]Position, 0, legs*legsPerSpan+1)
	for i, p := range points[:legs] {
		a, b := vector(i), vector(i+1)
		if points[i+1].Gap {
			curve = append(curve, p)
			continue
		}
		handle := b.Sub(a).Len() / 6
		leave, arrive := heading(i-1).Add(heading(i)).Mul(handle), heading(i).Add(heading(i+1)).Mul(handle)
		for step := range legsPerSpan {
			p.X, p.Y, p.Z = mgl64.CubicBezierCurve3D(float64(step)/legsPerSpan, a, a.Add(leave), b.Sub(arrive), b).Elem()
			curve, p.Gap = append(curve, p), false
		}
	}
	return append(curve, points[legs])
}
