package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/firn/firn/render"
)

// Floors sets each pass's time beside the least that its bytes or its rays would take.
type Floors struct {
	CopyBytesPerS  float64 `json:"copy_bytes_per_s"` // read plus written
	ShadowRaysPerS float64 `json:"shadow_rays_per_s"`
	CosineRaysPerS float64 `json:"cosine_rays_per_s"`
	Passes         []Floor `json:"passes"` // the dearest first
}

// Floor is one pass on the median frame.
type Floor struct {
	Pass    string  `json:"pass"`
	Ms      float64 `json:"ms"`
	Bytes   int64   `json:"bytes"`
	Rays    int     `json:"rays"`
	FloorMs float64 `json:"floor_ms"`
	Bound   string  `json:"bound"` // bytes or rays, whichever takes longer; empty if it has neither
}

// floorsOf takes every ray to be of the faster kind.
func floorsOf(measured render.Floors, passes map[string]Timing, rays map[string][]float64) *Floors {
	f := &Floors{CopyBytesPerS: measured.CopyRate, ShadowRaysPerS: measured.ShadowRayRate, CosineRaysPerS: measured.CosineRayRate}
	for name, timing := range passes {
		p := Floor{Pass: name, Ms: timing.P50, Bytes: measured.Bytes[name], Rays: int(timingOf(rays[name]).P50)}
		bound := func(kind string, amount, rate float64) {
			if ms := 1000 * amount / rate; rate > 0 && ms > p.FloorMs {
				p.FloorMs, p.Bound = ms, kind
			}
		}
		bound("bytes", float64(p.Bytes), f.CopyBytesPerS)
		bound("rays", float64(p.Rays), max(f.ShadowRaysPerS, f.CosineRaysPerS))
		f.Passes = append(f.Passes, p)
	}
	slices.SortFunc(f.Passes, func(a, b Floor) int { return cmp.Or(cmp.Compare(b.Ms, a.Ms), cmp.Compare(a.Pass, b.Pass)) })
	return f
}

func (f *Floors) table() string {
	var out strings.Builder
	fmt.Fprintf(&out, "copies %.1f GB/s; traces %.2f million shadow rays or %.2f million cosine rays a second\n",
		f.CopyBytesPerS/1e9, f.ShadowRaysPerS/1e6, f.CosineRaysPerS/1e6)
	fmt.Fprintf(&out, "%-*s%9s%9s%10s%9s  %s\n", labelWidth, "floors", "p50 ms", "MB", "rays", "floor ms", "bound by")
	for _, p := range f.Passes {
		if p.Bound != "" {
			fmt.Fprintf(&out, "  %-*s%9.3f%9.1f%10d%9.3f  %s\n", labelWidth-2, p.Pass, p.Ms, float64(p.Bytes)/1e6, p.Rays, p.FloorMs, p.Bound)
		}
	}
	return out.String()
}
