package scene

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/internal/suggest"
)

var (
	angles     = span{-360, 360}
	speeds     = span{0, 10000}
	lengths    = span{0.001, 100000}
	luminances = span{0, 1e9}
	white      = mgl64.Vec3{1, 1, 1}
)

func (d *decoder) document(t table) {
	// A newer file's keys are best explained by its version, so that is checked first.
	if n := t.find("version"); n != nil && spelling(n) != "1" {
		t.fail(n, "version", "this Firn reads version 1, not %s; update Firn or set version = 1", describe(n))
	}
	t.allow("", "version", "render", "terrain", "snow", "sky", "camera", "lamp", "body", "route")
	d.render(t.sub("render"))
	d.terrain(t.sub("terrain"))
	d.snow(t.sub("snow"))
	d.sky(t.sub("sky"))
	d.camera(t.sub("camera"))
	for _, route := range t.each("route") {
		d.route(route)
	}
	for _, lamp := range t.each("lamp") {
		d.lamp(lamp)
	}
	for _, body := range t.each("body") {
		d.body(body)
	}
}

func (d *decoder) render(t table) {
	names := make([]string, len(declarations))
	for i, setting := range declarations {
		names[i] = setting.Name
	}
	t.allow("render", names...)
	for _, setting := range declarations {
		n := t.find(setting.Name)
		if n == nil {
			continue
		}
		text := spelling(n)
		if setting.Name == "size" && n.kind == unstable.Array {
			text = strings.ReplaceAll(text, ",", "x")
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

func (d *decoder) terrain(t table) {
	t.allow("terrain", "file", "kind", "seed", "size", "cell")
	terrain := &d.scene.Terrain
	terrain.Line = t.line
	if t.has("file") {
		t.refuse("this is for a generated terrain; remove it or terrain.file", "kind", "seed", "size")
		terrain.Line = t.find("file").line
		terrain.File = filepath.FromSlash(strings.ReplaceAll(t.word("file"), `\`, "/"))
		if !filepath.IsAbs(terrain.File) {
			terrain.File = filepath.Join(filepath.Dir(d.scene.Name), terrain.File)
		}
		terrain.Cell = t.number("cell", 0, lengths)
		return
	}
	t.refuse("this is for an elevation file; remove it or give terrain.file", "cell")
	t.value("kind", &terrain.Kind)
	if terrain.Kind == TerrainFlat {
		t.refuse(`flat ground has no seed; remove it or set kind = "alpine"`, "seed")
		terrain.Size = t.number("size", terrain.Size, span{1, 1e6})
		return
	}
	terrain.Size = t.number("size", terrain.Size, span{100, 1e6})
	if n := t.find("seed"); n != nil {
		var err error
		if terrain.Seed, err = parseWhole(spelling(n), 0, math.MaxInt64); err != nil {
			t.fail(n, "seed", "%v", err)
		}
	}
}

func (d *decoder) snow(t table) {
	t.allow("snow", "depth", "relief", "wind", "line", "fall")
	snow := &d.scene.Snow
	snow.Depth = t.number("depth", snow.Depth, snowDepths)
	snow.Relief = t.number("relief", snow.Relief, span{0, 10})
	snow.Line = t.number("line", snow.Line, span{-20000, 20000})
	snow.Fall = t.number("fall", snow.Fall, span{-1000, 1000})
	wind := t.sub("wind")
	wind.allow("wind", "from", "speed")
	snow.WindFrom = wind.number("from", snow.WindFrom, angles)
	snow.WindSpeed = wind.number("speed", snow.WindSpeed, span{0, 100})
}

func (d *decoder) sky(t table) {
	t.allow("sky", "model", "luminance", "time", "location", "sun")
	sky := &d.scene.Sky
	t.value("model", &sky.Model)
	if sky.Model == SkyUniform {
		sky.Luminance = t.number("luminance", 1000, luminances)
	} else {
		t.refuse(`only a uniform sky has one; remove it or set model = "uniform"`, "luminance")
	}
	sky.Time.Set = t.value("time", &sky.Time.Value)
	sky.Location = t.pair("location", "[latitude, longitude]", span{-90, 90}, span{-180, 180})
	sky.Sun = t.pair("sun", "[azimuth, elevation]", angles, span{-90, 90})
}

func (d *decoder) camera(t table) {
	t.allow("camera", "position", "look_at")
	d.scene.Camera = Camera{Position: t.position("position"), LookAt: t.position("look_at")}
}

func (d *decoder) route(t table) {
	t.allow("route", "name", "points", "speed", "look_at", "dwell")
	r := Route{
		Name:   t.word("name"),
		Points: t.points("points"),
		Speed:  t.number("speed", WalkingSpeed, span{0.001, speeds.hi}),
		LookAt: t.position("look_at"),
		Dwell:  t.number("dwell", 0, span{0, 1e6}),
	}
	if r.Name == "" {
		t.fail(t.node, "name", "missing; give the route a name for --route and bodies to use")
	} else if _, taken := d.scene.Route(r.Name); taken {
		t.fail(t.find("name"), "name", "another route is named %q; rename one of them", r.Name)
	}
	d.scene.Routes = append(d.scene.Routes, r)
}

// namedRoute returns the route that key names.
func (d *decoder) namedRoute(t table, key string) Route {
	name := t.word(key)
	r, ok := d.scene.Route(name)
	if !ok {
		remedy := "add a [[route]] with that name"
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

func (d *decoder) lamp(t table) {
	t.allow("lamp", "position", "candela", "lumens", "color", "kelvin", "radius", "along", "spacing", "offset", "above")
	l := Lamp{
		Position: t.position("position").Or(Position{Line: t.line}),
		Candela:  t.number("candela", 100, luminances),
		Color:    t.triple("color", "[red, green, blue]", white, span{0, 1000}),
		Radius:   t.number("radius", 0, span{0, 1000}),
	}
	if t.has("lumens") {
		t.refuse("give candela or lumens, not both", "candela")
		l.Candela = t.number("lumens", 0, luminances) / (4 * math.Pi)
	}
	if t.has("kelvin") {
		t.refuse("give color or kelvin, not both", "color")
		l.Color = blackBody(t.number("kelvin", 0, temperatures))
	}
	if along := t.find("along"); along != nil {
		t.refuse("a row takes its positions from along; remove one of the two", "position")
		if along.kind == unstable.String && !strings.HasSuffix(strings.ToLower(along.text), ".gpx") {
			l.Along = d.namedRoute(t, "along").Points
		} else {
			l.Along = t.points("along")
		}
		l.Spacing = t.number("spacing", 10, lengths)
		l.Offset = t.number("offset", 0, span{-lengths.hi, lengths.hi})
		l.Above = t.number("above", 0, span{-lengths.hi, lengths.hi})
	} else {
		t.refuse("this is for a row; give along, or write position = { x = 0, z = 0, above = 3 }", "spacing", "offset", "above")
	}
	d.scene.Lamps = append(d.scene.Lamps, l)
}

func (d *decoder) body(t table) {
	t.allow("body", "shape", "position", "size", "yaw", "pitch", "roll", "color", "luminance", "route")
	b := Body{
		Position:  t.position("position").Or(Position{Line: t.line}),
		Yaw:       t.number("yaw", 0, angles),
		Pitch:     t.number("pitch", 0, angles),
		Roll:      t.number("roll", 0, angles),
		Luminance: t.number("luminance", 0, luminances),
	}
	if n := t.find("shape"); n != nil && slices.Contains([]string{"capsule", "snowman", "sled", "walker"}, n.text) {
		t.fail(n, "shape", "this version of Firn does not support %q; use %s", n.text, suggest.OneOf(shapeNames))
	}
	t.value("shape", &b.Shape)
	if n := t.find("size"); n != nil && isNumber(n) {
		side := t.toNumber(n, "size", lengths)
		b.Size = mgl64.Vec3{side, side, side}
	} else {
		b.Size = t.triple("size", "[width, height, length] or one number", mgl64.Vec3{1, 1, 1}, lengths)
	}
	// A glowing body is white by default, so that it emits the luminance it names.
	color := white.Mul(0.5)
	if b.Luminance > 0 {
		color = white
	}
	b.Color = t.triple("color", "[red, green, blue]", color, span{0, 1})
	if t.has("route") {
		b.Route = d.namedRoute(t, "route").Name
	}
	d.scene.Bodies = append(d.scene.Bodies, b)
}
