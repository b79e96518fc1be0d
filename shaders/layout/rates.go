package layout

// The kinds of ray that rates/aim.comp lists, and rates/trace.comp traces.
const (
	RateShadow uint32 = iota // to a producer
	RateCosine               // to the sky or a bounce
)

// A workgroup of rates/copy.comp has RateGroup invocations, each of which copies RateCopies × 16 bytes.
const (
	RateGroup  = 128
	RateCopies = 4
)

// RateList heads the rays, which are ProbeRays.
type RateList struct {
	Count uint32
	_     [3]uint32
}
