package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"
)

// colors reads color, kelvin or colors. It returns at least one.
func (t table) colors() []mgl64.Vec3 {
	if t.has("kelvin") {
		t.refuse("give color or kelvin, not both", "color", "colors")
		return []mgl64.Vec3{blackBody(t.number("kelvin", 0, temperatures))}
	}
	return t.listedColors()
}

// listedColors reads color or colors.
func (t table) listedColors() []mgl64.Vec3 {
	const form = "[red, green, blue]"
	valid := span{0, 1000}
	n := t.find("colors")
	if n == nil {
		return []mgl64.Vec3{t.triple("color", form, white, valid)}
	}
	t.refuse("give color or colors, not both", "color")
	if n.kind != unstable.Array || len(n.items) == 0 || isNumber(n.items[0]) {
		t.fail(n, "colors", "%s will not do; write a list such as [[1, 0, 0], [0, 0, 1]]", describe(n))
		return []mgl64.Vec3{white}
	}
	colors := make([]mgl64.Vec3, len(n.items))
	for i, item := range n.items {
		colors[i] = t.toNumbers(item, "colors", form, valid, valid, valid)
	}
	return colors
}

func (d *decoder) lamp(t table) {
	t.allow("position", "candela", "lumens", "color", "colors", "kelvin", "radius", "aim", "angle",
		"along", "spacing", "offset", "above", "sag")
	l := Lamp{
		Position: t.position("position").Or(Position{Line: t.line}),
		Candela:  t.number("candela", 100, luminances),
		Colors:   t.colors(),
		Radius:   t.number("radius", 0, span{0, 1000}),
	}
	steradians := 4 * math.Pi
	if aim := t.find("aim"); aim != nil {
		if l.AimAtLine = aim.text == "line" && t.has("along"); !l.AimAtLine {
			l.Aim = t.position("aim")
		}
		l.Angle = t.number("angle", 60, span{0.1, 360})
		steradians = 2 * math.Pi * (1 - math.Cos(mgl64.DegToRad(l.Angle/2)))
	} else {
		t.refuse("this is the cone of a spot; give aim", "angle")
	}
	if t.has("lumens") {
		t.refuse("give candela or lumens, not both", "candela")
		l.Candela = t.number("lumens", 0, luminances) / steradians
	}
	if t.has("along") {
		t.refuse("a row takes its positions from along; remove one of the two", "position")
		l.Along = d.chain(t, "along")
		l.Spacing = t.number("spacing", 10, lengths)
		l.Offsets = t.offsets()
		l.Above = t.number("above", 0, span{-lengths.hi, lengths.hi})
		l.Sag = t.number("sag", 0, distances)
	} else {
		t.refuse("this is for a row; give along, or write position = { x = 0, z = 0, above = 3 }", "spacing", "offset", "above")
		t.refuse("this is for a row; give along", "sag", "colors")
	}
	for _, l.Along = range runs(l.Along) {
		d.scene.Lamps = append(d.scene.Lamps, l)
	}
}

func (d *decoder) tube(t table) {
	t.allow("points", "radius", "luminance", "color", "colors", "kelvin", "class", "sag", "sway",
		"route", "start", "offset", "above", "length", "seconds")
	tube := Tube{
		Radius:    t.number("radius", 0.02, span{0.0001, 1000}),
		Luminance: t.number("luminance", 1000, luminances),
		Colors:    t.colors(),
		Class:     t.wordOr("class", "lamp"),
		Line:      t.line,
	}
	if tube.Route, tube.Seat = d.ride(t); t.has("route") {
		d.trail(t, &tube)
	} else {
		t.refuse("this is for a trail; give route", "above", "length", "seconds")
		tube.Points = d.chain(t, "points")
		tube.Sag = t.number("sag", 0, distances)
		tube.Sway = Optional[float64]{t.number("sway", 0, distances), t.has("sway")}
	}
	for _, tube.Points = range runs(tube.Points) {
		d.scene.Tubes = append(d.scene.Tubes, tube)
	}
}

func (d *decoder) trail(t table, tube *Tube) {
	t.refuse("this is for a hanging tube; remove it or route", "points", "sag", "sway")
	if route, _ := d.scene.Route(tube.Route); route.Dwell > 0 {
		t.fail(t.find("route"), "route", "%q jumps from point to point, and leaves no trail; remove its dwell", tube.Route)
	}
	tube.Above = t.number("above", 1, distances)
	if t.has("seconds") {
		t.refuse("give length or seconds, not both", "length")
		tube.Seconds = t.number("seconds", 0, span{0.01, 1e6})
	} else {
		tube.Length = t.number("length", 5, span{0.01, lengths.hi})
	}
}
