package bodies

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
)

var shapeNames = []string{"box", "sphere", "capsule", "snowman", "sled", "walker"}

const lane = `
[[route]]
name = "lane"
points = [[-8.0, 0.0], [0.0, -1.0], [3.0, -9.0]]
speed = 1.4
`

// menagerie has each shape three times: as it comes, stretched and tilted, and moving.
func menagerie() string {
	var text strings.Builder
	text.WriteString(lane)
	for i, shape := range shapeNames {
		fmt.Fprintf(&text, "[[body]]\nshape = %q\nposition = [%d.0, 4.0]\n", shape, 2*i-5)
		fmt.Fprintf(&text, "[[body]]\nshape = %q\nposition = [%d.0, 2.0, 7.0]\nsize = [0.7, 1.9, 1.3]\nyaw = 30.0\npitch = 20.0\nroll = 50.0\n", shape, 2*i-5)
		fmt.Fprintf(&text, "[[body]]\nshape = %q\nroute = \"lane\"\nstart = %d.0\n", shape, 2*i)
	}
	return text.String()
}

// volley aims rays from all sides at the bodies' boxes. Some run along a body's
// axes, where the closed forms are degenerate.
func volley(bodies []world.Body, each int, before bool) []question {
	random := rand.New(rand.NewPCG(1, 2))
	var questions []question
	for i, b := range bodies {
		for n := range each {
			dir := vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
			if n%8 == 0 {
				dir = vec{}
				dir[n/8%3] = float64(n/24%2*2 - 1)
				dir = b.Rotation.Rotate(dir)
			}
			var target vec
			for axis, size := range b.Size {
				target[axis] = (random.Float64() - 0.5) * size
			}
			origin := b.Position.Add(b.Rotation.Rotate(target)).Sub(dir.Mul(3))
			questions = append(questions, question{calc.Narrow(origin), int32(i), calc.Narrow(dir), frame.Flag(before)})
		}
	}
	return questions
}

func TestRaysStopWhereTheDistanceIsZero(t *testing.T) {
	const each, now, earlier = 160, 2.0, 1.8
	w := newWorld(t, menagerie())
	questions := append(volley(w.Bodies(now, nil), each, false), volley(w.Bodies(earlier, nil), each, true)...)
	hits, bent, leaks := map[int32]int{}, 0, 0
	for i, a := range ask(t, w, viewAt(now, earlier), questions) {
		q := questions[i]
		if !(mgl32.Abs(a.t-a.listedT) <= 1e-4) {
			t.Fatalf("ray %+v meets the tree at %g, and the list of bodies at %g", q, a.t, a.listedT)
		}
		if a.marchedT > 0 && (a.t < 0 || a.t > a.marchedT+0.02) {
			leaks++
		}
		if a.index != q.marched {
			continue
		}
		hits[a.index]++
		if !(mgl32.Abs(a.distance) <= 1e-4) {
			t.Fatalf("ray %+v stops %g m from the surface of body %d", q, a.distance, a.index)
		}
		if a.marchedT > a.t+1e-3 {
			t.Fatalf("ray %+v: sphere tracing overshoots from %g to %g", q, a.t, a.marchedT)
		}
		if q.before == 0 && !(a.normal.Sub(a.gradient).Len() <= 0.1) {
			bent++
		}
	}
	total := 0
	for i := range int32(3 * len(shapeNames)) {
		if total += hits[i]; hits[i] < each/4 {
			t.Errorf("only %d of %d rays meet body %d", hits[i], 2*each, i)
		}
	}
	// Differences are wrong on edges and in creases.
	if bent > total/100 {
		t.Errorf("%d of %d normals are not the distance's gradient", bent, total)
	}
	// A ray that grazes may touch for one method and not for the other.
	if leaks > total/500 {
		t.Errorf("%d rays go on past the distance's first zero, against %d hits", leaks, total)
	}
}

func TestPointsFollowTheirLimbs(t *testing.T) {
	const now, earlier = 2.0, 1.9
	w := newWorld(t, menagerie())
	bodies, was := w.Bodies(now, nil), w.Bodies(earlier, nil)
	questions := volley(bodies, 200, false)
	for i := range questions {
		questions[i].marched = -1
	}
	swung := map[string]float64{}
	for i, a := range ask(t, w, viewAt(now, earlier), questions) {
		if a.index < 0 {
			continue
		}
		// A limb may have been inside another, but never in the air.
		if !(a.distanceBefore <= 1e-4) {
			t.Fatalf("a point of body %d was %g m off its surface", a.index, a.distanceBefore)
		}
		b, p := bodies[a.index], calc.Widen(questions[i].origin.Add(questions[i].dir.Mul(a.t)))
		rigid := was[a.index].Position.Add(was[a.index].Rotation.Rotate(b.Rotation.Conjugate().Rotate(p.Sub(b.Position))))
		name := fmt.Sprint(b.Shape, " ", b.Moving)
		swung[name] = math.Max(swung[name], calc.Widen(a.pointBefore).Sub(rigid).Len())
	}
	if len(swung) != 2*len(shapeNames) {
		t.Errorf("rays met only %v", swung)
	}
	for name, most := range swung {
		if walks := name == "walker true"; walks != (most > 0.03) || !walks && !(most <= 1e-3) {
			t.Errorf("%s: points stray up to %g m from a rigid motion", name, most)
		}
	}
}

func TestPartsHaveTheirOwnColours(t *testing.T) {
	w := newWorld(t, menagerie())
	bodies := w.Bodies(0, nil)
	main, other := make([]int, len(bodies)), make([]int, len(bodies))
	for _, a := range ask(t, w, viewAt(0, 0), volley(bodies, 200, false)) {
		switch {
		case a.index < 0:
		case a.albedo == calc.Narrow(bodies[a.index].Color):
			main[a.index]++
		default:
			other[a.index]++
		}
	}
	for i := 0; i < len(bodies); i += 3 {
		if dressed := bodies[i].Shape >= scene.ShapeSnowman; 3*main[i] <= other[i] || dressed != (other[i] > 0) {
			t.Errorf("a %s shows its colour to %d rays, and others to %d", bodies[i].Shape, main[i], other[i])
		}
	}
}
