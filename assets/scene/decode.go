package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/internal/gpx"
	"github.com/firn/firn/internal/suggest"
)

var (
	angles     = span{-360, 360}
	speeds     = span{0, 10000}
	lengths    = span{0.001, 100000}
	distances  = span{0, lengths.hi}
	luminances = span{0, 1e9}
	white      = mgl64.Vec3{1, 1, 1}
)

func (d *decoder) document(t table) {
	// A newer file's keys are best explained by its version, so that is checked first.
	if n := t.find("version"); n != nil && spelling(n) != "1" {
		t.fail(n, "version", "this Firn reads version 1, not %s; update Firn or set version = 1", describe(n))
	}
	t.allow("version", "render", "terrain", "snow", "sky", "camera", "line", "route", "lamp", "tube", "body", "prop", "scatter", "party", "source", "edit")
	d.render(t.sub("render"))
	d.terrain(t.sub("terrain"))
	d.snow(t.sub("snow"))
	d.sky(t.sub("sky"))
	d.camera(t.sub("camera"))
	// Lines and routes may build on those above them, so they are read in the file's order.
	named := slices.Concat(t.each("line"), t.each("route"))
	slices.SortStableFunc(named, func(a, b table) int { return a.line - b.line })
	for i, next := range named {
		switch {
		case d.err != nil:
		case i == maxNames:
			next.fail(next.node, "", "a scene holds at most %d lines and routes; give fewer", maxNames)
		case next.path == "line":
			d.namedLine(next)
		default:
			d.route(next)
		}
	}
	for _, list := range []struct {
		key  string
		read func(table)
	}{{"lamp", d.lamp}, {"tube", d.tube}, {"body", d.body}, {"prop", d.prop}, {"scatter", d.scatter}, {"party", d.party}, {"source", d.source}} {
		for _, item := range t.each(list.key) {
			if d.err == nil {
				list.read(item)
			}
		}
	}
	d.edits(t.each("edit"))
}

func (d *decoder) render(t table) {
	names := make([]string, len(declarations))
	for i, setting := range declarations {
		names[i] = setting.Name
	}
	t.allow(names...)
	if t.has("frames") {
		t.refuse("give frames or duration, not both", "duration")
	}
	for _, setting := range declarations {
		n := t.find(setting.Name)
		if n == nil {
			continue
		}
		text := spelling(n)
		if setting.Name == "size" && n.kind == unstable.Array {
			text = strings.ReplaceAll(text, ",", "x")
		}
		if setting.Name == "route" && gpx.IsFile(text) {
			text = t.toFile(n, setting.Name)
		}
		warning, err := setting.Set(&d.scene.Settings, text)
		if err != nil {
			t.fail(n, setting.Name, "%v", err)
		}
		if warning != "" {
			d.scene.Warnings = append(d.scene.Warnings, fmt.Sprintf("%s:%d: %s", d.scene.Name, n.line, warning))
		}
	}
}

func (d *decoder) snow(t table) {
	t.allow("depth", "relief", "wind", "line", "fall")
	snow := &d.scene.Snow
	snow.Depth = t.number("depth", snow.Depth, snowDepths)
	snow.Relief = t.number("relief", snow.Relief, span{0, 10})
	snow.Line = t.number("line", snow.Line, span{-20000, 20000})
	snow.Fall = t.number("fall", snow.Fall, span{-1000, 1000})
	wind := t.sub("wind")
	wind.allow("from", "speed")
	snow.WindFrom = wind.number("from", snow.WindFrom, angles)
	snow.WindSpeed = wind.number("speed", snow.WindSpeed, windSpeeds)
}

func (d *decoder) sky(t table) {
	t.allow("model", "luminance", "time", "location", "sun", "moon", "cirrus")
	sky := &d.scene.Sky
	t.value("model", &sky.Model)
	if sky.Model == SkyUniform {
		sky.Luminance = t.number("luminance", 1000, luminances)
	} else {
		t.refuse(`only a uniform sky has one; remove it or set model = "uniform"`, "luminance")
	}
	if sky.Model == SkyAtmosphere {
		sky.Cirrus = t.number("cirrus", 0, span{0, 1})
	} else {
		t.refuse(`only the atmosphere has clouds; remove it or set model = "atmosphere"`, "cirrus")
	}
	sky.Time.Set = t.value("time", &sky.Time.Value)
	sky.Location = t.location("location")
	sky.Sun = t.pair("sun", "[azimuth, elevation]", angles, span{-90, 90})
	if n := t.find("moon"); n != nil {
		if sky.NoMoon = n.kind == unstable.String && n.text == "none"; !sky.NoMoon {
			sky.Moon = Some(t.toNumbers(n, "moon", `[azimuth, elevation, lit share] or "none"`, angles, span{-90, 90}, span{0, 1}))
		}
	}
}

