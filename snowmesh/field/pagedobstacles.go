package field

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// CoarsestPagedDriftLevel is the last level on which obstacles that come in pages show.
const CoarsestPagedDriftLevel = CoarsestDriftLevel - 1

// An ObstaclePage is obstacles, indexed by place. Nil is an empty one.
type ObstaclePage struct {
	list  Obstacles
	index *index
}

// NewObstaclePage indexes a list.
func NewObstaclePage(list Obstacles) *ObstaclePage {
	if list.Len() == 0 {
		return nil
	}
	return &ObstaclePage{list, indexObstacles(list)}
}

// ObstaclePages is obstacles that are too many to list. They come in squares of a lattice, and each
// belongs to one square.
type ObstaclePages struct {
	Origin mgl64.Vec2 // of the first square
	Side   float64
	Pages  [2]int
	// Reach bounds how far beyond its square an obstacle shapes the snow, in metres.
	Reach float64
	// MostInTile bounds how many reach into one tile of CoarsestPagedDriftLevel.
	MostInTile int
	// Page may wait for a page to be made.
	Page func(x, z int) *ObstaclePage
}

// Reach returns how far from its centre the obstacle shapes the snow at most.
func (o *Obstacle) Reach() float64 { return min(o.reach(), mostObstacleReach) }

// WithObstaclePages returns the same field with such obstacles too, in place of any that it had in pages.
func (f *Field) WithObstaclePages(pages []ObstaclePages) *Field {
	other := *f
	other.obstaclePages = pages
	return &other
}

// PagedDrifts returns how far beyond their squares the obstacles in pages reach, and how many of
// them may reach into one tile.
func (f *Field) PagedDrifts() (reach float64, most int) {
	for i := range f.obstaclePages {
		reach, most = max(reach, f.obstaclePages[i].Reach), most+f.obstaclePages[i].MostInTile
	}
	return reach, most
}

// near calls visit for each obstacle that may reach into a box.
func (p *ObstaclePages) near(level int, lo, hi mgl64.Vec2, visit func(Obstacle)) {
	square := func(axis int, at float64) int {
		return int(mgl64.Clamp(math.Floor((at-p.Origin[axis])/p.Side), -1, float64(p.Pages[axis])))
	}
	for z := max(square(1, lo[1]-p.Reach), 0); z <= min(square(1, hi[1]+p.Reach), p.Pages[1]-1); z++ {
		for x := max(square(0, lo[0]-p.Reach), 0); x <= min(square(0, hi[0]+p.Reach), p.Pages[0]-1); x++ {
			if page := p.Page(x, z); page != nil {
				page.index.eachOn(level, lo, hi, func(i int) { visit(page.list.At(i)) })
			}
		}
	}
}
