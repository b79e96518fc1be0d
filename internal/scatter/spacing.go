package scatter

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"
)

// spacer keeps points a distance apart. It hashes cells of twice that distance, so that a point's
// neighbours lie in four of them.
type spacer struct {
	spacing float64
	heads   []int32 // by bucket: 1 + the index of its last point, or 0
	points  []spaced
}

type spaced struct {
	at   mgl64.Vec2
	next int32 // as in heads
}

func newSpacer(spacing float64, expected int) *spacer {
	return &spacer{spacing, make([]int32, 2<<bits.Len(uint(expected))), make([]spaced, 0, expected)}
}

func (s *spacer) cell(v float64) int { return int(math.Floor(v / (2 * s.spacing))) }

// bucket keeps the cells of a row together in memory.
func (s *spacer) bucket(x, z int) *int32 { return &s.heads[(x+z*40503)&(len(s.heads)-1)] }

func (s *spacer) add(p mgl64.Vec2) {
	head := s.bucket(s.cell(p[0]), s.cell(p[1]))
	s.points = append(s.points, spaced{p, *head})
	*head = int32(len(s.points))
}

// admit adds p, unless a point is too near.
func (s *spacer) admit(p mgl64.Vec2) bool {
	if s.spacing == 0 {
		return true
	}
	free := s.free(p)
	if free {
		s.add(p)
	}
	return free
}

func (s *spacer) free(p mgl64.Vec2) bool {
	x, z := s.cell(p[0]-s.spacing), s.cell(p[1]-s.spacing)
	for corner := range 4 {
		for i := *s.bucket(x+corner&1, z+corner>>1); i > 0; i = s.points[i-1].next {
			if s.points[i-1].at.Sub(p).LenSqr() < s.spacing*s.spacing {
				return false
			}
		}
	}
	return true
}
