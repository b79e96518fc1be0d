// Package gltf reads glTF 2.0 models, as .gltf or .glb, into meshes, materials and lights.
package gltf

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
)

// Model is the default scene of a file, in the file's own units and at rest.
type Model struct {
	Materials  []mesh.Material
	Meshes     []mesh.Mesh
	Placements []Placement
	Lights     []Light

	Triangles int // as drawn, with every placement counted
	Bounds    mesh.Box
	Textures  int
	Files     []string // that were read, the model's own first
	Warnings  []string // each starts with the file's name
}

// Placement puts one of a model's meshes in its scene. A Transform that mirrors turns the mesh's
// winding over, and not its front.
type Placement struct {
	Mesh      int
	Transform mgl64.Mat4
}

// Light is a point or a spot at Place, which has more precision than a mesh's light.
type Light struct {
	mesh.Light
	Place mgl64.Vec3
}

// IsFile reports whether a name ends as a glTF model's does.
func IsFile(name string) bool {
	ending := strings.ToLower(filepath.Ext(name))
	return ending == ".gltf" || ending == ".glb"
}

// Read reads a model and the files that it refers to. Errors start with its name.
func Read(name string) (*Model, error) { return read(name, readRegular) }

// A reader holds what is known of one file so far.
type reader struct {
	document
	name   string
	open   opener
	model  Model
	binary []byte // the second chunk of a .glb

	buffers, views [][]byte // those that have been read
	allowance      allowance
	looks          map[ref]look
	wanted         []wantedTexture
	numbers        []uint32 // zeros between primitives; see renumber
}

func read(name string, open opener) (*Model, error) {
	r := &reader{name: name, open: open, looks: map[ref]look{}}
	for _, step := range []func() error{r.readDocument, r.checkExtensions, r.checkURIs, r.readScene, r.readTextures} {
		if err := step(); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return new(r.model), nil
}

func (r *reader) warn(format string, args ...any) {
	const mostWarnings = 20
	text := r.name + ": " + fmt.Sprintf(format, args...)
	if len(r.model.Warnings) < mostWarnings && !slices.Contains(r.model.Warnings, text) {
		r.model.Warnings = append(r.model.Warnings, text)
	}
}

// damaged is the error for a file that breaks the specification.
func damaged(format string, args ...any) error {
	return fmt.Errorf("%s; the file is damaged, so export or download it again", fmt.Sprintf(format, args...))
}

// Scale returns the factor that makes a model a plausible size in metres, which is 1 for most.
// Game assets are often about one unit tall, and CAD models in centimetres or millimetres.
func (m *Model) Scale() float64 {
	const (
		least, enlarged = 3, 6 // m, along the longest side
		tallest         = 200  // m, of anything that is not a landscape
		tallestHouse    = 40
		steepest        = 0.4 // height over width of a landscape
		widest          = 20000
	)
	size := m.Bounds.Max.Sub(m.Bounds.Min)
	longest, scale := max(size[0], size[1], size[2]), 1.0
	switch {
	case longest == 0:
	case longest < least:
		scale = enlarged / longest
	case size[1] > tallest && size[1] > steepest*max(size[0], size[2]):
		for scale = 0.01; size[1]*scale > tallestHouse; {
			scale /= 10
		}
	}
	for longest*scale > widest {
		scale /= 10
	}
	return scale
}
