package gltf

import (
	"fmt"
	"math"
	"strconv"
)

// A whole is a count, an offset or a code. The specification lets it be written as 12.0.
type whole int

// UnmarshalJSON keeps it small enough that a product with a stride cannot overflow.
func (w *whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil || v < 0 || v > 1<<40 || v != math.Trunc(v) {
		return fmt.Errorf("%.40q stands where a whole number from 0 belongs", text)
	}
	*w = whole(v)
	return nil
}

// A ref is an index into one of the document's lists, plus one, so that zero is none.
type ref int

// UnmarshalJSON reads an index.
func (r *ref) UnmarshalJSON(text []byte) error {
	index := whole(-1)
	err := index.UnmarshalJSON(text)
	*r = ref(index + 1)
	return err
}

func (r ref) index() int { return int(r) - 1 }

// find returns what a ref names in a list of some kind of thing.
func find[T any](list []T, r ref, kind string) (*T, error) {
	if r == 0 {
		return nil, damaged("it names no %s where one is needed", kind)
	}
	if r.index() >= len(list) {
		return nil, damaged("it refers to %s %d, and has only %d", kind, r.index(), len(list))
	}
	return &list[r.index()], nil
}

// or returns a value that the file may leave out.
func or[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}

// document is the part of the JSON that Firn uses. Keys match its fields whatever their case.
type document struct {
	Asset                              asset
	ExtensionsUsed, ExtensionsRequired []string

	Scene       ref
	Scenes      []struct{ Nodes []ref }
	Nodes       []node
	Meshes      []meshEntry
	Skins       []skin
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
	Materials   []*material
	Textures    []texture
	Samplers    []sampler
	Images      []imageEntry
	Extensions  struct {
		Punctual struct{ Lights []light } `json:"KHR_lights_punctual"`
	}
}

type asset struct{ Version, MinVersion string }

type node struct {
	Children           []ref
	Mesh, Skin         ref
	Matrix             *[16]float64
	Translation, Scale *[3]float64
	Rotation           *[4]float64
	Weights            []float32
	Extensions         struct {
		Punctual   struct{ Light ref }                 `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes map[string]ref } `json:"EXT_mesh_gpu_instancing"`
		Visibility struct{ Visible *bool }             `json:"KHR_node_visibility"`
	}
}

type meshEntry struct {
	Primitives []primitive
	Weights    []float32
}

type primitive struct {
	Attributes        map[string]ref
	Indices, Material ref
	Mode              *whole
	Targets           []map[string]ref
}

type skin struct {
	InverseBindMatrices ref
	Joints              []ref
}

type accessor struct {
	BufferView                       ref
	ByteOffset, ComponentType, Count whole
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           whole
		Indices, Values struct {
			BufferView                ref
			ByteOffset, ComponentType whole
		}
	}
}

// A span is a run of a buffer's bytes.
type span struct {
	Buffer                             ref
	ByteOffset, ByteLength, ByteStride whole
}

type bufferView struct {
	span
	Extensions struct {
		Meshopt *packedView `json:"EXT_meshopt_compression"`
	}
}

type packedView struct {
	span
	Count        whole
	Mode, Filter string
}

type buffer struct {
	URI        string
	ByteLength whole
}

type material struct {
	PBR struct {
		BaseColorFactor                            *[4]float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *textureUse
	} `json:"pbrMetallicRoughness"`
	NormalTexture, EmissiveTexture *textureUse
	EmissiveFactor                 [3]float32
	AlphaMode                      string
	AlphaCutoff                    *float32
	DoubleSided                    bool
	Extensions                     struct {
		Strength     struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Unlit        *struct{}                           `json:"KHR_materials_unlit"`
		Transmission struct {
			TransmissionFactor  float32
			TransmissionTexture *textureUse
		} `json:"KHR_materials_transmission"`
		Glossiness *struct {
			DiffuseFactor             *[4]float32
			SpecularFactor            *[3]float32
			GlossinessFactor          *float32
			DiffuseTexture            *textureUse
			SpecularGlossinessTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type textureUse struct {
	Index      ref
	TexCoord   whole
	Scale      *float32 // of a normal map
	Extensions struct {
		Transform struct {
			Offset   [2]float32
			Rotation float64
			Scale    *[2]float32
			TexCoord *whole
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Sampler, Source ref
	Extensions      struct {
		WebP struct{ Source ref } `json:"EXT_texture_webp"`
	}
}

type sampler struct{ MagFilter, WrapS, WrapT whole }

type imageEntry struct {
	URI        string
	BufferView ref
}

type light struct {
	Type      string
	Color     *[3]float32
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float64
		OuterConeAngle *float64
	}
}
