package shots

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
)

const (
	attempts = 10_000 // at a time or a camera, before giving up

	subjectShare = 0.85 // of the shots face a lamp, a body or a part of the site, if there are any
	raisedShare  = 0.25 // of the cameras are above head height

	// The sun's elevation in degrees: low, as in winter, and down to late dusk
	// only if the scene has lamps.
	highestSun  = 35
	lowestSun   = 3
	lowestDusk  = -10
	latestStart = 60 // s, to vary where moving bodies are
)

// Line is one line of output.
type Line struct {
	Camera    mgl64.Vec3 `json:"camera"`
	LookAt    mgl64.Vec3 `json:"look_at"`
	FOV       float64    `json:"fov"`
	Time      scene.Time `json:"time"`
	Start     float64    `json:"start"`
	SnowDepth float64    `json:"snow_depth"`
	Seed      uint32     `json:"seed"` // small enough for any JSON reader
}

// Generate prints count shots of a world. Shot n depends only on the world,
// s.Seed and n, so a longer list begins with the shorter one.
func Generate(ctx context.Context, out io.Writer, w *world.World, s scene.Settings, count int) error {
	encoder, built := json.NewEncoder(out), siteOf(w)
	for n := range count {
		if err := ctx.Err(); err != nil {
			return err
		}
		shot, err := dice{rand.New(rand.NewPCG(s.Seed, uint64(n)))}.shot(w, built, s)
		if err != nil {
			return err
		}
		if err := encoder.Encode(shot); err != nil {
			return err
		}
	}
	return nil
}

// dice draws the parts of one shot.
type dice struct{ *rand.Rand }

// between gives a number in whole thousandths, so that it prints short.
func (d dice) between(lo, hi float64) float64 { return thousandths(lo + (hi-lo)*d.Float64()) }

// spread is between on a logarithmic scale.
func (d dice) spread(lo, hi float64) float64 { return thousandths(lo * math.Pow(hi/lo, d.Float64())) }

func thousandths(v float64) float64 { return math.Round(1000*v) / 1000 }

func (d dice) shot(base *world.World, built site, s scene.Settings) (Line, error) {
	shot := Line{
		FOV:       math.Round(d.between(40, 75)),
		Start:     d.between(0, latestStart),
		SnowDepth: d.spread(0.05, 1),
		Seed:      d.Uint32(),
	}
	s.SnowDepth = scene.Some(shot.SnowDepth)
	w, err := d.light(base, &s)
	if err != nil {
		return shot, err
	}
	shot.Time = s.Time.Value
	place := survey(w, built, shot.Start)
	for range attempts {
		if shot.Camera, shot.LookAt = d.view(place); place.open(shot.Camera, shot.LookAt) {
			return shot, nil
		}
	}
	return shot, errors.New("the scene has no open place for a camera; give it more ground, or write the shots by hand")
}

// light draws moments of a whole year until the sun suits, which works at any
// latitude. It sets s.Time.
func (d dice) light(base *world.World, s *scene.Settings) (*world.World, error) {
	const minutesPerYear = 365 * 24 * 60
	lowest := float64(lowestSun)
	if len(base.Lamps) > 0 {
		lowest = lowestDusk
	}
	for range attempts {
		s.Time = scene.Some(scene.Time{Clock: time.Date(2026, 1, 1, 0, d.IntN(minutesPerYear), 0, 0, time.UTC)})
		w, err := base.With(*s)
		if err != nil {
			return nil, err
		}
		if elevation := mgl64.RadToDeg(math.Asin(w.Sky.Sun.Y())); elevation >= lowest && elevation <= highestSun {
			return w, nil
		}
	}
	return nil, errors.New("the sun is never low over the scene; check sky.location")
}

// view proposes a camera, which may yet turn out to be blocked.
func (d dice) view(p *place) (from, to mgl64.Vec3) {
	// Around a model on flat ground there is nothing else to see.
	lo, hi := p.world.Field.Bounds()
	alone, farthest := len(p.site.subjects) > 0 && lo[1] == hi[1], 60.0
	if alone {
		farthest = min(farthest, max(12, 2*p.site.span()))
	}
	height := d.between(1.2, 2.2)
	if d.Float64() < raisedShare {
		height = d.spread(3, farthest)
	}
	east, south := math.Sincos(2 * math.Pi * d.Float64())
	heading := mgl64.Vec3{east, 0, south}

	if alone || len(p.subjects) > 0 && d.Float64() < subjectShare {
		to = p.subjects[d.IntN(len(p.subjects))]
		from = to.Sub(heading.Mul(height + d.spread(6, farthest)))
		from[1] = p.floor(from) + height
	} else {
		from = mgl64.Vec3{0.9 * d.between(lo[0], hi[0]), 0, 0.9 * d.between(lo[2], hi[2])}
		from[1] = p.floor(from) + height
		to = from.Add(heading.Mul(100))
		to[1] += d.between(-25, 10)
	}
	for i := range from {
		from[i], to[i] = thousandths(from[i]), thousandths(to[i])
	}
	return from, to
}
