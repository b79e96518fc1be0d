package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/field"
)

// surveySide is the number of heights along each side of a survey.
const surveySide = 16

// A survey tells one terrain from another by its shape, whatever file it came in.
type survey struct {
	Size    mgl64.Vec2 `json:"size"`
	Heights []int32    `json:"heights"` // cm, row by row from the north-west; 0 in a void
}

// surveyOf takes a field whose ground no prop has levelled.
func surveyOf(f *field.Field) survey {
	lo, hi := f.Bounds()
	s := survey{Size: onMap(hi.Sub(lo)), Heights: make([]int32, surveySide*surveySide)}
	for i := range s.Heights {
		x := lo[0] + s.Size[0]*(float64(i%surveySide)+0.5)/surveySide
		z := lo[2] + s.Size[1]*(float64(i/surveySide)+0.5)/surveySide
		if f.Real(x, z) {
			s.Heights[i] = int32(math.Round(100 * f.Ground(x, z)))
		}
	}
	return s
}

// match says how a save's terrain differs from a scene's, if it does by more than rounding.
func (s survey) match(scene survey) error {
	const tolerance = 2 // cm
	if !(100*s.Size.Sub(scene.Size).Len() <= tolerance) {
		return fmt.Errorf("its own is %.1f by %.1f m, and the scene's %.1f by %.1f m", s.Size[0], s.Size[1], scene.Size[0], scene.Size[1])
	}
	worst := 0.0
	for i, h := range scene.Heights {
		worst = max(worst, math.Abs(float64(h)-float64(s.Heights[i])))
	}
	if worst > tolerance {
		return fmt.Errorf("its own has the scene's size, but heights that differ by up to %.2f m", worst/100)
	}
	return nil
}
