package world

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
)

const (
	// maxSegments caps the segments of all tubes together.
	maxSegments = 1 << 15
	// segmentsPerSpan is how many pieces make a span that sags or sways.
	segmentsPerSpan = 8
	// A span swings this share of its sag to either side for each m/s of wind, up to mostSway.
	swayPerWind, mostSway = 0.03, 0.6
)

// Tube is a glowing curve, made of straight segments.
type Tube struct {
	Radius    float64    // m
	Luminance float64    // cd/m²
	Segments  int        // the most that it ever has
	Moving    bool       // it sways or rolls
	Rolling   bool       // it gains segments at its head and loses them at its tail
	Lo, Hi    mgl64.Vec3 // a box that holds it at all times, on the snow of time 0
	Color     mgl64.Vec3 // the mean along its length
	Sway      float64    // m that any point of a hanging tube strays from rest, along any axis
	Step      float64    // m of the route that one whole segment of a rolling tube covers

	spans []span // if it hangs
	trail *trail // if it rolls
}

// Segment is one straight piece of a tube. It emits calc.Mix(ColorA, ColorB)·Luminance cd/m².
type Segment struct {
	Serial         int64 // names this physical piece for good, while a rolling tube's indices shift
	A, B           mgl64.Vec3
	ColorA, ColorB mgl64.Vec3
}

// Segments returns a tube's segments at a time. Their serials are consecutive and not negative.
// It reuses the memory of into.
func (w *World) Segments(tube int, seconds float64, into []Segment) []Segment {
	t := &w.Tubes[tube]
	if into = into[:0]; t.Rolling {
		return t.trail.segments(seconds, into)
	}
	for i := range t.spans {
		into = t.spans[i].segments(seconds, into)
	}
	return into
}

// gradient is a list of colours at even steps.
type gradient []mgl64.Vec3

// at returns the colour at a share of the way, from 0 to 1.
func (g gradient) at(share float64) mgl64.Vec3 {
	step := mgl64.Clamp(share, 0, 1) * float64(len(g)-1)
	from, to := g[int(step)], g[min(int(step)+1, len(g)-1)]
	return from.Add(to.Sub(from).Mul(step - math.Floor(step)))
}

func (g gradient) mean() mgl64.Vec3 {
	if len(g) == 1 {
		return g[0]
	}
	var sum mgl64.Vec3
	for i := 1; i < len(g); i++ {
		sum = sum.Add(g[i-1]).Add(g[i])
	}
	return sum.Mul(0.5 / float64(len(g)-1))
}

// span hangs between two fixed points, and swings about the line between them.
type span struct {
	knots        []knot
	side         mgl64.Vec3 // level, and across the span
	sag, sway    float64    // m, at the middle
	pulse, phase float64    // rad/s and rad
}

type knot struct {
	rest, color mgl64.Vec3
	slack       float64 // 0 at the ends and 1 at the middle
}

// slack is the shape of a hanging string. A catenary this taut is a parabola.
func slack(share float64) float64 { return 4 * share * (1 - share) }

func (s *span) segments(seconds float64, into []Segment) []Segment {
	var swing mgl64.Vec3
	if s.sway > 0 {
		// Its own beat, under gusts that come and go.
		aside := s.sway * math.Sin(s.pulse*seconds+s.phase) * (0.7 + 0.3*math.Sin(0.37*seconds+2*s.phase))
		swing = s.side.Mul(aside).Add(up.Mul(aside * aside / (2 * max(s.sag, s.sway))))
	}
	for i := 1; i < len(s.knots); i++ {
		a, b := &s.knots[i-1], &s.knots[i]
		into = append(into, Segment{int64(len(into)), a.rest.Add(swing.Mul(a.slack)), b.rest.Add(swing.Mul(b.slack)), a.color, b.color})
	}
	return into
}

func (w *World) placeTubes() error {
	total := 0
	for i := range w.site.scene.Tubes {
		given := &w.site.scene.Tubes[i]
		far := mgl64.Vec3{1, 1, 1}.Mul(math.Inf(1))
		t := Tube{Radius: given.Radius, Luminance: given.Luminance, Color: gradient(given.Colors).mean(), Lo: far, Hi: far.Mul(-1)}
		if given.Route == "" {
			w.hang(&t, given)
		} else if err := w.roll(&t, given); err != nil {
			return err
		}
		if t.Segments == 0 {
			return w.site.faultAt(given.Line, "tube.points: the tube has no length; give two points that differ")
		}
		if total += t.Segments; total > maxSegments {
			return w.site.faultAt(given.Line, "tube: a scene's tubes have at most %d segments, and a span that sags takes %d; give fewer points",
				maxSegments, segmentsPerSpan)
		}
		w.Tubes = append(w.Tubes, t)
	}
	return nil
}

// include grows the tube's box to hold it while its axis is within reach of p.
func (t *Tube) include(p mgl64.Vec3, reach float64) {
	for axis := range p {
		t.Lo[axis], t.Hi[axis] = min(t.Lo[axis], p[axis]-reach-t.Radius), max(t.Hi[axis], p[axis]+reach+t.Radius)
	}
}

func (w *World) hang(t *Tube, given *scene.Tube) {
	points, length := make([]mgl64.Vec3, len(given.Points)), 0.0
	for i, p := range given.Points {
		if points[i] = place(w.Field, p, given.Radius); i > 0 {
			length += points[i].Sub(points[i-1]).Len()
		}
	}
	points = slices.Compact(points)
	sway := given.Sway.Or(given.Sag * min(swayPerWind*w.Field.Snow().WindSpeed, mostSway))
	t.Moving, t.Sway = sway > 0, sway
	start := 0.0 // share of the length before this span
	for i := 1; i < len(points) && t.Segments <= maxSegments; i++ {
		from, chord := points[i-1], points[i].Sub(points[i-1])
		const gravity, shortestPendulum = 9.81, 0.3
		s := span{
			side: facing(from, chord, 0).Right(), sag: given.Sag, sway: sway,
			pulse: math.Sqrt(gravity / max(0.8*given.Sag, shortestPendulum)), phase: 0.9*from[0] + 1.7*from[2],
		}
		part := chord.Len() / length
		for _, share := range cuts(given.Sag > 0 || sway > 0, start, part, len(given.Colors)-1) {
			k := knot{color: gradient(given.Colors).at(start + share*part), slack: slack(share)}
			k.rest = from.Add(chord.Mul(share)).Sub(up.Mul(given.Sag * k.slack))
			t.include(k.rest, sway*k.slack)
			s.knots = append(s.knots, k)
		}
		t.spans, t.Segments, start = append(t.spans, s), t.Segments+len(s.knots)-1, start+part
	}
}

// cuts returns the shares of a span at which its segments meet: enough for a curve, and one at
// each of the tube's colours. The span takes up part of the tube, from start.
func cuts(curved bool, start, part float64, colorSteps int) []float64 {
	const near = 1e-6
	shares := []float64{0, 1}
	for i := 1; curved && i < segmentsPerSpan; i++ {
		shares = append(shares, float64(i)/segmentsPerSpan)
	}
	steps := float64(colorSteps)
	for i := math.Ceil(start * steps); i < (start+part)*steps; i++ {
		if share := (i/steps - start) / part; share > near && share < 1-near {
			shares = append(shares, share)
		}
	}
	slices.Sort(shares)
	return slices.CompactFunc(shares, func(a, b float64) bool { return math.Abs(a-b) < near })
}
