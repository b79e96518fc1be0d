package world

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/assembly"
	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/mesh"
)

// An importKey names the props that share one assembly of a file. The snow on it has a depth in
// metres, so their scales must be alike.
type importKey struct {
	file         string
	octave       int
	rests, whole bool
}

// An imported model is an assembly whose models are among the world's.
type imported struct {
	*assembly.Assembly
	first int     // the index of its root
	scale float64 // that it was built at
}

// imports are the models that a scene takes from files.
type imports struct {
	props            map[*scene.Prop]*imported
	scatters         map[*scene.Scatter]*imported
	models           []*mesh.Model // that follow those which are generated
	inputs, warnings []string
}

// An importer reads each file once, and assembles it once for each key.
type importer struct {
	imports
	generated int
	files     map[string]*gltf.Model
	built     map[importKey]*imported
}

// importModels numbers the models from generated on.
func importModels(sc *scene.Scene, generated int) (_ imports, err error) {
	im := importer{
		imports:   imports{props: map[*scene.Prop]*imported{}, scatters: map[*scene.Scatter]*imported{}},
		generated: generated, files: map[string]*gltf.Model{}, built: map[importKey]*imported{},
	}
	for i := range sc.Props {
		if p := &sc.Props[i]; p.File != "" {
			if im.props[p], err = im.prop(p); err != nil && !p.Bare {
				err = &scene.Error{File: sc.Name, Line: p.Position.Line, Err: err}
			}
			if err != nil {
				return imports{}, err
			}
		}
	}
	for i := range sc.Scatters {
		if rule := &sc.Scatters[i]; rule.File != "" {
			if im.scatters[rule], err = im.scatter(rule); err != nil {
				return imports{}, &scene.Error{File: sc.Name, Line: rule.Line, Err: err}
			}
		}
	}
	return im.imports, nil
}

func (im *importer) prop(p *scene.Prop) (*imported, error) {
	source, err := im.read(p.File)
	if err != nil {
		return nil, err
	}
	x, y, z := math.Abs(p.Scale[0]), math.Abs(p.Scale[1]), math.Abs(p.Scale[2])
	// A part that is turned in the file would be sheared by an uneven scale.
	key := importKey{file: p.File, rests: p.Bare, whole: x != y || y != z || p.Span > 0 || p.Route != ""}
	if p.Bare {
		if y = source.Scale(); y != 1 {
			size := source.Bounds.Max.Sub(source.Bounds.Min)
			im.warnings = append(im.warnings, fmt.Sprintf("%s measures %.3g × %.3g × %.3g, so it is shown at a scale of %.3g; to choose its size, start a scene with firn init",
				p.File, size[0], size[1], size[2], y))
		}
	}
	if p.Height > 0 {
		return im.build(key, p.Height, true)
	}
	return im.build(key, y, false)
}

func (im *importer) scatter(rule *scene.Scatter) (*imported, error) {
	if _, err := im.read(rule.File); err != nil {
		return nil, err
	}
	return im.build(importKey{file: rule.File, rests: true, whole: true}, math.Sqrt(rule.Size.Lo*rule.Size.Hi), rule.ByHeight)
}

func (im *importer) read(file string) (*gltf.Model, error) {
	if im.files[file] == nil {
		source, err := gltf.Read(file)
		if err != nil {
			return nil, err
		}
		im.files[file], im.warnings = source, append(im.warnings, source.Warnings...)
		for _, name := range source.Files {
			if !slices.Contains(im.inputs, name) {
				im.inputs = append(im.inputs, name)
			}
		}
	}
	return im.files[file], nil
}

// build takes a scale, or a height in metres.
func (im *importer) build(key importKey, size float64, byHeight bool) (*imported, error) {
	source, scale := im.files[key.file], size
	if byHeight {
		if scale /= source.Bounds.Max[1] - assembly.Ground(source, key.rests); math.IsInf(scale, 0) {
			return nil, fmt.Errorf("%s is flat, so it has no height to set; give a scale", key.file)
		}
	}
	if key.octave = int(math.Round(math.Log2(scale))); im.built[key] == nil {
		a, err := assembly.Build(source, assembly.Options{Scale: scale, Rests: key.rests, Whole: key.whole})
		if err != nil {
			return nil, err
		}
		im.built[key], im.models = &imported{a, im.generated + len(im.models), scale}, append(im.models, a.Models...)
	}
	return im.built[key], nil
}

// adrift reports whether the file's origin is so far from its meshes that it is a map's.
func (m *imported) adrift(given *scene.Prop) bool {
	const near, reachable = 1000, 100e3 // m
	beyond := onMap(m.Origin).Len() - onMap(m.Extent.Max).Len()
	return beyond > reachable || beyond > near && given.Position.Level != scene.Absolute
}

// offset leads from the place that a prop is given to the origin of its model.
func (l *propLayout) offset(given *scene.Prop, p *Prop) mgl64.Vec3 {
	m := l.shop.props[given]
	if m == nil || given.Span > 0 || given.Route != "" {
		return mgl64.Vec3{}
	}
	anchor := m.Origin
	if m.adrift(given) {
		anchor[0], anchor[2] = 0, 0
	}
	if given.Position.Level != scene.Absolute {
		anchor[1] = 0
	}
	return p.Position.Sub(p.FromModel(anchor))
}

// addParts appends the parts of the imported props, once all others are placed.
func (at *site) addParts(shop *workshop) error {
	warned := map[*imported]bool{}
	for owner, given := range at.given {
		m := shop.props[given]
		if m == nil {
			continue
		}
		if m.adrift(given) && !given.Bare && !warned[m] {
			warned[m] = true
			at.warnAt(given.Position.Line, "%s lies %.0f m from its own origin, so its centre is put at this position instead", given.File, onMap(m.Origin).Len())
		}
		if len(at.props)+len(m.Parts) > scene.MaxProps {
			return at.faultAt(given.Position.Line, "with the %d instances in each %s the scene has over %d props; place fewer", len(m.Parts), given.File, scene.MaxProps)
		}
		whole := at.props[owner]
		for _, part := range m.Parts {
			// The scale is even but for its signs, and a mirror turns a rotation's axis the other way.
			signs, turn := whole.Scale.Mul(1/math.Abs(whole.Scale[0])), part.Rotation
			turn.V = times(turn.V, signs).Mul(signs[0] * signs[1] * signs[2])
			at.props = append(at.props, Prop{
				Model: m.first + part.Model, Position: whole.FromModel(part.Position), Rotation: whole.Rotation.Mul(turn),
				Scale: times(whole.Scale, part.Scale), Class: whole.Class,
			})
			at.owners = append(at.owners, owner)
		}
	}
	return nil
}

func times(a, b mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// Owners returns, for each of the last props, the prop that it is a part of. A large file is
// drawn as parts: its repeated meshes, and chunks of the rest. A part has its owner's id.
func (w *World) Owners() []int { return w.site.owners }

// wholeProps returns the props that are not parts.
func (w *World) wholeProps() []Prop { return w.Props[:len(w.Props)-len(w.site.owners)] }
