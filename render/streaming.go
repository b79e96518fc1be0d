package render

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/stream"
)

// Streamer returns what keeps the world's pages in memory, for adding sources, teleporting and
// looking on. The renderer updates it on every frame, configures it and closes it.
func (r *Renderer) Streamer() *stream.Streamer { return r.feed.pages }

// A feed streams the pages of a world for a camera.
type feed struct {
	pages   *stream.Streamer
	world   *world.World
	sources []*stream.Handle // the scene's
	ranges  []float64
	entered bool // a frame has had these pages
	warned  bool // of the budget
}

// configure takes on a world and settings. Pages that they leave as they are, stay.
func (f *feed) configure(w *world.World, s scene.Settings, tracer stream.Tracer) {
	c := stream.Config{
		Workers: s.Workers, MaxLoading: s.MaxLoading, BacklogCap: s.BacklogCap, ApplyLimit: s.ApplyLimit,
		Budget: int64(s.PageBudget * (1 << 20)), CellSize: s.CellSize, BlockWhenSlow: s.BlockWhenSlow, Tracer: tracer,
	}
	if f.pages == nil {
		f.pages = stream.New(nil, c)
	}
	f.pages.Configure(c)
	old := f.world
	if f.world = w; old == nil || !w.SameScene(old) {
		for _, h := range f.sources {
			h.Release()
		}
		f.sources = f.sources[:0]
		for _, source := range w.Sources() {
			f.sources = append(f.sources, f.pages.Add(source))
		}
	}
	if old == nil || !w.Field.SharesPages(old.Field) {
		layers := stream.Ground(w.Field)
		for _, stand := range w.Stands() {
			layers = append(layers, stand.Layer)
		}
		f.pages.Replace(layers)
		f.entered = false
	}
}

// step streams for one frame, and tells the snow which tiles it may build.
func (f *feed) step(snow *snowmesh.Snow, v *frame.View, s *scene.Settings, warn func(string)) {
	// The legacy path has no coarser stand-in, and a terrain that is all in memory is quick to enter.
	blocks := s.Streaming != scene.StreamingAsync || snow.Stats().Legacy || s.Debug == scene.ViewSplit
	waits := blocks || !f.entered && !f.world.Field.Paged() && s.ApplyLimit == 0
	if waits {
		snow.Admit(nil, false)
	} else {
		snow.Admit(f.pages, s.Admission == scene.AdmissionGlobal)
	}
	camera := snow.Source(v, s.LoadingRange, f.ranges)
	for _, stand := range f.world.Stands() {
		reach := max(stand.Range*propSight(s), snow.DriftRange())
		if s.LoadingRange > 0 {
			reach = min(reach, math.Ldexp(s.LoadingRange, stand.Layer.Level))
		}
		camera.Ranges = append(camera.Ranges, reach)
	}
	if f.ranges = camera.Ranges; blocks {
		// The lead goes by measured latencies, and no timing may reach a picture.
		camera.Velocity, camera.View = mgl64.Vec2{}, mgl64.Vec2{}
	}
	if f.pages.Update(camera); waits {
		f.pages.Wait()
	}
	f.entered = true

	for _, message := range f.world.LateWarnings() {
		warn(message)
	}
	if f.pages.OverBudget() > 0 && !f.warned {
		f.warned = true
		warn(fmt.Sprintf("more pages are asked for than %g MiB holds, so the farthest are left out; raise --page-budget, or shrink the sources and --loading-range", s.PageBudget))
	}
}

// propSight is the share of their range at which a quality draws the props that come in pages.
func propSight(s *scene.Settings) float64 {
	return float64(presets[s.Quality].detail.Reach) / float64(presets[scene.QualityHigh].detail.Reach)
}

// stream brings in the pages of the frame that the view describes.
func (r *Renderer) stream() {
	// Sending a page takes the CPU up to 0.2 ms.
	const propPagesAFrame = 4
	r.feed.step(r.main.snow, &r.view, &r.settings, r.options.Warn)
	r.props.Stream(r.feed.pages, r.view.Culling.OnMap(), propSight(&r.settings), min(buildLimit(&r.settings), propPagesAFrame))
}
