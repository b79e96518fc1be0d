package bodies

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// slots is how many a tube has. With one to spare, the segment that a rolling
// tube has just lost keeps its slot for the frame on which another is gained.
func slots(tube *world.Tube) int {
	return tube.Segments + 1
}

// slotOf is the index among the bodies that follows a tube's segment for all its life.
func (s *state) slotOf(tube int, serial int64) int {
	return s.firstSlots[tube] + int(serial%int64(slots(&s.world.Tubes[tube])))
}

func (s *state) addTube(tube world.Tube, label uint32) {
	s.firstSlots = append(s.firstSlots, len(s.bodies))
	for range slots(&tube) {
		s.bodies = append(s.bodies, layout.Body{Label: label})
	}
}

// packTube fills a tube's slots. A segment that lives on only one of the two
// frames has that pose on both.
func (s *state) packTube(tube int, now, before []world.Segment) {
	var length float64
	for i := range now {
		way := between(&now[i].A, &now[i].B)
		length += math.Sqrt(way.dot(way))
	}
	t, first := &s.world.Tubes[tube], s.firstSlots[tube]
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
	slot.Flags, slot.Serial = slot.Flags&^(layout.BodyAlive|layout.BodyAliveBefore)|life, uint32(now.Serial)
	for i := range now.A {
		centre := frame.Fixed((now.A[i] + now.B[i]) / 2)
		reach, reachBefore := float32((now.B[i]-now.A[i])/2), float32((before.B[i]-before.A[i])/2)
		slot.Centre[i] = centre
		slot.Shift[i] = float32((float64(centre) - float64(frame.Fixed((before.A[i]+before.B[i])/2))) * layout.PlaceUnit)
		slot.Reach[i], slot.ReachBefore[i] = reach, reachBefore
		slot.Albedo[i], slot.EndColor[i] = float32(now.ColorA[i]), float32(now.ColorB[i])
		slot.HalfSize[i] = slot.Radius - min(reach, -reach, reachBefore, -reachBefore)
	}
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
	radius, anchor, forward := s.world.Tubes[tube].Radius, &s.tree.anchor, between(&vec{}, &from.forward)
	for i := range segments {
		piece := &segments[i]
		a, b := between(&from.eye, &piece.A), between(&from.eye, &piece.B)
		depth := max(a.dot(forward), b.dot(forward))
		if depth < -radius {
			continue
		}
		drawn, drop := max(radius, depth*from.leastRadius), from.curvature*max(a.dot(a), b.dot(b))
		a, b = between(anchor, &piece.A), between(anchor, &piece.B)
		pad := drawn + padding(a.sum()+b.sum()+drop)
		leaves = append(leaves, leaf{index: int32(s.slotOf(tube, piece.Serial))})
		l := &leaves[len(leaves)-1]
		l.set(0, min(a.x, b.x), max(a.x, b.x), pad)
		l.set(1, min(a.y, b.y)-drop, max(a.y, b.y), pad)
		l.set(2, min(a.z, b.z), max(a.z, b.z), pad)
	}
	return leaves
}
