package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// profile gives a height for each distance along a route.
type profile func(along float64) float64

// splineKnots returns the first of the four knots around along, which are spacing metres apart, and
// their weights in a cubic B-spline. The knots are fixed to the route, so the result is smooth however rough they are.
func splineKnots(along, spacing float64) (first float64, weights [4]float64) {
	const sixth = 1.0 / 6
	i := math.Floor(along / spacing)
	t := along/spacing - i
	u := 1 - t
	return i - 1, [...]float64{sixth * u * u * u, sixth * (4 + t*t*(3*t-6)), sixth * (4 + u*u*(3*u-6)), sixth * t * t * t}
}

func spline(knot func(i float64) float64, along, spacing float64) (sum float64) {
	first, weights := splineKnots(along, spacing)
	for i, weight := range weights {
		sum += weight * knot(first+float64(i))
	}
	return sum
}

// strideAt is the length of the bumps that someone at a speed would stride over.
func strideAt(speed float64) float64 { return mgl64.Clamp(speed/4, leastStride, 1.5) }

// smoothed returns the profile without those.
func (p profile) smoothed(along, speed float64) float64 {
	stride := strideAt(speed)
	return spline(func(i float64) float64 { return p(i * stride) }, along, stride)
}

// envelope returns a smooth curve over the profile. Each knot is the highest point within the
// two spacings that it reaches to either side, so the curve clears every sample.
func (p profile) envelope(along, spacing float64) float64 {
	const samples = 16 // per spacing
	first := math.Floor(along/spacing) - 3
	var peaks [7]float64
	for i := range peaks {
		peaks[i] = math.Inf(-1)
		for j := range samples + 1 {
			peaks[i] = max(peaks[i], p((first+float64(i)+float64(j)/samples)*spacing))
		}
	}
	return spline(func(i float64) float64 {
		k := int(i - first)
		return max(peaks[k-2], peaks[k-1], peaks[k], peaks[k+1])
	}, along, spacing)
}

// lifted returns the envelope raised by altitude. A higher or faster route ignores more detail.
func (p profile) lifted(along, speed, altitude float64) float64 {
	return p.envelope(along, max(1, speed/2, altitude/2)) + altitude
}
