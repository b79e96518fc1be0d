package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/alecthomas/kong"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/export"
)

type exportCmd struct {
	sceneFlags
	loadFlag
	Output  string   `short:"o" required:"" placeholder:"FILE" help:"A .tif for the snow's depth, on the terrain's own grid, or a .glb for its surface."`
	Area    areaFlag `placeholder:"X0,Z0,X1,Z1" help:"Two opposite corners, in metres east and south of the terrain's centre, or X,Z,SIDE for a square. Default: the whole terrain."`
	Spacing *float64 `placeholder:"M" help:"Metres between samples. Default: the terrain's cells for a .tif; for a .glb, the finest that gives up to 524,288 vertices."`
}

func (*exportCmd) takes(setting string) bool { return (*probeCmd).takes(nil, setting) }

type areaFlag struct{ export.Area }

// Decode reads X0,Z0,X1,Z1 or X,Z,SIDE.
func (a *areaFlag) Decode(ctx *kong.DecodeContext) error {
	text, v, err := popNumbers(ctx)
	if err != nil {
		return err
	}
	if len(v) == 3 && v[2] > 0 {
		v = []float64{v[0] - v[2]/2, v[1] - v[2]/2, v[0] + v[2]/2, v[1] + v[2]/2}
	}
	if len(v) != 4 || min(math.Abs(v[2]-v[0]), math.Abs(v[3]-v[1])) < export.MinSpacing {
		return usageError(fmt.Errorf("%q is not an area; give two opposite corners X0,Z0,X1,Z1 in metres, such as -50,-50,50,50, or a centre and a side X,Z,SIDE", text))
	}
	a.Lo, a.Hi = mgl64.Vec2{min(v[0], v[2]), min(v[1], v[3])}, mgl64.Vec2{max(v[0], v[2]), max(v[1], v[3])}
	return nil
}

func (c *exportCmd) Run(env *environment) error {
	err := c.write(env)
	if _, usage := errors.AsType[export.UsageError](err); usage {
		return usageError(err)
	}
	return err
}

func (c *exportCmd) write(env *environment) error {
	job := export.Job{Area: c.Area.Area, Progress: env.stderr, Warn: env.warn}
	if c.Spacing != nil {
		const widest = 1e5
		if job.Spacing = *c.Spacing; !(job.Spacing >= export.MinSpacing && job.Spacing <= widest) {
			return usageError(fmt.Errorf("--spacing is %g; give metres from %g to %g", job.Spacing, export.MinSpacing, widest))
		}
	}
	if err := export.Check(c.Output); err != nil {
		return err
	}
	w, state, s, err := c.openAtStart(env, c.read)
	if err != nil {
		return err
	}
	job.Field, job.Terrain, job.Inputs, job.Seconds = state.Field(), w.Terrain(), w.Inputs, s.Start
	return export.Write(env.ctx, job, c.Output)
}
