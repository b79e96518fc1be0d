package snowmesh

import (
	"math"

	"github.com/firn/firn/snowmesh/field"
)

// A key names a tile of the world-anchored pyramid.
type key struct{ level, x, z int }

// versionDepth is the change in the snow that gives a tile a new version, in metres.
const versionDepth = 0.002

// versions holds those of a tile and of its neighbours along +X, +Z and both,
// which own the vertices of its far borders.
type versions [4]int32

// snowfall is how much has fallen by some time, in versions. It is negative
// when snow melts.
type snowfall float64

func snowfallAt(s field.Snow, seconds float64) snowfall {
	const most = 1000 // metres, so that heights stay inside an int32
	// Bare ground melts no further, and so rebuilds no more.
	fallen := min(max(s.Fall*seconds/3600, -s.Depth-2*versionDepth), most)
	return snowfall(fallen / versionDepth)
}

// version depends on the time alone, never on what was built before. The phase
// makes neighbours rise on different frames.
func (f snowfall) version(k key) int32 {
	return int32(math.Floor(float64(f) + k.phase()))
}

func (f snowfall) around(k key) versions {
	if f == 0 {
		return versions{}
	}
	return versions{
		f.version(k), f.version(key{k.level, k.x + 1, k.z}),
		f.version(key{k.level, k.x, k.z + 1}), f.version(key{k.level, k.x + 1, k.z + 1}),
	}
}

// phase is spread evenly over [0, 1).
func (k key) phase() float64 {
	h := uint32(k.x)*0x9e3779b1 + uint32(k.z)*0x85ebca77 + uint32(k.level)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64(h^h>>13) / (1 << 32)
}

// amount is the depth on level, open ground at a version.
func amount(s field.Snow, version int32) float64 {
	return max(s.Depth+float64(version)*versionDepth, 0)
}
