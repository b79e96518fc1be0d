package scene

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/suggest"
)

const (
	usualVariants, maxVariants = 8, 256
	// maxCorners caps an area, since each place in it is tested against every side.
	maxCorners = 1024
	// Seeds that are left out count up from firstSeed for each kind, and come round again after
	// maxVariants, so that a script's thousands of pines are not thousands of models.
	firstSeed = 1000
	// fencePanel is the width of the built-in fence, in metres.
	fencePanel = 2.5
)

var (
	scales     = span{0.001, 1000}
	clearances = span{0, 200}
)

func (t table) kindOfProp() string {
	if t.has("file") {
		t.refuse("this is for a built-in prop; remove it or file", "kind", "variants")
		return ""
	}
	kind := t.word("kind")
	if !t.has("kind") {
		t.fail(t.node, "kind", "missing; use %s, or give a glTF file", suggest.OneOf(mesh.Kinds()))
	} else if !slices.Contains(mesh.Kinds(), kind) {
		t.fail(t.find("kind"), "kind", "%q is not a built-in prop; use %s", kind, suggest.OneOf(mesh.Kinds()))
	}
	return kind
}

// model reads the path of a prop's file, if it has one.
func (t table) model() string {
	if !t.has("file") {
		return ""
	}
	path := t.toFile(t.find("file"), "file")
	if !gltf.IsFile(path) {
		t.fail(t.find("file"), "file", "%q is not a .gltf or .glb file; export the model as glTF 2.0", t.word("file"))
	}
	return path
}

// seed reads the first of count seeds.
func (d *decoder) seed(t table, kind string, count int) uint64 {
	if t.has("seed") {
		return t.whole("seed", 0, 0, math.MaxInt64)
	}
	if d.seedsTaken == nil {
		d.seedsTaken = map[string]int{}
	}
	first := firstSeed + d.seedsTaken[kind]%maxVariants
	d.seedsTaken[kind] += count
	return uint64(first)
}

func (d *decoder) prop(t table) {
	t.allow("kind", "file", "seed", "position", "yaw", "height", "scale", "level", "brightness", "class", "route", "start",
		"along", "spacing", "offset", "stretch", "variants", "jitter", "join", "clear")
	p := Prop{
		Kind:       t.kindOfProp(),
		File:       t.model(),
		Position:   t.position("position").Or(Position{Line: t.line}),
		Yaw:        t.number("yaw", 0, angles),
		Scale:      t.scale(),
		Height:     t.number("height", 0, span{0.001, 10000}),
		Brightness: t.number("brightness", 1, span{0, 1e6}),
		Level:      t.flag("level", false),
		Class:      t.word("class"),
	}
	if t.has("height") {
		t.refuse("give height or scale, not both", "scale")
	}
	if t.has("along") {
		t.refuse("a row takes its positions from along; remove one of the two", "position", "route", "start")
		d.propRow(t, p)
		return
	}
	t.refuse("this is for a row; give along", "spacing", "stretch", "variants", "jitter", "join", "clear")
	if p.Seed = d.seed(t, p.Kind, 1); p.File != "" {
		t.refuse("a file has only one shape; remove the seed", "seed")
	}
	if p.Route, p.Seat = d.ride(t); p.Route != "" && p.Level {
		t.refuse("a prop on a route cannot level the ground; remove level or route", "level")
	}
	d.scene.Props = append(d.scene.Props, p)
}

// scale reads one factor or three, which may be negative.
func (t table) scale() mgl64.Vec3 {
	valid := span{-scales.hi, scales.hi}
	scale := t.sizes("scale", "[x, y, z] or one number", mgl64.Vec3{1, 1, 1}, valid)
	if min(math.Abs(scale[0]), math.Abs(scale[1]), math.Abs(scale[2])) < scales.lo {
		t.fail(t.find("scale"), "scale", "this flattens the prop to nothing; keep each factor at least %g from 0", scales.lo)
	}
	return scale
}

