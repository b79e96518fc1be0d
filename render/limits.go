package render

import (
	"fmt"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
)

// widestPixel is the most bytes that one buffer holds for a pixel of every picture.
const widestPixel = 8

// checkSize refuses a picture that the device cannot hold, before anything is freed or allocated for it.
func checkSize(size scene.Size, device gpu.Info) error {
	side, pixels := device.Limits.Image, device.Limits.StorageBuffer/widestPixel
	if max(size.Width, size.Height) > side || int64(size.Width)*int64(size.Height) > pixels {
		return fmt.Errorf("a picture of %dx%d is %w: %s takes %d pixels a side and %d in all; lower --size",
			size.Width, size.Height, gpu.ErrTooLarge, device.Name, side, pixels)
	}
	return nil
}
