package world

import (
	"slices"
	"testing"
)

func TestATravellerSearchesTheFieldOnceForEachKnot(t *testing.T) {
	for _, fall := range []string{"0.0", "3.6"} {
		text := "[snow]\nfall = " + fall + "\n[[route]]\nname = 'way'\npoints = [[0.0, 0.0], [30.0, 5.0]]\nspeed = 1.4\n" +
			"[[prop]]\nkind = 'rock'\nposition = [9.0, 3.0]\n[[body]]\nshape = 'walker'\nroute = 'way'\n[[tube]]\nroute = 'way'\nlength = 5.0\n"
		w, _ := build(text)
		walker, trail := w.movers[0].trip.footholds, w.Tubes[0].trail.trip.footholds
		walker.searches, trail.searches = 0, 0
		const frames, knots = 600, 20 + 4 // in 14 m, and around its ends
		for n := range frames {
			w.Bodies(float64(n)/60, nil)
			w.Segments(0, float64(n)/60, nil)
		}
		if walker.searches > knots || trail.searches > knots || walker.searches < knots/2 {
			t.Errorf("with a fall of %s, the walker searched %d times and the trail %d, for %d knots", fall, walker.searches, trail.searches, knots)
		}
		fresh, _ := build(text)
		if !slices.Equal(w.Bodies(9, nil), fresh.Bodies(9, nil)) || !slices.Equal(w.Segments(0, 9, nil), fresh.Segments(0, 9, nil)) {
			t.Errorf("with a fall of %s, earlier questions change an answer", fall)
		}
		if got, want := w.Travelled(0, 9), w.Bodies(9, nil)[0].Travelled; got != want {
			t.Errorf("Travelled gives %g m, and Bodies %g", got, want)
		}
	}
}