func (d *decoder) propRow(t table, p Prop) {
	var stations []station
	room := MaxProps - len(d.scene.Props)
	if t.flag("join", p.Kind == "fence") {
		t.refuse("joined props follow their line; remove this or set join = false", "jitter", "yaw")
		stations = d.row(t, fencePanel).panels(t, room)
	} else {
		stations = d.row(t, 10).stations(t, room)
	}
	if t.has("clear") {
		p.Clear = Some(t.number("clear", 0, clearances))
	}
	usual := uint64(usualVariants)
	if p.Kind == "cabin" || p.Kind == "chapel" {
		usual = maxVariants // twins would show
	}
	variants := min(int(t.whole("variants", usual, 1, maxVariants)), len(stations))
	first := d.seed(t, p.Kind, variants)
	jitter := t.pair("jitter", "[metres, degrees]", distances, span{0, 180}).Value
	dice := rand.NewPCG(first, 0)
	within := func(reach float64) float64 { return reach * (float64(dice.Uint64()>>11)/(1<<52) - 1) }
	for i, s := range stations {
		member := p
		member.Seed, member.Span = first+uint64(i%variants), s.span
		member.Position.X, member.Position.Z = s.at[0]+within(jitter[0]), s.at[1]+within(jitter[0])
		member.Yaw += s.facing - 180 + within(jitter[1])
		d.scene.Props = append(d.scene.Props, member)
	}
}

func (d *decoder) scatter(t table) {
	t.allow("kind", "file", "seed", "variants", "count", "density", "area", "edge", "slope", "elevation",
		"clump", "clump_size", "height", "scale", "lean", "spacing", "clear", "class")
	s := Scatter{
		Kind:      t.kindOfProp(),
		File:      t.model(),
		Variants:  int(t.whole("variants", usualVariants, 1, maxVariants)),
		Count:     int(t.whole("count", 0, 1, MaxProps)),
		Density:   t.number("density", 0, span{1e-6, 1e6}),
		Area:      d.area(t),
		Edge:      t.number("edge", 0, distances),
		Slope:     t.interval("slope", Range{0, 90}, span{0, 90}),
		Elevation: t.interval("elevation", Range{math.Inf(-1), math.Inf(1)}, span{-40000, 40000}),
		Clump:     t.number("clump", 0, span{0, 1}),
		ClumpSize: t.number("clump_size", 100, span{1, lengths.hi}),
		Size:      t.interval("scale", Range{0.8, 1.2}, scales),
		ByHeight:  t.has("height"),
		Lean:      t.number("lean", 3, span{0, 90}),
		Spacing:   t.number("spacing", 2, span{0, 10000}),
		Clear:     t.number("clear", 2, clearances),
		Class:     t.word("class"),
		Line:      t.line,
	}
	s.Seed = d.seed(t, s.Kind, s.Variants)
	if s.ByHeight {
		t.refuse("give height or scale, not both", "scale")
		s.Size = t.interval("height", Range{}, span{0.001, 10000})
	}
	if t.has("count") {
		t.refuse("give count or density, not both", "density")
	} else if !t.has("density") {
		t.fail(t.node, "density", "missing; give a density per hectare, or a count")
	}
	if !t.has("area") {
		t.refuse("this softens the border of an area; give area", "edge")
	}
	if !t.has("clump") {
		t.refuse("this is the size of clumps; give clump, from 0 to 1", "clump_size")
	}
	d.scene.Scatters = append(d.scene.Scatters, s)
}

func (d *decoder) area(rule table) (a Area) {
	n := rule.find("area")
	if n == nil {
		return a
	}
	if n.kind != unstable.Table {
		a.Corners = d.outline(rule, "area")
		if len(a.Corners) < 3 || len(a.Corners) > maxCorners {
			rule.fail(n, "area", "this has %d corners; give 3 to %d, or write { centre = [0, 0], radius = 100 }", len(a.Corners), maxCorners)
		}
		return a
	}
	t := rule.sub("area")
	t.allow("centre", "radius", "size")
	a.Centre = t.spot("centre").Value
	extents := span{lengths.lo, coordinates.hi}
	if t.has("radius") {
		t.refuse("give radius for a disc or size for a box, not both", "size")
		a.Radius = t.number("radius", 0, extents)
		return a
	}
	size := t.pair("size", "[width, length]", extents, extents)
	if !size.Set {
		t.fail(n, "", "give radius for a disc, or size = [width, length] for a box")
	}
	x, z := size.Value.Mul(0.5).Elem()
	for _, corner := range []mgl64.Vec2{{-x, -z}, {x, -z}, {x, z}, {-x, z}} {
		a.Corners = append(a.Corners, a.Centre.Add(corner))
	}
	return a
}
