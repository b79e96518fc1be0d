package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/snowmesh/field"
)

// mostGap is how far above the ground a prop may start and still shape the snow, in metres.
const mostGap = 0.3

// highestRoof is the same for a model from a file, which may be a roof alone.
const highestRoof = 12

var forms = [...]field.Form{
	mesh.Roofed: field.Building, mesh.Round: field.Boulder, mesh.Slatted: field.Fence, mesh.Crown: field.Tree,
}

// obstacles is the props that stand still, as the snow meets them. The first mass of each
// scattered prop is worked out when it is asked for, so a forest takes no memory.
type obstacles struct {
	models    []*mesh.Model
	listed    []field.Obstacle
	scattered []Prop
}

func (at *site) obstacles() *obstacles {
	o := &obstacles{models: at.models, scattered: at.props[len(at.given):]}
	for i := range at.given {
		p := &at.props[i]
		model, above := at.models[p.Model], p.Position[1]-at.field.Ground(p.Position[0], p.Position[2])
		gap := mostGap
		if model.Cover != nil {
			gap = highestRoof
		}
		if p.Moving || above+model.Footprint.Min[1]*p.Scale[1] > gap {
			continue
		}
		for _, mass := range model.Masses {
			if obstacle := p.obstacle(&mass); obstacle.Height+above > 0 {
				obstacle.Height += above
				o.listed = append(o.listed, obstacle)
			}
		}
	}
	o.listFurtherMasses()
	return o
}

// listFurtherMasses lists all but the first mass of each scattered prop.
func (o *obstacles) listFurtherMasses() {
	for i := range o.scattered {
		p := &o.scattered[i]
		for masses, n := o.models[p.Model].Masses, 1; n < len(masses); n++ {
			o.listed = append(o.listed, p.obstacle(&masses[n]))
		}
	}
}

func (o *obstacles) Len() int { return len(o.listed) + len(o.scattered) }

func (o *obstacles) At(i int) field.Obstacle {
	if i < len(o.listed) {
		return o.listed[i]
	}
	p := &o.scattered[i-len(o.listed)]
	if masses := o.models[p.Model].Masses; len(masses) > 0 {
		return p.obstacle(&masses[0])
	}
	return field.Obstacle{}
}

func (p *Prop) obstacle(m *mesh.Mass) field.Obstacle {
	wide, deep := math.Abs(p.Scale[0]), math.Abs(p.Scale[2])
	o := field.Obstacle{
		Form: forms[m.Form], Centre: onMap(p.Position), Axis: mgl64.Vec2{1, 0},
		Half: mgl64.Vec2{m.Half[0] * wide, m.Half[1] * deep}, Eaves: m.Eaves * min(wide, deep), Height: m.Height * p.Scale[1],
	}
	if m.Centre != (mgl64.Vec2{}) {
		o.Centre = onMap(p.FromModel(mgl64.Vec3{m.Centre[0], 0, m.Centre[1]}))
	}
	if m.Form == mesh.Crown {
		o.Half[0] = (o.Half[0] + o.Half[1]) / 2
	} else if m.Turn != 0 {
		sin, cos := math.Sincos(m.Turn)
		along, across := times(mgl64.Vec3{cos, 0, sin}, p.Scale), times(mgl64.Vec3{-sin, 0, cos}, p.Scale)
		o.Axis, o.Half = onMap(p.Rotation.Rotate(along)).Normalize(), mgl64.Vec2{m.Half[0] * along.Len(), m.Half[1] * across.Len()}
	} else if axis := onMap(p.Rotation.Rotate(east)); axis.Len() > 0 {
		o.Axis = axis.Normalize()
	}
	return o
}
