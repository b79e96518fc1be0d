package capture

import (
	"errors"

	"github.com/firn/firn/render"
)

// mostLosses is how often in a row the GPU may be lost with no file gained.
const mostLosses = 3

// outlastLosses runs an attempt again whenever it loses the GPU. Each starts over on
// a new device, since a frame without its history would have other bytes. An attempt
// says how many frames it found written.
func outlastLosses(warn func(string), attempt func() (found int, err error)) error {
	for losses, most := 1, 0; ; losses++ {
		found, err := attempt()
		if found > most {
			losses, most = 1, found
		}
		if !errors.Is(err, render.ErrDeviceLost) || losses == mostLosses {
			return err
		}
		if warn != nil {
			warn("the GPU was lost; drawing what is unfinished again")
		}
	}
}
