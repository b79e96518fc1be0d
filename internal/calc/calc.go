// Package calc holds the small functions of numbers that GLSL has and package math lacks.
package calc

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Clamp limits v to the range from lo to hi.
func Clamp[T int | float32 | float64](v, lo, hi T) T {
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

// Smoothstep eases from 0 at v = from to 1 at v = to, which may be the lesser.
func Smoothstep[T float32 | float64](from, to, v T) T {
	t := Clamp((v-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// Mix returns a at t = 0 and b at t = 1.
func Mix[T float32 | float64](a, b, t T) T { return a + (b-a)*t }

// Sqrt is [math.Sqrt] for float32.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Abs is [math.Abs] for float32.
func Abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Widen gives a vector double precision.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow rounds a vector to single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
