package export

import (
	"context"
	"image"
	"math"
	"sync"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/internal/geotiff"
)

// An axis is the samples of a depth map along x or z. They divide the terrain's
// cells, or join whole numbers of them, so that the two rasters line up.
type axis struct {
	first, count float64 // samples from the terrain's edge, and in the map
	cells        float64 // of the terrain, in a sample
	edge, step   float64 // of the terrain and of a sample, in metres
}

func (job *Job) axis(n int, cell float64) axis {
	a := axis{cells: 1, edge: job.whole().Lo[n]}
	if job.Spacing > cell {
		a.cells = math.Round(job.Spacing / cell)
	} else if job.Spacing > 0 {
		a.cells = 1 / math.Round(cell/job.Spacing)
	}
	a.step = a.cells * cell
	const rounding = 1e-6 // of a sample, which must not add one
	a.first = math.Floor((job.Area.Lo[n]-a.edge)/a.step + rounding)
	a.count = max(1, math.Ceil((job.Area.Hi[n]-a.edge)/a.step-rounding)-a.first)
	return a
}

// centre is that of sample i, in metres.
func (a axis) centre(i int) float64 { return a.edge + (a.first+float64(i)+0.5)*a.step }

// georeference puts the map where GDAL has the terrain.
func georeference(terrain dem.Source, x, z axis) geotiff.Georeference {
	column, row := x.first*x.cells, z.first*z.cells
	switch p := terrain.Placement(); {
	case p.DX != 0:
		return geotiff.Georeference{CRS: p.System, X0: p.West + column*p.DX, Y0: p.North - row*p.DY, DX: p.DX * x.cells, DY: -p.DY * z.cells}
	case dem.Files(terrain) == nil: // generated: metres east and north of the origin
		return geotiff.Georeference{X0: x.edge + x.first*x.step, Y0: -z.edge - z.first*z.step, DX: x.step, DY: -z.step}
	case column == 0 && row == 0 && x.cells == 1 && z.cells == 1:
		return geotiff.Georeference{}
	}
	// GDAL counts columns and rows in a file that has no coordinates.
	return geotiff.Georeference{X0: column, Y0: row, DX: x.cells, DY: z.cells}
}

// depthMap gives the depth at the centre of each sample, and no data where the terrain has none.
func depthMap(ctx context.Context, job Job) ([]byte, error) {
	cellX, cellZ := job.Terrain.Cell()
	x, z := job.axis(0, cellX), job.axis(1, cellZ)
	if x.count*z.count > geotiff.MaxEncoded {
		return nil, usage("the depth map would have %.0f × %.0f samples, over the limit of %d; give a smaller --area or a wider --spacing",
			x.count, z.count, geotiff.MaxEncoded)
	}
	bar := progress.New(job.Progress, "samples", int64(x.count*z.count))
	defer bar.Close()
	var barMutex sync.Mutex
	return geotiff.Layer{
		Width: int(x.count), Height: int(z.count), Georeference: georeference(job.Terrain, x, z), Name: "snow depth", Unit: "m",
		Read: func(window image.Rectangle, into []float32) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			for n := range into {
				atX, atZ := x.centre(window.Min.X+n%window.Dx()), z.centre(window.Min.Y+n/window.Dx())
				if into[n] = float32(math.NaN()); job.Field.Real(atX, atZ) {
					into[n] = float32(job.Field.Depth(atX, atZ, job.Seconds))
				}
			}
			barMutex.Lock()
			defer barMutex.Unlock()
			bar.Add(int64(len(into)))
			return nil
		},
	}.Encode()
}
