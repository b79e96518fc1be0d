package capture

import (
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/manifest"
)

// Variant is a way of sampling light: a sampler's name, or wide.
type Variant string

// wide is the native sampler at its best, a quick stand-in for the reference.
const wide Variant = manifest.Wide

var variants = []Variant{
	variantOf(scene.SamplerNative), variantOf(scene.SamplerTexel), variantOf(scene.SamplerRIS), wide, variantOf(scene.SamplerReference),
}

// VariantNames lists what --variants takes.
func VariantNames() []string { return names(variants) }

func variantOf(s scene.Sampler) Variant { return Variant(s.String()) }

func (v Variant) apply(s scene.Settings) scene.Settings {
	if v == wide {
		s.Sampler, s.ReservoirScale, s.SpatialBudget = scene.SamplerNative, 0.75, 1
	} else {
		_ = s.Sampler.UnmarshalText([]byte(v)) // every other variant is a sampler
	}
	return s
}
