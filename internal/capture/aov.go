package capture

import (
	"math"
	"slices"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/render"
)

// AOVs says which arrays are written beside each picture, and how.
type AOVs struct {
	Names      AOVList
	Format     Format
	DepthScale float64 // m per code of PNG16; 0 fits each frame
}

// Format is a file format for AOVs.
type Format string

// The formats.
const (
	NPY   Format = "npy"
	EXR   Format = "exr"
	PNG16 Format = "png16"
)

// finestDepthScale is the scale of PNG16, in m per code, when all is near.
const finestDepthScale = 0.001

// UnmarshalText reads a format's name.
func (f *Format) UnmarshalText(text []byte) (err error) {
	*f, err = parseChoice(string(text), []Format{NPY, EXR, PNG16})
	return err
}

func (job Job) checkAOVs() error {
	a := job.AOVs
	unfit := func(aov render.AOV) bool { return aov != render.AOVDepth && !aov.IsLabel() }
	if a.Format == PNG16 && slices.Contains(a.Names, render.AOVID) {
		last := len(job.World.Objects()) - 1
		for _, stand := range job.World.Stands() {
			last = int(stand.LastID)
		}
		if last > math.MaxUint16 {
			return usagef("the scene's ids run to %d, and png16 holds them only to %d; use --aov-format npy or exr", last, math.MaxUint16)
		}
	}
	switch {
	case a.Format == PNG16 && (len(a.Names) == 0 || slices.ContainsFunc(a.Names, unfit)):
		return usagef("--aov-format png16 holds only depth, id and class; give --aov some of those, or use npy or exr")
	case !(a.DepthScale >= 0) || math.IsInf(a.DepthScale, 0):
		return usagef("--depth-scale is %g; give the metres per code, such as 0.001", a.DepthScale)
	case a.DepthScale > 0 && a.Format != PNG16:
		return usagef("--depth-scale applies to 16-bit PNG; add --aov-format png16, or leave it out")
	case a.DepthScale > 0 && !slices.Contains(a.Names, render.AOVDepth):
		return usagef("--depth-scale applies to depth; add that to --aov, or leave it out")
	}
	return nil
}

// depthScale doubles the finest scale until the farthest surface fits, so that
// neighbouring frames mostly share one.
func (a AOVs) depthScale(depths []float32) float64 {
	if a.DepthScale > 0 {
		return a.DepthScale
	}
	scale := finestDepthScale
	for _, depth := range depths {
		for d := float64(depth); d > scale*math.MaxUint16 && !math.IsInf(d, 1); {
			scale *= 2
		}
	}
	return scale
}

func (f Format) extension() string {
	if f == PNG16 {
		return ".png"
	}
	return "." + string(f)
}

func (f Format) encode(e *encode.Encoder, p render.Plane, depthScale float64) []byte {
	if p.AOV.IsLabel() {
		return f.encodeLabels(e, p)
	}
	array := encode.Array{Width: p.Width, Height: p.Height, Channels: p.Channels, Data: p.Data}
	switch f {
	case EXR:
		return e.EXR(array, exrChannels(p))
	case PNG16:
		return e.PNG16(array, depthScale)
	}
	return e.NPY(array)
}

func (f Format) encodeLabels(e *encode.Encoder, p render.Plane) []byte {
	labels := encode.Labels{Width: p.Width, Height: p.Height, Data: p.Labels, Narrow: p.AOV == render.AOVClass}
	switch f {
	case EXR:
		return e.LabelEXR(labels)
	case PNG16:
		return e.LabelPNG16(labels)
	}
	return e.LabelNPY(labels)
}

// exrChannels follows OpenEXR's conventions, so that viewers show every AOV:
// Z for depth, Y for other single values, and colour channels for vectors.
func exrChannels(p render.Plane) string {
	switch {
	case p.AOV == render.AOVDepth:
		return "Z"
	case p.Channels == 1:
		return "Y"
	}
	return "RGB"[:p.Channels]
}
