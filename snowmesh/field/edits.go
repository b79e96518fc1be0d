package field

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/edit"
)

// WithEdits returns the same field with the marks of a store in its snow, in place of any that it
// had. It follows the store's changes, and may be used whenever the store may be read.
func (f *Field) WithEdits(edits *edit.Store) *Field {
	other := *f
	other.edits = edits
	return &other
}

// Edits returns the store whose marks the field shows, or nil.
func (f *Field) Edits() *edit.Store { return f.edits }

// Fresh returns the snow as it lies before any edit.
func (f *Field) Fresh() edit.Snow {
	return edit.Snow{Depth: func(x, z, seconds float64) float64 { return f.freshOn(0, x, z, seconds) }, Fall: f.snow.Fall}
}

// DepthOn is Depth without the shapes that are too fine for a level, whose cells are 2^level/32 m.
func (f *Field) DepthOn(level int, x, z, seconds float64) float64 {
	depth, _ := f.Sample(edit.Query{At: mgl64.Vec2{x, z}, Level: level, Seconds: seconds})
	return depth
}

// Footing is Surface without prints and tracks, so that a traveller does not stumble over its own.
func (f *Field) Footing(x, z, seconds float64) float64 {
	depth, _ := f.Sample(edit.Query{At: mgl64.Vec2{x, z}, Seconds: seconds, NoPrints: true})
	return f.Ground(x, z) + depth
}

// Sample returns the depth of the snow, and how packed it is, from 0 for powder to 1. It sets the query's Fall.
func (f *Field) Sample(q edit.Query) (depth, packed float64) {
	q.Fall = f.snow.Fall
	return f.edits.Sample(q, f.freshOn(q.Level, q.At[0], q.At[1], q.Seconds))
}
