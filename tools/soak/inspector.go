package main

import (
	"fmt"
	"math"
	"sync"

	"github.com/firn/firn/render"
)

// An inspector looks for NaN and infinities in one frame at a time, while the next ones are drawn.
type inspector struct {
	busy   sync.WaitGroup
	values int
	err    error // the first
}

// start takes over a picture.
func (in *inspector) start(frame int, picture *render.Picture, light *render.WorkLight) {
	err := in.wait()
	in.busy.Go(func() {
		defer picture.Release()
		for i := 0; err == nil && i < len(picture.AOVs); i++ {
			err = in.finite(string(picture.AOVs[i].AOV), picture.AOVs[i].Data)
		}
		for i := 0; err == nil && i < len(light.Pixels); i++ {
			err = in.finite("the sampler's light", light.Pixels[i].Sampled[:])
		}
		if err != nil && in.err == nil {
			in.err = fmt.Errorf("frame %d: %w", frame, err)
		}
	})
}

func (in *inspector) wait() error {
	in.busy.Wait()
	return in.err
}

func (in *inspector) finite(name string, values []float32) error {
	in.values += len(values)
	for _, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return fmt.Errorf("%s holds %g", name, v)
		}
	}
	return nil
}
