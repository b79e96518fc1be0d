package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/capture/plan"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// ErrResumable is the error of a sequence whose context ended.
var ErrResumable = errors.New("interrupted; run the same command again to resume")

// Sequence writes those files of its shard that are not whole yet, and then
// the manifest if that completes the folder.
func Sequence(ctx context.Context, job Job, o SequenceOptions) (summary Summary, err error) {
	s, err := newSequence(job, o)
	if err != nil {
		return summary, err
	}
	var subdirs []string
	for _, variant := range s.Variants {
		subdirs = append(subdirs, s.subdir(variant))
	}
	f, err := makeFolder(s.Dir, subdirs)
	if err != nil {
		return summary, err
	}
	err = outlastLosses(s.Warn, func() (found int, err error) {
		clear(s.replays) // they only go forward
		summary, err = s.fill(ctx, f)
		return summary.present, err
	})
	if err == nil {
		summary.missing, err = f.finish(ctx, s.files(s.frames))
	}
	if err == nil && s.Save != "" {
		err = s.save(ctx)
	}
	if errors.Is(err, context.Canceled) {
		err = ErrResumable
	}
	return summary, err
}

// save writes the state of the sequence's last frame, whichever frames this run drew.
func (s *sequence) save(ctx context.Context) error {
	count, err := s.count()
	if err != nil {
		return err
	}
	run, err := s.replayOf(s.Variants[0], s.World, s.Settings)
	if err == nil {
		err = run.reach(ctx, count-1)
	}
	if err != nil {
		return err
	}
	return run.state.Save().WriteFile(s.Save)
}

// replayOf returns a variant's replay. Each shot has its own.
func (s *sequence) replayOf(v Variant, w *world.World, settings scene.Settings) (run *replay, err error) {
	if run = s.replays[v]; run != nil && s.shots == nil {
		return run, nil
	}
	if run, err = newReplay(w, settings); err != nil {
		return nil, err
	}
	run.cuts, s.replays[v] = s.shots != nil, run
	return run, nil
}

func (s *sequence) subdir(v Variant) string {
	if s.subfolders {
		return string(v)
	}
	return "."
}

func (s *sequence) targets(v Variant, frame int) []target {
	return s.layout.targets(path.Join(s.subdir(v), fmt.Sprintf("%06d", frame)))
}

// files gives the manifest's entries for some frames, without their hashes.
func (s *sequence) files(frames []int) []manifest.File {
	var files []manifest.File
	for _, frame := range frames {
		seconds := frameTime(s.Settings, frame)
		if s.shots != nil {
			seconds = frameTime(s.shots[frame].Settings, s.settle)
		}
		for _, variant := range s.Variants {
			for _, t := range s.targets(variant, frame) {
				files = append(files, manifest.File{
					Frame: frame, Time: seconds, Variant: string(variant), Kind: t.kind, View: t.name, Path: t.path,
				})
			}
		}
	}
	return files
}

// running gives the settings that the renderer needs for a variant.
func (s *sequence) running(v Variant, base scene.Settings) scene.Settings {
	if slices.Contains(s.Views, scene.ViewSplit) {
		base.Debug = scene.ViewSplit // its second snow path must run on unwritten frames too
	}
	return v.apply(base)
}

// fill writes what is missing of the shard.
func (s *sequence) fill(ctx context.Context, f *folder) (summary Summary, err error) {
	r, err := render.New(s.World, render.Options{Settings: s.running(s.Variants[0], s.Settings), Warn: s.Warn, Tracer: s.Tracer})
	if err != nil {
		return summary, err
	}
	defer func() { err = closeRenderer(r, err) }()
	record, err := s.record(r)
	if err != nil {
		return summary, err
	}
	if err := f.claim(record, s.files(s.frames)); err != nil {
		return summary, err
	}
	if err := s.writeLabels(s.Dir); err != nil {
		return summary, err
	}

	frames := slices.DeleteFunc(slices.Clone(s.frames), func(frame int) bool { return !s.Shard.Has(frame, s.chunk) })
	if err := f.survey(ctx, s.files(frames)); err != nil {
		return summary, err
	}
	tasks := s.tasks(f, frames)
	var cost int64
	for _, t := range tasks {
		summary.written += len(t.span.Writes)
		summary.rendered += t.span.Length()
		cost += int64(t.span.Length()) * frameCost(t.variant.apply(s.Settings))
	}
	summary.present = len(frames)*len(s.Variants) - summary.written

	bar := progress.New(s.Progress, "rendering", cost)
	defer bar.Close()
	started := time.Now()
	pool := startPool(ctx, s.layout, s.Settings.Size, f.write)
	for _, t := range tasks {
		if err = s.run(t, r, f, pool, bar); err != nil {
			break
		}
	}
	err = pool.close(err)
	summary.elapsed = time.Since(started)
	return summary, err
}

// task is a span of one variant that has files to write.
type task struct {
	variant Variant
	span    plan.Span
	shot    int // the frame number that a shot's files get
}

// tasks lists the rendering that the missing files of some frames need. The
// variants advance together, so that time left can be judged from time spent.
func (s *sequence) tasks(f *folder, frames []int) []task {
	var tasks []task
	for _, variant := range s.Variants {
		settings := variant.apply(s.Settings)
		needed := slices.DeleteFunc(slices.Clone(frames), func(frame int) bool { return len(s.missing(f, variant, frame)) == 0 })
		if s.shots == nil {
			for _, span := range plan.Spans(needed, history(settings, plan.Chunked(s.chunk))) {
				tasks = append(tasks, task{variant: variant, span: span})
			}
			continue
		}
		for _, shot := range needed {
			tasks = append(tasks, task{variant, lastOf(s.settle+1, settings), shot})
		}
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Or(a.shot-b.shot, a.span.Writes[0]-b.span.Writes[0]) })
	return tasks
}

func (s *sequence) missing(f *folder, v Variant, frame int) []target {
	return slices.DeleteFunc(s.targets(v, frame), func(t target) bool { return f.hash(t.path) != "" })
}

func (s *sequence) run(t task, r *render.Renderer, f *folder, pool *pool, bar *progress.Bar) (err error) {
	w, settings := s.World, s.Settings
	targets := func(frame int) []target { return s.missing(f, t.variant, frame) }
	if s.shots != nil {
		shot := s.shots[t.shot]
		settings = shot.Settings
		targets = func(int) []target { return s.missing(f, t.variant, t.shot) }
		if w, err = w.With(settings); err != nil {
			return &scene.Error{File: s.Shots, Line: shot.Line, Err: err}
		}
	}
	settings = s.running(t.variant, settings)
	run, err := s.replayOf(t.variant, w, settings)
	if err != nil {
		return err
	}
	state, err := run.fork(pool.ctx, t.span.First, s.Warn)
	if err != nil {
		return err
	}
	if err := r.Configure(settings); err != nil {
		return err
	}
	if w == s.World {
		r.Reset()
	} else if err := r.SetWorld(w); err != nil {
		return err
	}
	return take{settings, run.route, state, t.span, targets}.render(r, pool, bar)
}
