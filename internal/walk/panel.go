package walk

import (
	"fmt"
	"math"
	"time"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/walk/ui"
	"github.com/firn/firn/render/world"
)

const day = 24 * time.Hour

// The ranges of the sliders. A flag may set a value beyond them.
var (
	minutes       = ui.Range{High: day.Minutes() - 1, Step: 1}
	depthRoots    = ui.Range{High: 2, Step: 0.02} // √m, which gives thin snow its share of the track
	windSpeeds    = ui.Range{High: 25, Step: 0.5}
	bearings      = ui.Range{High: 360, Step: 5}
	budgetOctaves = ui.Range{Low: 4, High: 10, Step: 0.5} // log₂ MiB
	scales        = ui.Range{Low: 0.25, High: 0.75, Step: 0.05}
	shares        = ui.Range{High: 1, Step: 0.025}
)

var compassPoints = [...]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW", "N"}

func (s *session) drawPanel(c *ui.Column) {
	if s.page.open {
		s.drawQueue(c)
		return
	}
	before := s.renderer.Settings()
	settings := before
	s.weatherControls(c, &settings)

	c.Heading("Snow", "")
	choose(c, "snow-path", &settings, 0)
	if v, ok := c.Slider("Snow budget", fmt.Sprintf("%g MiB", settings.SnowBudget), math.Log2(settings.SnowBudget), budgetOctaves); ok {
		settings.SnowBudget = math.Round(math.Exp2(v))
	}

	c.Heading("Light", "")
	choose(c, "sampler", &settings, 0)
	if v, ok := c.Slider("Reservoir scale", fmt.Sprintf("%.2f", settings.ReservoirScale), settings.ReservoirScale, scales); ok {
		settings.ReservoirScale = v
	}
	if v, ok := c.Slider("Spatial budget", fmt.Sprintf("%.3g%%", 100*settings.SpatialBudget), settings.SpatialBudget, shares); ok {
		settings.SpatialBudget = v
	}

	c.Heading("View", "")
	choose(c, "debug", &settings, 3)
	c.Heading("Overlays", "")
	c.Switches(ui.Switch{Name: "Profiler", On: &s.open.profiler}, ui.Switch{Name: "Tile map", On: &s.open.tiles},
		ui.Switch{Name: "Queue", On: &s.page.open})

	if settings != before {
		s.asked = settings.Debug
		s.configure(func(c *scene.Settings) { *c = settings })
	}
}

func (s *session) weatherControls(c *ui.Column, settings *scene.Settings) {
	busy := ""
	if s.work != nil {
		busy = "working…"
	}
	c.Heading("Weather", busy)
	if s.site.world.Sky.Model == scene.SkyAtmosphere {
		clock := s.clock.of(s.site.world, *settings)
		midnight := clock.Truncate(day)
		if v, ok := c.Slider("Time of day", clock.Format("2 Jan, 15:04"), clock.Sub(midnight).Minutes(), minutes); ok {
			settings.Time = scene.Some(scene.Time{Clock: midnight.Add(time.Duration(v) * time.Minute), Local: true})
		}
	} else {
		c.Pair("Time of day", "this sky has no sun", ui.Body)
		c.Row(4)
	}

	snow := s.site.world.Field.Snow()
	depth, speed := settings.SnowDepth.Or(snow.Depth), settings.WindSpeed.Or(snow.WindSpeed)
	from := math.Mod(settings.WindFrom.Or(snow.WindFrom-s.site.world.Map().North()), 360)
	if from < 0 || settings.WindFrom.Value == 360 {
		from += 360
	}
	if v, ok := c.Slider("Snow depth", fmt.Sprintf("%.2f m", depth), math.Sqrt(depth), depthRoots); ok {
		settings.SnowDepth = scene.Some(math.Round(100*v*v) / 100)
	}
	if v, ok := c.Slider("Wind speed", fmt.Sprintf("%.1f m/s", speed), speed, windSpeeds); ok {
		settings.WindSpeed = scene.Some(v)
	}
	if v, ok := c.Slider("Wind from", fmt.Sprintf("%s, %.0f°", compassPoints[int(math.Round(from/45))], from), from, bearings); ok {
		settings.WindFrom = scene.Some(v)
	}
}

// choose offers the choices that a setting declares, in so many columns, or with 0 in one row.
func choose(c *ui.Column, name string, settings *scene.Settings, columns int) {
	d, _ := scene.Declaration(name)
	if columns == 0 {
		columns = len(d.Choices)
	}
	if choice, ok := c.Choice(name, d.Choices, d.Get(*settings), columns); ok {
		_, _ = d.Set(settings, choice) // it takes its own choices
	}
}

// localClock remembers a world's clock, which takes a search if the scene gives only a sun.
type localClock struct {
	world *world.World
	time  scene.Optional[scene.Time]
	clock time.Time
}

func (l *localClock) of(w *world.World, s scene.Settings) time.Time {
	if w != l.world || s.Time != l.time {
		*l = localClock{w, s.Time, w.Clock(s).Clock}
	}
	return l.clock
}
