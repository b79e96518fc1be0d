package dem_test

import (
	"math"
	"math/rand/v2"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/testfiles"
)

// A cost is the best of a program's runs.
type cost struct {
	clock, cpu time.Duration
	peakKiB    int64
}

func (c *cost) run(b *testing.B, program string, args ...string) {
	command, start := exec.Command(program, args...), time.Now()
	if out, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, out)
	}
	state := command.ProcessState
	now := cost{time.Since(start), state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss}
	if c.clock == 0 {
		*c = now
	}
	*c = cost{min(c.clock, now.clock), min(c.cpu, now.cpu), min(c.peakKiB, now.peakKiB)}
}

func (c *cost) report(b *testing.B, name string) {
	b.ReportMetric(c.clock.Seconds(), name+"-s")
	b.ReportMetric(c.cpu.Seconds(), name+"-cpu-s")
	b.ReportMetric(float64(c.peakKiB)/1024, name+"-MiB")
}

// BenchmarkAgainstGDAL has firn info and gdalinfo -stats take turns on rough Deflate float
// rasters. Run it with -benchtime 3x; making the files takes about a minute.
func BenchmarkAgainstGDAL(b *testing.B) {
	b.Setenv("GDAL_PAM_ENABLED", "NO")
	firn, random := clitest.Binary(b), rand.New(rand.NewPCG(2, 8))
	small := hills()
	small.Width, small.Height = 1000, 1000
	small.Value = func(column, row int) float64 {
		return 2000 + 800*math.Sin(float64(column)/90)*math.Cos(float64(row)/70) + 5*random.Float64()
	}
	original := small.Write(b)
	for _, side := range []string{"2500", "5000", "10000"} {
		for _, layout := range [][]string{{"strips"}, {"tiles", "-co", "TILED=YES", "-co", "PREDICTOR=3"}} {
			b.Run(side+"/"+layout[0], func(b *testing.B) {
				path := testfiles.Translated(b, original, append(layout[1:], "-outsize", side, side, "-r", "cubic", "-co", "COMPRESS=DEFLATE")...)
				var ours, theirs cost
				for b.Loop() {
					ours.run(b, firn, "info", path)
					theirs.run(b, "gdalinfo", "-stats", path)
				}
				b.ReportMetric(0, "ns/op") // which would be of both
				ours.report(b, "firn")
				theirs.report(b, "gdal")
			})
		}
	}
}
