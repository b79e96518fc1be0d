package props

import (
	"fmt"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// fitModels packs models, and returns the index of each. If they would leave too little of the room
// for textures, or their trees for those over instances, the large ones from files go without their finest levels of detail.
func fitModels(models []*mesh.Model, room int, warn func(string)) (a *arena, trees *forest, indices []uint32) {
	const large = 2000 // triangles
	room = min(room, mostArenaBytes) * 7 / 8
	for coarser := 0; ; coarser++ {
		a, indices = newArena(models, room), nil
		// Shaders read element 0 of anything without harm.
		reserve[layout.PropModel](a, 1)
		var worst float32
		spare := false // some model could lose another level
		for _, m := range models {
			kept := *m
			canLose := func() bool { return m.Cover != nil && len(kept.LODs) > 1 && len(kept.LODs[0].Triangles) > large }
			for i := 0; i < coarser && canLose(); i++ {
				kept.LODs = kept.LODs[1:]
			}
			worst, spare = max(worst, kept.LODs[0].Error), spare || canLose()
			if len(a.bytes) <= room || !spare {
				indices = append(indices, uint32(a.addModel(&kept)))
			}
		}
		if len(a.bytes) > room && spare {
			continue
		}
		trees = a.plant()
		if fits := max(len(a.bytes), trees.size*recordBytes) <= room; fits || !spare {
			if coarser > 0 && fits {
				warn(fmt.Sprintf("the models are drawn up to %.2g m off their full detail, to fit the %d MiB that this device has for their triangles", worst, room>>20))
			}
			return a, trees, indices
		}
	}
}

// within returns a texture's mips that have no side over so many texels.
func within(t *mesh.Texture, side int) (mips []placedMip, size uint32) {
	for _, mip := range t.Mips {
		if width, height := mip.Rect.Dx(), mip.Rect.Dy(); max(width, height) <= side {
			if mips == nil {
				size = uint32(height<<16 | width)
			}
			mips = append(mips, placedMip{codes: mip.Pix})
		}
	}
	return mips, size
}

// placeMaps lays out the imported textures after the arena's bytes, and returns where they end.
// If that would be past room, it leaves out the largest mips and says so.
func (a *arena) placeMaps(room int) (end int, warning string) {
	const least, most = 16, 1 << 14 // texels a side
	finishes := elements[layout.PropFinish](a)
	for side := most; ; side /= 2 {
		a.mips, end = nil, len(a.bytes)
		placed := map[*mesh.Texture][2]uint32{nil: {}}
		for _, f := range a.finishes {
			for i, m := range mapsOf(f.Finish) {
				if _, known := placed[m.Texture]; !known {
					mips, size := within(m.Texture, side)
					placed[m.Texture] = [2]uint32{uint32(end / 4), size}
					for _, mip := range mips {
						a.mips, end = append(a.mips, placedMip{end, mip.codes}), end+len(mip.codes)
					}
				}
				to := &finishes[f.index].Maps[i]
				to.Texels, to.Size = placed[m.Texture][0], placed[m.Texture][1]
			}
		}
		if end <= room || side == least {
			return end, warning
		}
		warning = fmt.Sprintf("the models' textures are shrunk to at most %d texels a side, to fit the %d MiB that this device has for models", side/2, room>>20)
	}
}

// roomOn returns the bytes that all models may take on a device.
func roomOn(d *gpu.Device) int {
	const most = 2<<30 - 1<<20
	limits := d.Info().Limits
	return int(min(limits.StorageBuffer, limits.Memory/4, most))
}
