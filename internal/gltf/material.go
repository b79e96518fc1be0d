package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/mesh"
)

// How surfaces that are partly see-through are drawn, since nothing is blended.
const (
	halfOpaque = 0.5  // less is not drawn
	frosted    = 0.35 // the roughness from which glass is drawn
)

// A look is one of the model's materials, and what it asks of a primitive's vertices.
type look struct {
	material  uint32
	uvSets    []whole // that become UV and UV2
	usesAlpha bool
}

func unit(v float32) float32 { return min(max(v, 0), 1) }

// look reads a material on its first use. With none named it is the specification's default.
func (r *reader) look(at ref) (look, error) {
	if known, ok := r.looks[at]; ok {
		return known, nil
	}
	given := &material{}
	if at != 0 {
		found, err := find(r.Materials, at, "material")
		if err != nil {
			return look{}, err
		}
		given = cmp.Or(*found, given)
	}
	b := materialBuilder{reader: r, given: given, look: look{material: uint32(len(r.model.Materials))}}
	m := b.build()
	if b.err != nil {
		return look{}, fmt.Errorf("material %d: %w", at.index(), b.err)
	}
	r.looks[at], r.model.Materials = b.look, append(r.model.Materials, m)
	return b.look, nil
}

type materialBuilder struct {
	*reader
	look
	given *material
	err   error
}

func (b *materialBuilder) build() mesh.Material {
	g, f := b.given, &mesh.Finish{TwoSided: b.given.DoubleSided, Bumpiness: 1}
	white := [4]float32{1, 1, 1, 1}
	color, colorMap := or(g.PBR.BaseColorFactor, white), g.PBR.BaseColorTexture
	f.Metallic, f.Roughness = unit(or(g.PBR.MetallicFactor, 1)), unit(or(g.PBR.RoughnessFactor, 1))
	switch old := g.Extensions.Glossiness; {
	case g.Extensions.Unlit != nil: // a scan or a flat style, which would glare at night if it were not lit
		f.Metallic, f.Roughness = 0, 1
	case old != nil:
		color, colorMap = or(old.DiffuseFactor, white), old.DiffuseTexture
		f.Metallic, f.Roughness = 0, max(1-unit(or(old.GlossinessFactor, 1)), 0)
		specular := or(old.SpecularFactor, [3]float32{1, 1, 1})
		if old.SpecularGlossinessTexture != nil {
			f.Roughness = max(f.Roughness, 0.6)
		} else if max(color[0], color[1], color[2]) < 0.04 && max(specular[0], specular[1], specular[2]) > 0.3 {
			color, colorMap, f.Metallic = [4]float32{specular[0], specular[1], specular[2], color[3]}, nil, 1
		}
	default:
		b.lay(&f.Gloss, g.PBR.MetallicRoughnessTexture, mesh.Data)
	}
	m := mesh.Material{Color: mgl32.Vec3{unit(color[0]), unit(color[1]), unit(color[2])}, Finish: f}
	for i, v := range g.EmissiveFactor {
		m.Emission[i] = min(max(v, 0)*max(or(g.Extensions.Strength.EmissiveStrength, 1), 0), maxMagnitude)
	}
	if m.Emission != (mgl32.Vec3{}) {
		b.lay(&f.Glow, g.EmissiveTexture, mesh.Colors)
	}
	content := mesh.Colors
	if b.usesAlpha = g.AlphaMode == "MASK" || g.AlphaMode == "BLEND"; b.usesAlpha {
		content = mesh.Cutout
		b.cutByAlpha(&f.Mask, unit(color[3]), colorMap)
	}
	b.lay(&f.Color, colorMap, content)
	if b.lay(&f.Normal, g.NormalTexture, mesh.Data); g.NormalTexture != nil {
		f.Bumpiness = mgl32.Clamp(or(g.NormalTexture.Scale, 1), -100, 100)
	}
	b.makeGlass(&m)
	return m
}

