package bodies

import (
	"math"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// Emitters lists every body and every tube's slot that can glow, in order.
func (b *Bodies) Emitters() []frame.Emitter {
	return b.state.emitters()
}

func (s *state) emitters() []frame.Emitter {
	var list []frame.Emitter
	for i, body := range s.world.Bodies(0, nil) {
		if body.Luminance > 0 {
			list = append(list, s.bodyEmitter(i, body))
		}
	}
	for i, tube := range s.world.Tubes {
		if tube.Luminance > 0 {
			list = s.tubeEmitters(i, list)
		}
	}
	return list
}

func (s *state) bodyEmitter(index int, body world.Body) frame.Emitter {
	shape := &s.shapes[index]
	hull := block(vec{}, shape.halfSize(body).Mul(2), vec{})
	box := hull.bounds(affine{body.Rotation.Mat4().Mat3(), body.Position})
	e := frame.Emitter{Kind: frame.EmitterBody, Index: index, Min: box.Min, Max: box.Max, Bounded: !body.Moving}
	for i := range shape.parts {
		part := &shape.parts[i]
		e.Intensity = e.Intensity.Add(part.colour.Mul(body.Luminance * part.area(shape.fit.after(part.place)) / 4))
	}
	return e
}

func (s *state) tubeEmitters(index int, list []frame.Emitter) []frame.Emitter {
	tube := s.world.Tubes[index]
	// A trail rises and sinks with the snow.
	bounded := !tube.Rolling || s.world.Field.Snow().Fall == 0
	add := func(slot int, colour vec, length float64, box mesh.Box) {
		list = append(list, frame.Emitter{
			Kind: frame.EmitterSegment, Index: slot, Min: box.Min, Max: box.Max, Bounded: bounded,
			Intensity: colour.Mul(tube.Luminance * 2 * math.Pi * tube.Radius * length / 4),
		})
	}
	if tube.Rolling {
		for i := range slots(&tube) {
			add(s.firstSlots[index]+i, tube.Color, tube.Step, mesh.Box{Min: tube.Lo, Max: tube.Hi})
		}
		return list
	}
	for _, segment := range s.world.Segments(index, 0, nil) {
		// It may start at one end of its swing.
		reach := vec{1, 1, 1}.Mul(tube.Radius + 2*tube.Sway)
		box := mesh.Box{Min: segment.A.Sub(reach), Max: segment.A.Add(reach)}.Union(mesh.Box{Min: segment.B.Sub(reach), Max: segment.B.Add(reach)})
		add(s.slotOf(index, segment.Serial), segment.ColorA.Add(segment.ColorB).Mul(0.5), segment.B.Sub(segment.A).Len(), box)
	}
	return list
}
