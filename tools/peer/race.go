package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"

	"golang.org/x/image/draw"

	"github.com/firn/firn/internal/output"
)

// A runner is one way to make the picture, with its times and its errors.
type runner struct {
	name   string
	setUp  cost // from the start to the first sample
	sample cost // of one frame, or of one path for each pixel
	laps   []lap
}

// A lap is the error after so many samples.
type lap struct {
	samples int
	score
}

// firnRunners are named by their flags.
var firnRunners = []struct {
	name                  string
	accumulate, noDenoise bool
}{{"Firn", false, false}, {"Firn, `--accumulate`", true, false}, {"Firn, `--accumulate --no-denoise`", true, true}}

// race times both renderers, judges each against its own converged picture, and prints the tables.
func (m *match) race(ctx context.Context) error {
	ours, ourHalves, err := m.converged("firn", m.firnPaths)
	if err != nil {
		return err
	}
	theirs, theirHalves, err := m.converged("cycles", m.cyclesPaths)
	if err != nil {
		return err
	}
	// The median pixel is exposed to this before the curve, which then makes it half of white.
	const key = 1.0
	f := film{m.settings.Size.Width, m.settings.Size.Height, key / ours.median()}
	if err := m.writePair(f.develop(ours), f.develop(theirs)); err != nil {
		return err
	}

	var runners []runner
	var device string
	for _, way := range firnRunners {
		s, r := m.settings, runner{name: way.name}
		s.Accumulate, s.NoDenoise = way.accumulate, way.noDenoise
		if device, err = m.raceFirn(ctx, &r, s, f.judge(ours)); err != nil {
			return err
		}
		runners = append(runners, r)
	}
	peer, err := m.raceCycles(ctx, f.judge(theirs))
	if err != nil {
		return err
	}
	runners = append(runners, peer)

	fmt.Fprintf(m.out, "`%s` at %v on %d threads, with Firn on %s:\n\n", m.sceneName, m.settings.Size, m.threads, device)
	printLevels(m.out, runners)
	printLaps(m.out, runners)
	apart := f.judge(ours)(theirs)
	_, err = fmt.Fprintf(m.out, "The converged pictures have %d and %d paths a pixel, and by their halves are within %.1f and %.1f dB of the truth. "+
		"That of Cycles has %.3f times the median luminance of Firn's, and lies %.1f dB and %.3f FLIP from it.\n",
		m.firnPaths, m.cyclesPaths, f.noise(ourHalves), f.noise(theirHalves), theirs.median()/ours.median(), apart.psnr, apart.flip)
	return err
}

// writePair sets the converged pictures side by side, Firn's on the left, with their pixels enlarged.
func (m *match) writePair(left, right *image.RGBA) error {
	const leastWidth = 512
	half := image.Rectangle{Max: left.Rect.Max.Mul((leastWidth-1)/left.Rect.Dx() + 1)}
	pair := image.NewRGBA(image.Rect(0, 0, 2*half.Dx(), half.Dy()))
	draw.NearestNeighbor.Scale(pair, half, left, left.Rect, draw.Src, nil)
	draw.NearestNeighbor.Scale(pair, half.Add(image.Pt(half.Dx(), 0)), right, right.Rect, draw.Src, nil)
	var file bytes.Buffer
	if err := png.Encode(&file, pair); err != nil {
		return err
	}
	return output.Write(m.path("peer.png"), file.Bytes())
}
