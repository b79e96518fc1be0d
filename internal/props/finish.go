package props

import (
	"slices"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/shaders/layout"
)

// imported is what an arena keeps track of for models from files. Their textures lie after all
// else, since only then is the room for them known.
type imported struct {
	switches uint32
	finishes []placedFinish
	covers   map[*mesh.Cover]uint32
	mips     []placedMip // until they are uploaded
}

type placedFinish struct {
	*mesh.Finish
	index int
}

type placedMip struct {
	offset int
	codes  []byte
}

func mapsOf(f *mesh.Finish) [layout.PropMaps]*mesh.Map {
	return [...]*mesh.Map{
		layout.MapColor: &f.Color, layout.MapGlow: &f.Glow, layout.MapGloss: &f.Gloss, layout.MapNormal: &f.Normal, layout.MapMask: &f.Mask.Map,
	}
}

func flag(on bool, bit uint32) uint32 {
	if on {
		return bit
	}
	return 0
}

// tagBits are those that a material's triangles carry.
func tagBits(m *mesh.Material) uint32 {
	f := m.Finish
	if f == nil {
		return flag(m.Snow, layout.SnowTriangle)
	}
	return flag(f.TwoSided, layout.TwoSidedTriangle) | flag(f.Mask.Seen > 0, layout.HoledTriangle) | flag(f.Mask.Shadow > 0, layout.SheerTriangle)
}

// addFinish returns its index. Its maps have no texels yet.
func (a *arena) addFinish(f *mesh.Finish, cover *mesh.Cover) uint32 {
	packed := layout.PropFinish{
		Metallic: f.Metallic, Roughness: f.Roughness, Bumpiness: f.Bumpiness, Unsampled: flag(f.Unsampled, 1),
		Bias: f.Mask.Bias, Gain: f.Mask.Gain, Seen: f.Mask.Seen, Shadow: f.Mask.Shadow, Channel: uint32(f.Mask.Channel),
	}
	for i, m := range mapsOf(f) {
		packed.Maps[i] = layout.PropMap{
			U: m.Rows[0], V: m.Rows[1], Wrap: layout.UVec2{uint32(m.Wrap[0]), uint32(m.Wrap[1])},
			SecondUV: flag(m.SecondUV, 1), Nearest: flag(m.Nearest, 1),
		}
	}
	if _, known := a.covers[cover]; !known {
		if a.covers == nil {
			a.covers = map[*mesh.Cover]uint32{}
		}
		a.covers[cover] = uint32(add(a, cover.Heights))
	}
	packed.Heights, packed.CoverCorner, packed.CoverCell = a.covers[cover], cover.Corner, cover.Cell
	packed.CoverSize, packed.Tree = layout.IVec2{int32(cover.Columns), int32(cover.Rows)}, flag(cover.Tree, 1)
	a.switches |= flag(f.Mask.Shadow > 0, layout.SwitchMasks)
	a.finishes = append(a.finishes, placedFinish{f, add(a, []layout.PropFinish{packed})})
	return uint32(a.finishes[len(a.finishes)-1].index)
}

// vertexStride is 2 if each of a model's vertices is followed by one that holds its second UV.
func vertexStride(m *mesh.Model) uint32 {
	return 1 + flag(slices.ContainsFunc(m.Materials, func(m mesh.Material) bool { return m.Finish != nil && m.Finish.SecondUV() }), 1)
}

// addOwners notes the prop that each instance is a part of, or is itself.
func (a *arena) addOwners(set *layout.PropSet, props int, owners []int) {
	if len(owners) == 0 {
		return
	}
	first, words := reserve[uint32](a, len(owners))
	for i, owner := range owners {
		words[i] = uint32(owner)
	}
	set.FirstPart, set.Parts, set.Owners = int32(props-len(owners)), uint32(len(owners)), uint32(first)
}
