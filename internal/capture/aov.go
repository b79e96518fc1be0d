package capture

import (
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/render"
)

// aovs says which arrays are written beside each picture, and how.
type aovs struct {
	names  []render.AOV
	format scene.AOVFormat
	scale  float64 // m per code of PNG16; 0 fits each frame
}

// finestDepthScale is the scale of PNG16, in m per code, when all is near.
const finestDepthScale = 0.001

// AOVs lists those that settings ask for.
func AOVs(s scene.Settings) []render.AOV {
	return slices.DeleteFunc(render.AOVs(), func(aov render.AOV) bool { return !slices.Contains(strings.Split(s.AOVs, ","), string(aov)) })
}

func aovsOf(s scene.Settings) aovs { return aovs{AOVs(s), s.AOVFormat, s.DepthScale} }

// CheckAOVs refuses AOVs that their format cannot hold.
func (job Job) CheckAOVs() error {
	a := aovsOf(job.Settings)
	unfit := func(aov render.AOV) bool { return aov != render.AOVDepth && !aov.IsLabel() }
	if a.format == scene.FormatPNG16 && slices.Contains(a.names, render.AOVID) {
		last := len(job.World.Objects()) - 1
		for _, stand := range job.World.Stands() {
			last = int(stand.LastID)
		}
		if last > math.MaxUint16 {
			return usagef("the scene's ids run to %d, and png16 holds them only to %d; use --aov-format npy or exr", last, math.MaxUint16)
		}
	}
	switch {
	case a.format == scene.FormatPNG16 && (len(a.names) == 0 || slices.ContainsFunc(a.names, unfit)):
		return usagef("--aov-format png16 holds only depth, id and class; give --aov some of those, or use npy or exr")
	case a.scale > 0 && a.format != scene.FormatPNG16:
		return usagef("--depth-scale applies to 16-bit PNG; add --aov-format png16, or leave it out")
	case a.scale > 0 && !slices.Contains(a.names, render.AOVDepth):
		return usagef("--depth-scale applies to depth; add that to --aov, or leave it out")
	}
	return nil
}

// depthScale doubles the finest scale until the farthest surface fits, so that
// neighbouring frames mostly share one.
func (a aovs) depthScale(depths []float32) float64 {
	if a.scale > 0 {
		return a.scale
	}
	scale := finestDepthScale
	for _, depth := range depths {
		for d := float64(depth); d > scale*math.MaxUint16 && !math.IsInf(d, 1); {
			scale *= 2
		}
	}
	return scale
}

func (a aovs) extension() string {
	if a.format == scene.FormatPNG16 {
		return ".png"
	}
	return "." + a.format.String()
}

func (a aovs) encode(e *encode.Encoder, p render.Plane, depthScale float64) []byte {
	if p.AOV.IsLabel() {
		return a.encodeLabels(e, p)
	}
	array := encode.Array{Width: p.Width, Height: p.Height, Channels: p.Channels, Data: p.Data}
	switch a.format {
	case scene.FormatEXR:
		return e.EXR(array, exrChannels(p))
	case scene.FormatPNG16:
		return e.PNG16(array, depthScale)
	}
	return e.NPY(array)
}

func (a aovs) encodeLabels(e *encode.Encoder, p render.Plane) []byte {
	labels := encode.Labels{Width: p.Width, Height: p.Height, Data: p.Labels, Narrow: p.AOV == render.AOVClass}
	switch a.format {
	case scene.FormatEXR:
		return e.LabelEXR(labels)
	case scene.FormatPNG16:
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
