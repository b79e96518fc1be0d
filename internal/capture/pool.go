package capture

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/render"
)

// poolBytes caps the frames that are being encoded at once. It holds 16 frames
// of 1920×1080 with depth, normals and motion.
const poolBytes = 1 << 30

// captured is a rendered frame with the files to make of it.
type captured struct {
	picture *render.Picture
	camera  cameraFile
	targets []target
}

// pool encodes and writes frames beside rendering. It has no queue: when every
// worker is busy, rendering waits, and so memory stays flat.
type pool struct {
	ctx    context.Context // ends when a write fails, too
	layout layout
	frames chan captured
	group  *errgroup.Group
}

func startPool(ctx context.Context, l layout, size scene.Size, write func(path string, data []byte) error) *pool {
	p := &pool{layout: l, frames: make(chan captured)}
	p.group, p.ctx = errgroup.WithContext(ctx)
	frameBytes := size.Width * size.Height * l.bytesPerPixel()
	for range max(1, min(runtime.GOMAXPROCS(0), poolBytes/frameBytes)) {
		p.group.Go(func() error {
			var encoder encode.Encoder
			for frame := range p.frames {
				if err := l.save(&encoder, frame, write); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return p
}

func (p *pool) add(frame captured) error {
	select {
	case p.frames <- frame:
		return nil
	case <-p.ctx.Done():
		frame.picture.Release()
		return p.ctx.Err()
	}
}

// close lets the workers finish the frames that they hold. A failed write
// stops rendering, so its error comes before rendering's.
func (p *pool) close(rendering error) error {
	close(p.frames)
	if err := p.group.Wait(); err != nil {
		return err
	}
	if errors.Is(rendering, context.Canceled) {
		return context.Canceled // where it was noticed is of no interest
	}
	return rendering
}
