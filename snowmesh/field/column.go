package field

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/edit"
)

// A Column is all that decides a field's surface at one point, but for the time. Finding
// it is most of the cost of [Field.Surface], so it is worth keeping for a point that is asked often.
type Column struct {
	at     mgl64.Vec2
	level  int
	ground float64
	lie    lie
}

// Column returns the column at a point, without the shapes that are too fine for a level.
func (f *Field) Column(level int, x, z float64) Column {
	return Column{mgl64.Vec2{x, z}, level, f.Ground(x, z), f.lieAt(level, x, z)}
}

// Ground is [Field.Ground] at the column.
func (c *Column) Ground() float64 { return c.ground }

// SampleColumn is [Field.Sample] at a column of this field, without prints and tracks.
func (f *Field) SampleColumn(c *Column, seconds float64) (depth, packed float64) {
	q := edit.Query{At: c.at, Level: c.level, Seconds: seconds, Fall: f.snow.Fall, NoPrints: true}
	return f.edits.Sample(q, c.lie.depth(f.snow.Amount(seconds)))
}

// lie is how snow lies at a point, however much of it there is.
type lie struct {
	cover        float64
	kept         float64 // the share that roofs and boughs let through
	lift, relief float64 // m, given snow enough
}

func (f *Field) lieAt(level int, x, z float64) lie {
	l := lie{cover: max(0, f.coverAt(x, z)), kept: 1}
	if l.cover > 0 && f.HasObstacles() {
		l.kept, l.lift = f.shaped(level, x, z)
	}
	if l.cover > 0 && f.snow.Relief != 0 {
		// Drifts and sheltered snow are smooth.
		l.relief = f.snow.Relief * (l.kept / (1 + smoothing*l.lift*l.lift)) * f.reliefAt(level, x, z)
	}
	return l
}

// depth is that of the snow, when an amount lies on open ground.
func (l lie) depth(amount float64) float64 {
	lying := amount * l.cover
	lying = l.kept * (lying + l.lift*lying/hypot(lying, driftSupply))
	return max(0, lying+l.relief*min(1, lying/ReliefDepth))
}
