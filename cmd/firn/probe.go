package main

import (
	"fmt"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

type probeCmd struct {
	sceneFlags
	loadFlag
	At   mapPoints `required:"" placeholder:"X,Z" help:"A point, in metres east and south of the terrain's centre. Repeat it for more."`
	JSON bool      `help:"Print JSON."`
}

func (*probeCmd) takes(setting string) bool {
	return setting == "start" || setting == "snow-depth" || setting == "wind-from" || setting == "wind-speed"
}

// mapPoints collects each X,Z that a flag is given.
type mapPoints [][2]float64

// Decode appends one point.
func (p *mapPoints) Decode(ctx *kong.DecodeContext) error {
	text, point, err := popNumbers(ctx)
	if err != nil {
		return err
	}
	if len(point) != 2 {
		return usageError(fmt.Errorf("%q is not a point; give X,Z in metres, such as -3,4", text))
	}
	*p = append(*p, [2]float64(point))
	return nil
}

type probed struct {
	X      float64 `json:"x"`
	Z      float64 `json:"z"`
	Ground float64 `json:"ground"`
	Snow   float64 `json:"snow"`
	// On a terrain that has a place on Earth.
	Lat *float64 `json:"lat,omitempty"`
	Lon *float64 `json:"lon,omitempty"`
}

func (c *probeCmd) Run(env *environment) error {
	w, state, s, err := c.openAtStart(env, c.read)
	if err != nil {
		return err
	}
	lo, hi := w.Field.Bounds()
	results := make([]probed, len(c.At))
	for i, point := range c.At {
		x, z := point[0], point[1]
		if x < lo[0] || x > hi[0] || z < lo[2] || z > hi[2] {
			return fmt.Errorf("--at %g,%g is off the terrain; give x from %.1f to %.1f and z from %.1f to %.1f",
				x, z, lo[0], hi[0], lo[2], hi[2])
		}
		if !w.Field.Real(x, z) {
			env.warn(fmt.Sprintf("the terrain has no data at %g,%g; the ground there is filled in", x, z))
		}
		results[i] = probed{X: x, Z: z, Ground: w.Field.Ground(x, z), Snow: state.Field().Depth(x, z, s.Start)}
		if lat, lon := w.Map().LatLon(x, z); w.Map().Err() == nil {
			results[i].Lat, results[i].Lon = &lat, &lon
		}
	}
	if c.JSON {
		return env.printJSON(results)
	}
	text := "x\tz\tground\tsnow\t"
	if results[0].Lat != nil {
		text += "lat\tlon\t"
	}
	for _, r := range results {
		text += fmt.Sprintf("\n%.3f\t%.3f\t%.3f\t%.3f\t", r.X, r.Z, r.Ground, r.Snow)
		if r.Lat != nil {
			text += fmt.Sprintf("%.7f\t%.7f\t", *r.Lat, *r.Lon)
		}
	}
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	if _, err := table.Write([]byte(text + "\n")); err != nil {
		return err
	}
	return table.Flush()
}