func (b *materialBuilder) cutByAlpha(mask *mesh.Mask, alpha float32, texture *textureUse) {
	*mask = mesh.Mask{Channel: 3, Gain: alpha, Seen: halfOpaque, Shadow: halfOpaque}
	b.lay(&mask.Map, texture, mesh.Cutout)
	if mask.Blended = b.given.AlphaMode == "BLEND"; !mask.Blended {
		mask.Seen = min(max(or(b.given.AlphaCutoff, 0.5), 0), mesh.Unreached)
		mask.Shadow = mask.Seen
	} else if alpha < mesh.NearlyOpaque {
		mask.Shadow, mask.Glass = mesh.Unreached, texture == nil
	}
}

// makeGlass lets light through a material that transmits it, and shows what would be missed of
// any glass: a glow, or a frosted surface.
func (b *materialBuilder) makeGlass(m *mesh.Material) {
	f, through := m.Finish, b.given.Extensions.Transmission
	share := unit(through.TransmissionFactor)
	if f.Gloss.Texture == nil {
		share *= 1 - f.Metallic // metal transmits nothing
	}
	switch {
	case share <= 1-mesh.NearlyOpaque:
	case f.Mask.Texture != nil && through.TransmissionTexture == nil: // a leaf or a curtain
		f.Mask.Shadow = mesh.Unreached
	case f.Mask.Texture == nil:
		f.Mask = mesh.Mask{Bias: 1, Gain: -share, Seen: halfOpaque, Shadow: mesh.NearlyOpaque, Glass: true}
		if b.lay(&f.Mask.Map, through.TransmissionTexture, mesh.Data); f.Gloss.Texture == nil && f.Roughness >= frosted {
			f.Mask.Seen = 0
		}
	}
	if !f.Mask.Glass {
		return
	}
	if m.Emission != (mgl32.Vec3{}) {
		f.Mask.Seen = 0
	} else if f.Mask.Texture == nil && f.Mask.Bias+f.Mask.Gain < f.Mask.Seen {
		b.warn("its clear glass lets light through and is not drawn")
	}
}

// lay fills a map, whose texture is read later.
func (b *materialBuilder) lay(m *mesh.Map, use *textureUse, content mesh.Content) {
	if use == nil || b.err != nil {
		return
	}
	t, err := find(b.Textures, use.Index, "texture")
	s := &sampler{}
	if err == nil && t.Sampler != 0 {
		s, err = find(b.Samplers, t.Sampler, "sampler")
	}
	if b.err = err; err != nil {
		return
	}
	source := cmp.Or(t.Source, t.Extensions.WebP.Source)
	if source == 0 {
		b.warn("a texture has no PNG, JPEG or WebP image, and is left out")
		return
	}
	if _, b.err = find(b.Images, source, "image"); b.err != nil {
		return
	}
	const nearest, clamp, mirror = 9728, 33071, 33648
	wraps := map[whole]mesh.Wrap{clamp: mesh.Clamp, mirror: mesh.Mirror}
	m.Wrap, m.Nearest = [2]mesh.Wrap{wraps[s.WrapS], wraps[s.WrapT]}, s.MagFilter == nearest

	transform := use.Extensions.Transform
	sin, cos := math.Sincos(transform.Rotation)
	scale := or(transform.Scale, [2]float32{1, 1})
	m.Rows[0] = mgl32.Vec3{float32(cos) * scale[0], float32(sin) * scale[1], transform.Offset[0]}
	m.Rows[1] = mgl32.Vec3{-float32(sin) * scale[0], float32(cos) * scale[1], transform.Offset[1]}
	if !plausible(m.Rows[0][:]...) || !plausible(m.Rows[1][:]...) {
		b.err = damaged("a texture's transform holds a number beyond ±%g", maxMagnitude)
		return
	}

	set := or(transform.TexCoord, use.TexCoord)
	if !slices.Contains(b.uvSets, set) {
		if len(b.uvSets) == 2 {
			b.warn("a texture is left out, since a material may use two sets of texture coordinates; bake it to one of the others")
			return
		}
		b.uvSets = append(b.uvSets, set)
	}
	m.SecondUV = set != b.uvSets[0]
	m.Texture = &mesh.Texture{} // so that it is known to have one
	b.wanted = append(b.wanted, wantedTexture{source, content, m})
}
