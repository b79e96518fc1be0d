package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/measure/flip"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// A lab is one renderer on a route through a scene. After an error it does nothing more.
type lab struct {
	options
	ctx      context.Context //nolint:containedctx // A lab lasts for one run.
	out      io.Writer
	err      error
	renderer *render.Renderer
	world    *world.World
	trip     *world.Route
	settings scene.Settings
	timings  []timing // of the frames since the last reset
	truths   []truth  // made on first use
}

// A setup is one way of sampling.
type setup struct {
	name   string
	change func(*scene.Settings) // may be nil
	effort render.Effort
	frames int // since the cut; 0 is a full run
	// elsewhere says that its work pixels sample other points than the truth's.
	elsewhere bool
}

// A truth is the reference on one frame.
type truth struct {
	frame   int
	light   *render.WorkLight
	picture *image.RGBA
	seen    *flip.Seen
	mask    *image.RGBA // the disocclusion view of the default sampler
}

// A timing is in ms: the passes up to the denoiser, those with it and the glare, and the frame.
type timing struct {
	sampling, lighting, frame float64
	passes                    []render.PassTime
}

var samplingPasses = []string{"manifest", "surface", "sample", "bounce", "temporal", "spatial"}

func newLab(ctx context.Context, o options, out io.Writer) (*lab, error) {
	sc, err := scene.Load(o.scene)
	if err != nil {
		return nil, err
	}
	l := &lab{options: o, ctx: ctx, out: out, settings: sc.Settings}
	l.settings.Size, l.settings.Route = o.size, o.route
	if l.world, err = world.New(sc, l.settings); err != nil {
		return nil, err
	}
	if l.trip, err = l.world.Route(l.settings); err != nil {
		return nil, err
	}
	if l.renderer, err = render.New(l.world, render.Options{Settings: l.settings, OnFrame: l.time}); err != nil {
		return nil, err
	}
	l.printf("%s at %v on %s\n", o.scene, o.size, l.renderer.Device().Name)
	return l, nil
}

func (l *lab) ok(err error) bool {
	if l.err == nil {
		l.err = errors.Join(err, l.ctx.Err())
	}
	return l.err == nil
}

func (l *lab) printf(format string, args ...any) {
	if l.err == nil {
		_, l.err = fmt.Fprintf(l.out, format, args...)
	}
}

func (l *lab) time(s *render.Stats) {
	t := timing{frame: s.FrameMs, passes: slices.Clone(s.Passes)}
	for _, p := range s.Passes {
		if slices.Contains(samplingPasses, p.Name) {
			t.sampling += p.Ms
		} else if p.Name == "denoise" || p.Name == "glare" {
			t.lighting += p.Ms
		}
	}
	t.lighting += t.sampling
	l.timings = append(l.timings, t)
}

func (l *lab) frame(n int) render.Frame {
	seconds := float64(n) / l.settings.FPS
	return render.Frame{Index: n, Time: seconds, Camera: l.trip.At(seconds)}
}

// play draws from a cut up to a frame, and returns that frame's views.
func (l *lab) play(s setup, seed, last int, views ...scene.View) []*image.RGBA {
	settings := l.settings
	settings.Seed = uint64(seed)
	if s.change != nil {
		s.change(&settings)
	}
	if !l.ok(nil) || !l.ok(errors.Join(l.renderer.Configure(settings), l.renderer.SetEffort(s.effort))) {
		return nil
	}
	l.renderer.Reset()
	l.timings = l.timings[:0]
	if s.frames == 0 {
		s.frames = l.warmUp
	}
	for n := last - s.frames + 1; n < last && l.ok(nil); n++ {
		l.ok(l.renderer.Draw(l.frame(n)))
	}
	pending, err := l.renderer.Capture(l.frame(last), render.Request{Views: views, Context: l.ctx})
	if !l.ok(err) {
		return nil
	}
	picture, err := pending.Wait()
	if !l.ok(err) {
		return nil
	}
	return picture.Views
}

