package main

import (
	"image"
	"math"
	"slices"

	"github.com/firn/firn/internal/measure/flip"
	"github.com/firn/firn/render"
)

// A score holds errors against the reference.
type score [measures]float64

const (
	// Relative squared errors of the work grid's light, before the denoiser.
	luminanceError = iota
	colourError
	maskedError // of luminance, where history was lost
	meanError   // the relative error itself, whose mean shows bias
	sumError    // of the sum of all the luminance, which blur leaves as it is

	// Errors of the final picture, with codes from 0 to 1.
	wholeMSE
	maskedMSE
	wholeFLIP
	maskedFLIP

	measures
)

func (s *score) add(other score, share float64) {
	for i, x := range other {
		s[i] += share * x
	}
}

func (s *score) psnr() float64 { return -10 * math.Log10(s[wholeMSE]) }

// A tally averages each measure over the pixels that have it.
type tally struct{ sums, counts score }

func (t *tally) add(measure int, x float64) {
	t.sums[measure] += x
	t.counts[measure]++
}

func luminance(c [3]float32) float64 {
	return 0.2126*float64(c[0]) + 0.7152*float64(c[1]) + 0.0722*float64(c[2])
}

func (t *truth) judge(light *render.WorkLight, picture *image.RGBA) (s score) {
	var sum tally
	t.judgeLight(light, &sum)
	t.judgePicture(picture, &sum)
	for i := range s {
		s[i] = sum.sums[i] / max(sum.counts[i], 1)
	}
	return s
}

// darkShare of the median luminance is added in quadrature to what errors are
// relative to, so that pixels which are all but black do not decide the mean.
const darkShare = 0.1

func (t *truth) judgeLight(light *render.WorkLight, sum *tally) {
	levels := []float64{0}
	for _, p := range t.light.Pixels {
		if p.Surface {
			levels = append(levels, luminance(p.Traced))
		}
	}
	slices.Sort(levels)
	dark := max(darkShare*levels[len(levels)/2], 1e-9)
	relative := func(got, want float64) float64 { return (got - want) / math.Hypot(want, dark) }

	for i, p := range light.Pixels {
		want := t.light.Pixels[i]
		if !p.Surface || !want.Surface {
			continue
		}
		off := relative(luminance(p.Sampled), luminance(want.Traced))
		sum.add(meanError, off)
		sum.sums[sumError] += luminance(p.Sampled) - luminance(want.Traced)
		sum.counts[sumError] += luminance(want.Traced)
		sum.add(luminanceError, off*off)
		if want.Disoccluded {
			sum.add(maskedError, off*off)
		}
		for c, got := range p.Sampled {
			off := relative(float64(got), float64(want.Traced[c]))
			sum.add(colourError, off*off)
		}
	}
}

func (t *truth) judgePicture(picture *image.RGBA, sum *tally) {
	for i, e := range flip.Errors(t.seen, flip.See(picture)) {
		var squared float64
		masked := false
		for at := 4 * i; at < 4*i+3; at++ {
			off := (float64(picture.Pix[at]) - float64(t.picture.Pix[at])) / 255
			squared += off * off / 3
			masked = masked || t.mask.Pix[at] != 0
		}
		sum.add(wholeMSE, squared)
		sum.add(wholeFLIP, float64(e))
		if masked {
			sum.add(maskedMSE, squared)
			sum.add(maskedFLIP, float64(e))
		}
	}
}
