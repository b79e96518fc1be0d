package world

import (
	"math"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/geo"
)

// holds reports whether p is inside the body grown by margin.
func (b *Body) holds(p vec, margin float64) bool {
	if p = p.Sub(b.Position); p.LenSqr() > 3*(b.Size.LenSqr()+margin*margin) {
		return false
	}
	p = b.Rotation.Conjugate().Rotate(p)
	for axis := range p {
		p[axis] = math.Abs(p[axis]) / (b.Size[axis]/2 + margin)
	}
	if b.Shape == scene.ShapeSphere {
		return p.Len() < 1
	}
	return max(p[0], p[1], p[2]) < 1
}

func TestVillage(t *testing.T) {
	sc := must(scene.Load("village"))
	w := must(New(sc, sc.Settings))
	bodies := w.Bodies(0, nil)
	if _, sun := geo.Angles(w.Sky.Sun); len(w.Lamps) < 1000 || len(bodies) > 1500 || sun > -2 || sun < -5.001 || len(w.Warnings) > 0 {
		t.Errorf("%d lamps, %d bodies, the sun at %.1f°, warnings %q", len(w.Lamps), len(bodies), sun, w.Warnings)
	}
	for _, lamp := range w.Lamps {
		if clearance(w, Camera{Position: lamp.Position}) < 0.3 {
			t.Errorf("the lamp at %.1f is in the snow", lamp.Position)
		}
		for i := range bodies {
			if bodies[i].holds(lamp.Position, 0) {
				t.Errorf("the lamp at %.1f is inside the body at line %d", lamp.Position, sc.Bodies[i].Position.Line)
			}
		}
	}
	walk := route(w, sc.Settings, "walk")
	for seconds := 0.0; seconds < 200; seconds += 0.25 {
		eye := walk.At(seconds).Position
		bodies = w.Bodies(seconds, bodies)
		for i := range bodies {
			if bodies[i].holds(eye, 0.6) {
				t.Fatalf("at %g s, walk meets the body at line %d", seconds, sc.Bodies[i].Position.Line)
			}
		}
	}
}
