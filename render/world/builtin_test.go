package world

import (
	"math"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/internal/scatter"
)

var village = sync.OnceValue(func() *World {
	sc := must(scene.Load("village"))
	return must(New(sc, sc.Settings))
})

func TestVillageIsFull(t *testing.T) {
	w := village()
	if _, sun := geo.Angles(w.Sky.Sun); len(w.Lamps) < 2000 || sun > -4 || sun < -8 || len(w.Warnings) > 0 {
		t.Errorf("%d lamps, the sun at %.1f°, warnings %q", len(w.Lamps), sun, w.Warnings)
	}
	counts := map[string]int{}
	for _, object := range w.Objects() {
		counts[object.Class]++
	}
	for class, least := range map[string]int{"building": 40, "tree": 5000, "fence": 100, "rock": 100, "person": 4, "sled": 2, "snowman": 2} {
		if counts[class] < least {
			t.Errorf("%d of class %s, want %d or more", counts[class], class, least)
		}
	}
	if !slices.ContainsFunc(w.Tubes, func(t Tube) bool { return t.Rolling }) ||
		!slices.ContainsFunc(w.Tubes, func(t Tube) bool { return t.Moving && !t.Rolling }) ||
		!slices.ContainsFunc(w.Lamps, func(l Lamp) bool { return l.Angle > 0 }) {
		t.Error("want a trail, a swaying tube and a spot")
	}
}

func TestVillageKeepsThingsApart(t *testing.T) {
	w := village()
	var buildings scatter.Obstacles
	for _, p := range w.Props {
		plot := p.plot(mesh.Of(w)[p.Model].Footprint)
		if !buildings.Free(plot, 0) {
			t.Errorf("the %s at %.1f stands in a building", mesh.Of(w)[p.Model].Name, p.Position)
		}
		if p.Class == "building" {
			buildings.Add(plot)
		}
	}
	for _, lamp := range w.Lamps {
		if clearance(w, Camera{Position: lamp.Position}) < lamp.Radius {
			t.Errorf("the lamp at %.1f is in the snow", lamp.Position)
		}
	}
}

func TestNothingInTheVillageIsWalkedInto(t *testing.T) {
	w := village()
	var things scatter.Obstacles
	for _, p := range w.Props {
		things.Add(p.plot(standing(mesh.Of(w)[p.Model])))
	}
	point := func(p vec) scatter.Plot { return scatter.Strip(onMap(p), onMap(p), 0) }
	walk, run := route(w, w.site.scene.Settings, "walk"), route(w, w.site.scene.Settings, "run")
	var bodies []Body
	for seconds := 0.0; seconds < 200; seconds += 0.1 {
		eye := walk.At(seconds).Position
		if !things.Free(point(eye), 0.8) || !things.Free(point(run.At(seconds).Position), 0.8) {
			t.Fatalf("at %.1f s, walk or run meets a prop", seconds)
		}
		for _, lamp := range w.Lamps {
			if lamp.Position.Sub(eye).LenSqr() < 0.5*0.5 {
				t.Fatalf("at %.1f s, walk meets the lamp at %.1f", seconds, lamp.Position)
			}
		}
		bodies = w.Bodies(seconds, bodies)
		for i, b := range bodies {
			half := math.Max(b.Size[0], b.Size[2]) / 2
			if onMap(b.Position.Sub(eye)).Len() < half+0.4 || b.Moving && !things.Free(point(b.Position), b.Size[0]/2) {
				t.Fatalf("at %.1f s, the body of line %d meets walk or a prop, at %.1f", seconds, w.site.scene.Bodies[i].Position.Line, b.Position)
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	text, _ := assets.Scene("village")
	alpine, _ := assets.Scene("alpine")
	forest := slices.Concat(text, must(os.ReadFile("../../tools/scenes/forest.toml")))
	for name, text := range map[string][]byte{"village": text, "forest": forest, "alpine": alpine, "terrain": []byte("terrain.kind = 'alpine'\ncamera.position = [0, 0]\nsky.sun = [0, 9]")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				sc := must(scene.Parse(name, text))
				must(New(sc, sc.Settings))
			}
		})
	}
}