func (d *decoder) camera(t table) {
	t.allow("position", "look_at")
	d.scene.Camera = Camera{Position: t.position("position"), LookAt: t.position("look_at")}
}

func (d *decoder) route(t table) {
	t.allow("name", "points", "speed", "look_at", "dwell", "smooth", "loop", "width")
	r := Route{
		Points: d.chain(t, "points"),
		Name:   d.newName(t),
		LookAt: t.position("look_at"),
		Dwell:  t.number("dwell", 0, span{0, 1e6}),
		Loop:   t.flag("loop", false),
		Width:  t.number("width", 2, distances),
	}
	pace := d.inheritPace(t, r.Name, "points")
	r.Speed, r.Recorded = t.number("speed", cmp.Or(pace, WalkingSpeed), span{0.001, speeds.hi}), pace > 0
	if r.Dwell > 0 {
		t.refuse("this is for a route that travels; remove it or dwell", "smooth", "loop")
	}
	if r.Loop && len(r.Points) > 0 {
		r.Points = append(r.Points, r.Points[0])
	}
	if t.flag("smooth", false) {
		r.Points = smooth(t, r.Points, r.Loop)
	}
	d.scene.Routes = append(d.scene.Routes, r)
	d.spend(t, "points", len(r.Points))
}

// ride reads the route that something follows, if any, and its seat on it.
func (d *decoder) ride(t table) (route string, seat Seat) {
	if !t.has("route") {
		t.refuse("this is a place on a route; give route", "start", "offset")
		return "", seat
	}
	r := d.namedRoute(t, "route")
	if r.Dwell > 0 {
		t.refuse("this is for a route that travels; remove it or the route's dwell", "start")
	}
	return r.Name, Seat{t.number("start", 0, distances), t.number("offset", 0, span{-lengths.hi, lengths.hi})}
}

// namedRoute returns the route that key names.
func (d *decoder) namedRoute(t table, key string) Route {
	name := t.word(key)
	r, ok := d.scene.Route(name)
	if !ok {
		remedy := "add a [[route]] with that name"
		if gpx.IsFile(name) {
			remedy = fmt.Sprintf("add a [[route]] with points = %q and a name, and give that name here", name)
		}
		var names []string
		for _, other := range d.scene.Routes {
			names = append(names, other.Name)
		}
		if len(names) > 0 {
			remedy += ", or use " + suggest.OneOf(names)
		}
		t.fail(t.find(key), key, "the scene has no route %q; %s", name, remedy)
	}
	return r
}

// looks holds what each shape is when the file does not say.
var looks = [...]struct {
	size, color mgl64.Vec3
	class       string
}{
	ShapeBox:     {mgl64.Vec3{1, 1, 1}, white.Mul(0.5), "body"},
	ShapeSphere:  {mgl64.Vec3{1, 1, 1}, white.Mul(0.5), "body"},
	ShapeCapsule: {mgl64.Vec3{0.5, 1.5, 0.5}, white.Mul(0.5), "body"},
	ShapeSnowman: {mgl64.Vec3{1.2, 1.8, 0.9}, white.Mul(0.85), "snowman"},
	ShapeSled:    {mgl64.Vec3{0.55, 0.4, 1.4}, mgl64.Vec3{0.35, 0.18, 0.07}, "sled"},
	ShapeWalker:  {mgl64.Vec3{0.6, 1.75, 0.45}, mgl64.Vec3{0.35, 0.04, 0.03}, "person"},
}

func (d *decoder) body(t table) {
	t.allow("shape", "position", "size", "height", "yaw", "pitch", "roll", "color", "luminance", "class", "route", "start", "offset")
	b := Body{
		Position:  t.position("position").Or(Position{Line: t.line}),
		Yaw:       t.number("yaw", 0, angles),
		Pitch:     t.number("pitch", 0, angles),
		Roll:      t.number("roll", 0, angles),
		Luminance: t.number("luminance", 0, luminances),
	}
	t.value("shape", &b.Shape)
	look := looks[b.Shape]
	b.Size = t.sizes("size", "[width, height, length] or one number", look.size, lengths)
	if t.has("height") {
		t.refuse("give height or size, not both", "size")
		b.Size = look.size.Mul(t.number("height", 0, lengths) / look.size[1])
	}
	// A glowing body is white by default, so that it emits the luminance it names.
	if b.Luminance > 0 {
		look.color, look.class = white, "lamp"
	}
	b.Color = t.triple("color", "[red, green, blue]", look.color, span{0, 1})
	b.Class = t.wordOr("class", look.class)
	b.Route, b.Seat = d.ride(t)
	d.scene.Bodies = append(d.scene.Bodies, b)
}
