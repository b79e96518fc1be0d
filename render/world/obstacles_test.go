package world

import (
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
)

const smoothYard = "[terrain]\nsize = 400.0\n[snow]\ndepth = 0.4\nrelief = 0.0\nwind = { from = 270, speed = 8 }\n"

func TestDriftsFollowTheSettings(t *testing.T) {
	w, s := build(smoothYard + "[[prop]]\nkind = \"cabin\"\nposition = [0, 0]\nyaw = 20\n")
	lee := func(w *World) (east, west float64) { return w.Field.Depth(12, 0, 0), w.Field.Depth(-12, 0, 0) }
	east, west := lee(w)
	if indoors := w.Field.Depth(1, 1, 0); indoors != 0 || east < 0.8 || west > 0.45 {
		t.Errorf("%g m indoors, %g m to the east and %g m to the west", indoors, east, west)
	}
	s.WindFrom = scene.Some(90.0)
	if east, west := lee(must(w.With(s))); west < 0.8 || east > 0.45 {
		t.Errorf("in an east wind, %g m to the east and %g m to the west", east, west)
	}
	s.SnowDepth = scene.Some(0.05)
	if _, west := lee(must(w.With(s))); west < 0.1 || west > 0.25 {
		t.Errorf("5 cm of snow make a drift of %g m", west)
	}
}

func TestOnlyWhatStandsStillOnTheGroundShapesTheSnow(t *testing.T) {
	w, _ := build(smoothYard + `
[[route]]
name = "tow"
points = [[0, 0], [50, 0]]
[[prop]]
kind = "cabin"
route = "tow"
brightness = 0
[[prop]]
kind = "cabin"
position = { x = 0, z = 40, above = 10 }
[[scatter]]
kind = "pine"
area = { centre = [0, -120], radius = 40 }
count = 20
spacing = 8
[[scatter]]
kind = "chapel"
area = { centre = [0, 140], radius = 10 }
count = 1
`)
	for i, p := range w.Props {
		at, want := p.Position, [2]float64{0.399, 0.401}
		switch {
		case p.Class == "tree":
			want = [2]float64{0.02, 0.12}
		case i >= 2: // in the chapel's tower
			masses := mesh.Of(w)[p.Model].Masses
			at, want = p.FromModel(vec{0, 0, masses[len(masses)-1].Centre[1] + 1}), [2]float64{}
		}
		if depth := w.Field.Depth(at[0], at[2], 0); depth < want[0] || depth > want[1] {
			t.Errorf("prop %d, a %s, stands in %g m of snow", i, p.Class, depth)
		}
	}
}