// typical is the timing of the median frame in the later half of the last run.
func (l *lab) typical() timing {
	if len(l.timings) == 0 {
		return timing{}
	}
	later := l.timings[len(l.timings)/2:]
	slices.SortFunc(later, func(a, b timing) int { return int(1e6 * (a.lighting - b.lighting)) })
	return later[len(later)/2]
}

// findTruths traces frames that lie some seconds apart on the walk.
func (l *lab) findTruths() {
	const secondsApart = 7
	for i := len(l.truths); i < l.probes; i++ {
		t := truth{frame: max(l.warmUp, longestCut) + i*secondsApart*int(l.settings.FPS)}
		own := l.play(setup{}, 0, t.frame, scene.ViewFinal, scene.ViewDisocclusion)
		light, err := l.renderer.WorkLight(l.ctx, l.paths)
		l.ok(err)
		traced := l.play(setup{frames: 1, change: func(s *scene.Settings) { s.Sampler, s.Samples = scene.SamplerReference, l.paths }},
			0, t.frame, scene.ViewFinal)
		if !l.ok(nil) {
			return
		}
		t.light, t.mask, t.picture, t.seen = light, own[1], traced[0], flip.See(traced[0])
		l.truths = append(l.truths, t)
		l.save(fmt.Sprint("native-", t.frame), own[0])
		l.save(fmt.Sprint("reference-", t.frame), t.picture)
	}
}

func (l *lab) save(name string, picture *image.RGBA) {
	if l.pictures != "" {
		l.ok(output.Write(filepath.Join(l.pictures, name+".png"), new(encode.Encoder).PNG(picture)))
	}
}

// A result is a setup's mean over all runs. Its score is complete once `done` is.
type result struct {
	name string
	timing
	score
	done sync.WaitGroup
	lock sync.Mutex
}

// measure runs a setup up to each truth. The comparisons go on in the background.
func (l *lab) measure(s setup) *result {
	l.findTruths()
	r, share := &result{name: s.name}, 1/float64(l.probes*l.seeds)
	for _, t := range l.truths {
		for seed := range l.seeds {
			views := l.play(s, 1+seed, t.frame, scene.ViewFinal)
			ms := l.typical()
			light, err := l.renderer.WorkLight(l.ctx, 0)
			if !l.ok(err) {
				return r
			}
			r.sampling, r.lighting, r.frame = r.sampling+share*ms.sampling, r.lighting+share*ms.lighting, r.frame+share*ms.frame
			r.passes = ms.passes
			r.done.Go(func() {
				got := t.judge(light, views[0])
				r.lock.Lock()
				defer r.lock.Unlock()
				r.add(got, share)
			})
		}
	}
	return r
}

// table measures setups and prints them in Markdown.
func (l *lab) table(title string, setups ...setup) []*result {
	var results []*result
	for _, s := range setups {
		results = append(results, l.measure(s))
	}
	l.printf("\n| %s | Sampling ms | Frame ms | Luminance | RGB | Masked | Mean | Sum | PSNR | Masked MSE | FLIP | Masked FLIP |\n", title)
	l.printf("|---|---|---|---|---|---|---|---|---|---|---|---|\n")
	for i, r := range results {
		r.done.Wait()
		s := r.score
		light := fmt.Sprintf("%.3f | %.3f | %.2f | %+.2f%% | %+.2f%%",
			s[luminanceError], s[colourError], s[maskedError], 100*s[meanError], 100*s[sumError])
		if setups[i].elsewhere {
			light = "| | | |"
		}
		l.printf("| %s | %.2f | %.2f | %s | %.2f | %.5f | %.4f | %.4f |\n",
			r.name, r.sampling, r.frame, light, r.psnr(), s[maskedMSE], s[wholeFLIP], s[maskedFLIP])
	}
	return results
}
