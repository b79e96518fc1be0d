package stream_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/snowmesh/field"
	"github.com/firn/firn/snowmesh/stream"
)

func TestAReplacedFieldIsLetGo(t *testing.T) {
	f, err := field.New(dem.Function(400, 400, 1, func(_, _ float64) float64 { return 0 }), field.Snow{})
	if err != nil {
		t.Fatal(err)
	}
	s, old := stream.New(stream.Ground(f), stream.Config{}), weak.Make(f)
	s.Add(stream.Source{Shape: stream.Shape{Radius: 150}, State: stream.Loaded})
	s.Update(stream.Camera{})
	s.Wait()
	s.Replace(nil)
	s.Close() // which waits for the workers, but keeps its lists
	if runtime.GC(); old.Value() != nil {
		t.Error("the streamer keeps it alive")
	}
	runtime.KeepAlive(s)
}
