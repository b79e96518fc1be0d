package scene

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestErrorsOfPropsLinesAndTubes(t *testing.T) {
	const (
		route = "[[route]]\nname = 'a'\npoints = [[0, 0], [9, 0]]\n"
		pine  = "[[prop]]\nkind = 'pine'\n"
		row   = pine + "along = [[0, 0], [9, 0]]\n"
		rule  = "[[scatter]]\nkind = 'pine'\ncount = 1\n"
		line  = "[[line]]\nname = 'b'\n"
	)
	// The fault is on the last line, or where "#!" marks it.
	for text, says := range map[string]string{
		"[[prop]]":                                   "kind: missing; use cabin,",
		"[[prop]]\nfile = 'a.obj'":                   "export the model as glTF",
		"[[prop]]\nfile = 'a.glb'\nseed = 1":         "only one shape",
		"[[scatter]]\nfile = 'a.glb'\nkind = 'pine'": "for a built-in prop",
		"[[prop]]\nkind = 'oak'":                     "not a built-in prop",
		pine + "height = 2\nscale = 2":               "not both",
		pine + "scale = [1, 0, 1]":                   "flattens",
		pine + "level = 1":                           "true or false",
		pine + "seed = -1":                           "whole number",
		pine + "spacing = 2":                         "give along",
		pine + "start = 2":                           "give route",
		pine + "brightness = -1":                     "0 to",
		route + pine + "route = 'a'\nlevel = true":   "cannot level",
		row + "position = [0, 0]":                    "from along",
		row + "stretch = [20, 30]":                   "only 9.0 m long",
		row + "stretch = [5, 1]":                     "lesser first",
		row + "variants = 0":                         "1 to 256",
		row + "join = true\njitter = [1, 1]":         "join = false",
		row + "offset = []":                          "not a number",
		"[[prop]]\nkind = 'fence'\nalong = [[1, 1]]": "no length",
		"[[prop]] #!\nkind = 'pine'\nalong = [[0, 0], [1e6, 0]]\nspacing = 0.01": "space them wider",
		pine + "along = 'lane'":                                      "[[line]] with that name",
		"[[scatter]] #!\nkind = 'pine'":                              "density per hectare, or a count",
		rule + "density = 1":                                         "not both",
		rule + "height = [1, 2]\nscale = [1, 2]":                     "not both",
		rule + "height = 5":                                          "[least, most]",
		rule + "edge = 5":                                            "give area",
		rule + "clump_size = 5":                                      "give clump",
		rule + "slope = [0, 100]":                                    "0 to 90",
		rule + "area = [[0, 0], [1, 1]]":                             "give 3 to 1024",
		rule + "area = { centre = [0, 0] }":                          "give radius",
		rule + "area = { center = [0, 0] }":                          `did you mean "centre"`,
		rule + "area = { radius = 1, size = [1, 1] }":                "not both",
		"[[line]] #!\npoints = [[0, 0]]":                             "name: missing",
		line + "along = 'a' #!\n" + route:                            "above this one",
		route + "[[line]]\nname = 'a'":                               "rename",
		line + "turns = 2":                                           "give around",
		line + "offset = 2":                                          "give along",
		line + "points = [[0, 0], [1, 2, 3], [4, 5]]\nsmooth = true": "in one form",
		route + "dwell = 1\nloop = true":                             "remove it or dwell",
		"[[lamp]]\nangle = 30":                                       "give aim",
		"[[lamp]]\naim = 'line'":                                     "[x, y, z]",
		"[[lamp]]\ncolors = [[1, 0, 0]]":                             "give along",
		"[[tube]]":                                                   "points: missing",
		"[[tube]]\ncolors = [1, 0, 0]":                               "a list such as",
		"[[tube]]\nlength = 1":                                       "give route",
		route + "[[tube]]\nroute = 'a'\nsag = 1":                     "for a hanging tube",
		route + "[[tube]]\nroute = 'a'\nseconds = 1\nlength = 1":     "not both",
		route + "dwell = 1\n[[tube]]\nroute = 'a'":                   "remove its dwell",
		"[[body]]\nheight = 1\nsize = 1":                             "not both",
	} {
		upToFault, _, _ := strings.Cut(text, "#!")
		_, err := Parse("s.toml", []byte(text))
		fault, ok := errors.AsType[*Error](err)
		if line := 1 + strings.Count(upToFault, "\n"); !ok || fault.Line != line || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: got %v, want line %d and %q", text, err, line, says)
		}
	}
}

func TestSeedsLeftOutDiffer(t *testing.T) {
	sc := mustParse(t, "s.toml", "prop = [{ kind = 'cabin' }, { kind = 'cabin', along = [[0, 0], [30, 0]] }, { kind = 'cabin' }, { kind = 'cabin', seed = 7 }]")
	seeds := map[uint64]bool{}
	for _, p := range sc.Props {
		seeds[p.Seed] = true
	}
	if len(sc.Props) != 7 || len(seeds) != 7 || sc.Props[6].Seed != 7 {
		t.Errorf("%d props have the seeds %v", len(sc.Props), seeds)
	}
}

