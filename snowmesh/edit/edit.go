// Package edit keeps what has been done to the snow: strokes that carve, fill, press or plough it,
// and the prints of boots and runners.
//
// A [Store] holds marks, not heights. They act in the order of their own times, whenever they were
// added, and on whatever snow lies there. The renderer and [Store.Sample] work out the same depth
// from them.
package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Kind is what a mark does to the snow.
type Kind uint8

// An [Edit] has one of the first four kinds. [Store.Lay] makes the others.
const (
	Carve  Kind = iota + 1 // removes snow
	Fill                   // adds snow
	Press                  // packs it down, and raises a rim
	Plough                 // banks it to the sides, and keeps its volume
	LeftBoot
	RightBoot
	RunnerPair
	Trough
)

var kindNames = [...]string{"", "carve", "fill", "press", "plough", "left boot", "right boot", "runner pair", "trough"}

func (k Kind) String() string {
	if k < Carve || k > Trough {
		return fmt.Sprintf("kind %d", k)
	}
	return kindNames[k]
}

func (k Kind) isStroke() bool { return k >= Carve && k <= Plough }

// MarshalText gives the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the name of a kind of edit.
func (k *Kind) UnmarshalText(text []byte) error {
	i := slices.Index(kindNames[:Plough+1], string(text))
	if i < int(Carve) {
		return fmt.Errorf("%q is no kind of edit; use carve, fill, press or plough", text)
	}
	*k = Kind(i)
	return nil
}

// The limits of one edit, in metres.
const (
	MinWidth    = 0.05
	MaxWidth    = 64
	MinDepth    = 0.001
	MaxDepth    = 16
	MaxLength   = 100_000 // of its path
	MaxDistance = 250_000 // from the terrain's centre, along x or z
)

// MaxPoints caps an edit's path, and MaxParts what [Edit.Parts] returns.
const (
	MaxPoints = 1 << 16
	MaxParts  = 32
)

// An Edit is one stroke along a path. Where the path meets itself, it acts once.
type Edit struct {
	Kind  Kind
	Path  []mgl64.Vec2 // x and z; a single point makes a round patch
	Width float64      // in metres, half way up its walls
	Depth float64      // how much it takes or adds, in metres; it takes no more than there is
	Time  float64      // in seconds; it acts on all that is older, and snow that falls later fills it
}

// Check reports what is wrong with an edit.
func (e Edit) Check() error {
	switch {
	case !e.Kind.isStroke():
		return errors.New("the edit has no kind; use carve, fill, press or plough")
	case len(e.Path) == 0 || len(e.Path) > MaxPoints:
		return fmt.Errorf("the edit's path has %d points; give from 1 to %d", len(e.Path), MaxPoints)
	case !(e.Width >= MinWidth && e.Width <= MaxWidth):
		return fmt.Errorf("the edit's width is %g; give from %g to %d m", e.Width, MinWidth, MaxWidth)
	case !(e.Depth >= MinDepth && e.Depth <= MaxDepth):
		return fmt.Errorf("the edit's depth is %g; give from %g to %d m", e.Depth, MinDepth, MaxDepth)
	case math.IsNaN(e.Time) || math.IsInf(e.Time, 0):
		return errors.New("the edit's time is not a finite number of seconds")
	}
	if i := slices.IndexFunc(e.Path, outlying); i >= 0 {
		return fmt.Errorf("point %d of the edit's path is at x = %g, z = %g; keep it within %d km of the terrain's centre",
			i+1, e.Path[i][0], e.Path[i][1], MaxDistance/1000)
	}
	if length := e.length(); length > MaxLength {
		return fmt.Errorf("the edit's path is %.0f km long; cut it into edits of at most %d km", length/1000, MaxLength/1000)
	}
	return nil
}

func outlying(p mgl64.Vec2) bool {
	return !(math.Abs(p[0]) <= MaxDistance && math.Abs(p[1]) <= MaxDistance)
}

// course is the path that the strokes follow.
func (e Edit) course() []mgl64.Vec2 { return straightened(e.Path, e.Width/100) }

func (e Edit) length() (length float64) {
	for i := 1; i < len(e.Path); i++ {
		length += e.Path[i].Sub(e.Path[i-1]).Len()
	}
	return length
}

// Parts is how many stretches a valid edit is made of, from 1 to [MaxParts]. [Store.ApplyPart]
// applies one at a time.
func (e Edit) Parts() int {
	if len(e.Path) == 0 {
		return 1
	}
	e.Path = e.course()
	return e.partsOfCourse()
}

func (e Edit) partsOfCourse() int {
	const leastLength, leastWidths = 8, 6
	return int(mgl64.Clamp(e.length()/max(leastLength, leastWidths*e.Width), 1, MaxParts))
}

// Snow is what lies on the ground before any edit. A field gives its own with Fresh.
type Snow struct {
	Depth func(x, z, seconds float64) float64 // may be called from several goroutines at once
	Fall  float64                             // metres per hour
}

// Even returns snow that has the same depth everywhere, and at all times.
func Even(depth float64) Snow {
	return Snow{Depth: func(_, _, _ float64) float64 { return depth }}
}
