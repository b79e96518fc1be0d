package bodies

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// slots is how many a tube has. With one to spare, the segment that a rolling
// tube has just lost keeps its slot for the frame on which another is gained.
func slots(tube world.Tube) int {
	return tube.Segments + 1
}

// slotOf is the index among the bodies that follows a tube's segment for all its life.
func (s *state) slotOf(tube int, serial int64) int {
	n := int64(slots(s.world.Tubes[tube]))
	return s.firstSlots[tube] + int((serial%n+n)%n)
}

func (s *state) addTube(tube world.Tube, label uint32) {
	s.firstSlots = append(s.firstSlots, len(s.bodies))
	for range slots(tube) {
		s.bodies = append(s.bodies, layout.Body{Label: label})
	}
}

// packTube fills a tube's slots. A segment that lives on only one of the two
// frames has that pose on both.
func (s *state) packTube(tube int, now, before []world.Segment) {
	var length float64
	for i := range now {
		length += now[i].B.Sub(now[i].A).Len()
	}
	t, first := s.world.Tubes[tube], s.firstSlots[tube]
	// An empty slot keeps nothing of earlier frames.
	empty := layout.Body{
		Flags: layout.BodySegment | layout.BodyMoves*frame.Flag(t.Moving), Label: s.bodies[first].Label,
		Rotation: mgl32.Vec4{3: 1}, RotationBefore: mgl32.Vec4{3: 1},
		Radius: float32(t.Radius), Luminance: float32(t.Luminance), TubeLength: float32(length),
	}
	for i := range slots(t) {
		s.bodies[first+i] = empty
	}
	for i := range before {
		if find(now, before[i].Serial) == nil {
			s.packSegment(tube, &before[i], &before[i], layout.BodyAliveBefore)
		}
	}
	for i := range now {
		if was := find(before, now[i].Serial); was != nil {
			s.packSegment(tube, &now[i], was, layout.BodyAlive|layout.BodyAliveBefore)
		} else {
			s.packSegment(tube, &now[i], &now[i], layout.BodyAlive)
		}
	}
}

// find returns the segment with a serial, or nil.
func find(segments []world.Segment, serial int64) *world.Segment {
	if len(segments) == 0 || serial < segments[0].Serial || serial-segments[0].Serial >= int64(len(segments)) {
		return nil
	}
	return &segments[serial-segments[0].Serial]
}

func (s *state) packSegment(tube int, now, before *world.Segment, life uint32) {
	slot := &s.bodies[s.slotOf(tube, now.Serial)]
	centre := now.A.Add(now.B).Mul(0.5)
	slot.Flags = slot.Flags&^(layout.BodyAlive|layout.BodyAliveBefore) | life
	slot.Serial, slot.Centre = uint32(now.Serial), frame.Place(centre)
	slot.Shift = frame.Narrow(frame.Placed(slot.Centre).Sub(frame.Placed(frame.Place(before.A.Add(before.B).Mul(0.5)))))
	slot.Reach, slot.ReachBefore = frame.Narrow(now.B.Sub(centre)), frame.Narrow(before.B.Sub(before.A).Mul(0.5))
	slot.Albedo, slot.EndColor = frame.Narrow(now.ColorA), frame.Narrow(now.ColorB)
	for i, x := range slot.Reach {
		slot.HalfSize[i] = max(mgl32.Abs(x), mgl32.Abs(slot.ReachBefore[i])) + slot.Radius
	}
}

// around is the box of a segment with a radius.
func around(s *world.Segment, radius float64) (b mesh.Box) {
	for i := range s.A {
		b.Min[i], b.Max[i] = min(s.A[i], s.B[i])-radius, max(s.A[i], s.B[i])+radius
	}
	return b
}

// A sight is what decides how a segment is drawn.
type sight struct {
	eye, forward vec
	leastRadius  float64 // per metre along the view axis
	curvature    float64 // drop per square metre of horizontal distance
}

func sightOf(v *frame.View) sight {
	_, tanY := v.Tangents(v.Camera)
	s := sight{eye: v.Camera.Position, forward: v.Camera.Forward, leastRadius: layout.LeastTubeWidth * tanY / float64(v.Size.Y)}
	if v.EarthRadius > 0 {
		s.curvature = 1 / (2 * v.EarthRadius)
	}
	return s
}

// tubeLeaves appends a leaf around each segment in front of the eye, as wide and as low as it is drawn.
func (s *state) tubeLeaves(tube int, segments []world.Segment, from *sight, leaves []leaf) []leaf {
	radius := s.world.Tubes[tube].Radius
	for i := range segments {
		a, b := segments[i].A.Sub(from.eye), segments[i].B.Sub(from.eye)
		depth := max(a.Dot(from.forward), b.Dot(from.forward))
		if depth < -radius {
			continue
		}
		box := around(&segments[i], max(radius, depth*from.leastRadius))
		box.Min[1] -= from.curvature * max(a.LenSqr(), b.LenSqr())
		leaves = append(leaves, leaf{box, int32(s.slotOf(tube, segments[i].Serial))})
	}
	return leaves
}