func TestRowsFaceTheirLine(t *testing.T) {
	const row = "[[prop]]\nkind = 'cabin'\nalong = [[0, 0], [0, -100]]\nstretch = [10, 50]\nspacing = 20\noffset = [5, -7]\nseed = 4\nvariants = 2\n"
	plain, shaken := mustParse(t, "s.toml", row).Props, mustParse(t, "s.toml", row+"jitter = [1, 10]").Props
	// From the east of the line a prop faces west, a quarter turn clockwise from south.
	want := []struct {
		x, z, yaw float64
		seed      uint64
	}{{5, -10, 90, 4}, {-7, -30, -90, 5}, {5, -50, 90, 4}}
	if len(plain) != len(want) {
		t.Fatalf("%d props", len(plain))
	}
	for i, p := range plain {
		if w := want[i]; p.Position.X != w.x || p.Position.Z != w.z || math.Remainder(p.Yaw-w.yaw, 360) != 0 || p.Seed != w.seed {
			t.Errorf("prop %d is %+v, want %+v", i, p, w)
		}
		moved, turned := shaken[i].Position.onMap().Sub(p.Position.onMap()).Len(), math.Abs(shaken[i].Yaw-p.Yaw)
		if !(moved > 0 && moved <= math.Sqrt2 && turned > 0 && turned <= 10) {
			t.Errorf("jitter moved prop %d by %g m and %g°", i, moved, turned)
		}
	}
}

func TestJoinedPropsMeetAtCorners(t *testing.T) {
	props := mustParse(t, "s.toml", "[[prop]]\nkind = 'fence'\nalong = [[0, 0], [11, 0], [11, 6]]\noffset = 1").Props
	// To the right of a line that heads east and then south lies the inside of the corner.
	want := [][3]float64{{1.25, 1, 2.5}, {3.75, 1, 2.5}, {6.25, 1, 2.5}, {8.75, 1, 2.5}, {10, 2.25, 2.5}, {10, 4.75, 2.5}}
	if len(props) != len(want) {
		t.Fatalf("%d panels", len(props))
	}
	for i, p := range props {
		if got := (mgl64.Vec3{p.Position.X, p.Position.Z, p.Span}); !(got.Sub(want[i]).Len() <= 1e-9) {
			t.Errorf("panel %d has x, z and span %v, want %v", i, got, want[i])
		}
	}
}

func TestLines(t *testing.T) {
	sc := mustParse(t, "s.toml", `
[[line]]
name = 'bend'
points = [[0, 0], [40, 0], [40, 0], [40, 2], [80, 40]]
smooth = true
[[route]]
name = 'ring'
points = [[0, 0], [10, 0], [10, 10], [0, 10]]
smooth = true
loop = true
[[line]]
name = 'zigzag'
along = [[0, 0], [20, 0]]
offset = [2, -2]
above = 4
[[line]]
name = 'spiral'
around = [5, 5]
radius = [3, 1]
above = [1, 9]
turns = 2.5
[[route]]
name = 'again'
points = 'zigzag'
`)
	ring := sc.Routes[0].Points
	for name, points := range map[string][]Position{"bend": sc.Lines[0].Points, "ring": append(ring, ring[1])} {
		for i := 2; i < len(points); i++ {
			before, after := points[i-1].onMap().Sub(points[i-2].onMap()), points[i].onMap().Sub(points[i-1].onMap())
			if cosine := before.Normalize().Dot(after.Normalize()); !(cosine > 0.9) {
				t.Errorf("%s has a corner of %.0f° at %v", name, mgl64.RadToDeg(math.Acos(cosine)), points[i-1])
			}
		}
	}
	spiral, zigzag := sc.Lines[2].Points, sc.Routes[1].Points
	for i, c := range []struct {
		got  Position
		want mgl64.Vec3
	}{
		{sc.Lines[0].Points[12], mgl64.Vec3{40, 0, 0}}, {ring[len(ring)-1], mgl64.Vec3{}},
		{zigzag[0], mgl64.Vec3{0, 4, 2}}, {zigzag[1], mgl64.Vec3{10, 4, -2}}, {zigzag[2], mgl64.Vec3{20, 4, 2}},
		{spiral[0], mgl64.Vec3{5, 1, 2}}, {spiral[30], mgl64.Vec3{7, 5, 5}}, {spiral[60], mgl64.Vec3{5, 9, 6}},
	} {
		if !(c.want.Sub(mgl64.Vec3{c.got.X, c.got.Y, c.got.Z}).Len() <= 1e-9) {
			t.Errorf("point %d is %+v, want %v", i, c.got, c.want)
		}
	}
}

func TestASpotKeepsItsLumensInItsCone(t *testing.T) {
	sc := mustParse(t, "s.toml", "lamp = [{ lumens = 100, aim = [1, 0], angle = 120 }, { lumens = 100, aim = [1, 0], angle = 360 }]")
	for i, steradians := range []float64{math.Pi, 4 * math.Pi} {
		if got := sc.Lamps[i].Candela * steradians; !(math.Abs(got-100) <= 1e-9) {
			t.Errorf("lamp %d gives %g lm", i, got)
		}
	}
}
