// Package export writes a world's snow for other programs: its depth as a GeoTIFF,
// and its surface as glTF.
package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/snowmesh/field"
)

// MinSpacing is the finest cell that snow is drawn with, in metres.
const MinSpacing = 1.0 / 32

// An Area is a rectangle on the map, from its least x and z to its greatest.
type Area struct{ Lo, Hi mgl64.Vec2 }

func (a Area) size() mgl64.Vec2 { return a.Hi.Sub(a.Lo) }

// A Job says which snow to write.
type Job struct {
	Field   *field.Field
	Terrain dem.Source // that the field was made from
	Inputs  []string   // files that must not be overwritten
	Seconds float64

	Area    Area    // zero for the whole terrain
	Spacing float64 // between samples, in metres; 0 to have it chosen

	Progress io.Writer
	Warn     func(string)
}

// A UsageError is a fault of the flags.
type UsageError struct{ error }

func usage(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

var encoders = map[string]func(context.Context, Job) ([]byte, error){".tif": depthMap, ".tiff": depthMap, ".glb": surface}

// Check finds out, before any work is done, whether path can be written.
func Check(path string) error {
	if encoders[strings.ToLower(filepath.Ext(path))] == nil {
		return usage("-o %s: end the name in .tif for the snow's depth, or in .glb for its surface", path)
	}
	return output.Check(path)
}

// Write makes the file that the ending of path asks for, whole or not at all.
func Write(ctx context.Context, job Job, path string) error {
	if err := Check(path); err != nil {
		return err
	}
	if target, err := os.Stat(path); err == nil {
		for _, input := range job.Inputs {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return usage("-o %s would overwrite a file that the scene is read from; choose another name", path)
			}
		}
	}
	if err := job.clip(); err != nil {
		return err
	}
	data, err := encoders[strings.ToLower(filepath.Ext(path))](ctx, job)
	if err != nil {
		return err
	}
	return output.Write(path, data)
}

func (job *Job) whole() Area {
	lo, hi := job.Field.Bounds()
	return Area{mgl64.Vec2{lo.X(), lo.Z()}, mgl64.Vec2{hi.X(), hi.Z()}}
}

// clip cuts the area to the terrain.
func (job *Job) clip() error {
	whole, asked := job.whole(), job.Area
	if job.Area = whole; asked == (Area{}) {
		return nil
	}
	for axis := range 2 {
		job.Area.Lo[axis], job.Area.Hi[axis] = max(asked.Lo[axis], whole.Lo[axis]), min(asked.Hi[axis], whole.Hi[axis])
	}
	extent := fmt.Sprintf("x from %.1f to %.1f and z from %.1f to %.1f", whole.Lo[0], whole.Hi[0], whole.Lo[1], whole.Hi[1])
	if size := job.Area.size(); min(size[0], size[1]) < MinSpacing {
		return fmt.Errorf("--area is off the terrain; give metres from its centre, with %s", extent)
	}
	if job.Area != asked {
		job.Warn("--area is cut to the terrain, which has " + extent)
	}
	return nil
}
