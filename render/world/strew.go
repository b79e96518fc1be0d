package world

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/parallel"
	"github.com/firn/firn/internal/scatter"
)

// cameraRoom is the width that scatter rules leave free around the scene's camera, in metres.
const cameraRoom = 6

const barren = "scatter: no free ground suits this rule; check its area, slope and elevation"

// strew carries out the scatter rules, in order.
func (l *propLayout) strew() error {
	eye := mgl64.Vec2{l.position.X, l.position.Z}
	l.taken.Add(scatter.Strip(eye, eye, cameraRoom))
	var sown [][]scatter.Spot
	var paged []pagedRule
	total := len(l.props)
	for i := range l.scene.Scatters {
		if plan := l.pagedPlan(&l.scene.Scatters[i]); plan != nil {
			sown, paged = append(sown, nil), append(paged, pagedRule{Scatter: &l.scene.Scatters[i], plan: plan})
			continue
		}
		spots, err := l.sow(&l.scene.Scatters[i], sown, scene.MaxProps-total)
		if err != nil {
			return err
		}
		sown, total = append(sown, spots), total+len(spots)
	}
	l.props = slices.Grow(l.props, total-len(l.props))
	for i, spots := range sown {
		rule, first := &l.scene.Scatters[i], len(l.props)
		variants, perUnit := l.shop.variants(rule)
		l.props = l.props[:first+len(spots)]
		parallel.Bands(len(spots), func(from, end int) {
			for n := from; n < end; n++ {
				l.props[first+n] = l.grow(rule, variants, perUnit, &spots[n])
			}
		})
	}
	return l.plant(paged, sown)
}

func (l *propLayout) sow(rule *scene.Scatter, earlier [][]scatter.Spot, room int) ([]scatter.Spot, error) {
	plan := scatter.Survey(rule, l.field, &l.taken)
	wanted := plan.Wanted()
	switch {
	case plan.Barren() && rule.Count > 0:
		return nil, l.faultAt(rule.Line, barren)
	case plan.Barren():
		l.warnAt(rule.Line, barren)
	case wanted > float64(room):
		return nil, l.faultAt(rule.Line, "scatter: this rule gives %.0f props, and a scene holds %d in all; thin it out or shrink its area", wanted, scene.MaxProps)
	case wanted == 0:
		l.warnAt(rule.Line, "scatter: this rule gives no prop; raise its density, which is per hectare")
	}
	spots := plan.Sow(earlier)
	const crowded = "scatter: only %d of %.0f props found room; lower spacing or widen the area"
	if len(spots) < rule.Count {
		return nil, l.faultAt(rule.Line, crowded, len(spots), wanted)
	} else if float64(len(spots)) < wanted {
		l.warnAt(rule.Line, crowded, len(spots), wanted)
	}
	return spots, nil
}

// grow gives the prop at a spot its model, size, yaw and lean.
func (l *propLayout) grow(rule *scene.Scatter, variants []int, perUnit float64, spot *scatter.Spot) Prop {
	var dice rand.PCG
	dice.Seed(spot.Luck, rule.Seed)
	unit := func() float64 { return float64(dice.Uint64()>>11) / (1 << 53) }
	p := Prop{Model: variants[dice.Uint64()%uint64(len(variants))], Position: spot.Position}
	model := l.models[p.Model]
	p.Class = cmp.Or(rule.Class, model.Class)

	// Where few grow, as at the tree line, they stay small.
	scale := calc.Mix(rule.Size.Lo, rule.Size.Hi, unit()*calc.Mix(0.5, 1, float64(spot.Share)))
	if rule.ByHeight {
		scale /= model.Footprint.Max[1]
	} else {
		scale *= perUnit
	}
	p.Scale = mgl64.Vec3{scale, scale, scale}
	lean := rule.Lean * unit()
	p.Rotation = about(360*unit(), up).Mul(about(lean, east)).Mul(about(360*unit(), up))

	// It sinks until no side of it is in the air.
	size := model.Footprint.Max.Sub(model.Footprint.Min)
	drop := (float64(spot.Slope) + math.Sin(mgl64.DegToRad(lean))) * max(size[0], size[2]) / 2
	p.Position[1] -= scale * min(drop, model.Bounds.Max[1]/3)
	return p
}
