package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

const (
	// stepLevel has cells of stepCell metres, and so none of the ripples that a boot would flatten.
	stepLevel, stepCell = 4, 0.5
	// stepBits sizes the table: room for the corners under every member that can be present.
	stepBits = 11
)

// steps remembers the snow at the vertices that members stood between last. It changes no result.
type steps struct {
	field *field.Field
	table []step // by a hash of the vertex
}

type step struct {
	vertex   [2]int64
	column   field.Column
	edits    *edit.Store // nil in an empty place
	revision uint64
	seconds  float64
	footing  float64
}

// footing is the height of the snow without the ripples and prints that a boot would flatten.
func (s *State) footing(p mgl64.Vec2, seconds float64) float64 {
	x, z := math.Floor(p[0]/stepCell), math.Floor(p[1]/stepCell)
	row := func(z float64) float64 {
		return calc.Mix(s.footingAt(x, z, seconds), s.footingAt(x+1, z, seconds), p[0]/stepCell-x)
	}
	return calc.Mix(row(z), row(z+1), p[1]/stepCell-z)
}

func (s *State) footingAt(x, z, seconds float64) float64 {
	f, vertex := s.Field(), [2]int64{int64(x), int64(z)}
	if s.steps.field != s.world.Field {
		s.steps = steps{s.world.Field, make([]step, 1<<stepBits)}
	}
	// Rows lie a prime apart, so that neighbours never share a place.
	at := &s.steps.table[(vertex[0]+vertex[1]*797)&(1<<stepBits-1)]
	switch {
	case at.edits == nil || at.vertex != vertex:
		at.vertex, at.column = vertex, f.Column(stepLevel, x*stepCell, z*stepCell)
	case at.edits == s.edits && at.revision == s.edits.Revision() && (at.seconds == seconds || f.Snow().Fall == 0):
		return at.footing
	}
	under := underfootIn(f, &at.column, seconds)
	at.edits, at.revision, at.seconds, at.footing = s.edits, s.edits.Revision(), seconds, under.surface-under.sinking
	return at.footing
}
