package export

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/parallel"
)

const (
	usualVertices = 1 << 19 // the most when the spacing is left to us: 29 MB
	maxVertices   = 1 << 22

	// anchorStep is the grid, in metres, of the point that positions are counted
	// from. That keeps them small enough for float32, and near the origin it is 0.
	anchorStep = 1024

	// coveredDepth is how much snow hides the ground, in metres.
	coveredDepth = 0.05
)

// Albedos, in linear RGB.
var snowColour, rockColour = mgl32.Vec3{0.9, 0.92, 0.95}, mgl32.Vec3{0.16, 0.15, 0.14}

// A sheet is a grid of vertices, row by row from the north-west.
type sheet struct {
	columns, rows int
	anchor        mgl64.Vec3
	positions     []mgl32.Vec3 // from the anchor
	normals       []mgl32.Vec3
	colours       [][4]uint8
	depths        []float32
}

// gridOf returns how many vertices cover an area at no more than a spacing.
func gridOf(area Area, spacing float64) (columns, rows float64) {
	const rounding = 1e-6
	size := area.size()
	return max(1, math.Ceil(size[0]/spacing-rounding)) + 1, max(1, math.Ceil(size[1]/spacing-rounding)) + 1
}

func surface(ctx context.Context, job Job) ([]byte, error) {
	columns, rows := gridOf(job.Area, max(job.Spacing, MinSpacing))
	for spacing := 2 * MinSpacing; job.Spacing == 0 && columns*rows > usualVertices; spacing *= 2 {
		columns, rows = gridOf(job.Area, spacing)
	}
	if columns*rows > maxVertices {
		return nil, usage("the surface would have %.0f × %.0f vertices, over the limit of %d; give a smaller --area or a wider --spacing",
			columns, rows, maxVertices)
	}
	s := sampleSheet(ctx, job, int(columns), int(rows))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return s.encode()
}

func sampleSheet(ctx context.Context, job Job, columns, rows int) *sheet {
	count, lo, size := columns*rows, job.Area.Lo, job.Area.size()
	s := &sheet{
		columns: columns, rows: rows,
		positions: make([]mgl32.Vec3, count), normals: make([]mgl32.Vec3, count), colours: make([][4]uint8, count), depths: make([]float32, count),
	}
	anchor := func(axis int) float64 { return anchorStep * math.Trunc((lo[axis]+size[axis]/2)/anchorStep) }
	s.anchor = mgl64.Vec3{anchor(0), 0, anchor(1)}
	dx, dz := size[0]/float64(columns-1), size[1]/float64(rows-1)

	// A rim of one sample gives the edges the same normals as those of the next area.
	stride := columns + 2
	heights := make([]float64, stride*(rows+2))
	parallel.Rows(rows+2, func(j int) {
		if ctx.Err() != nil {
			return
		}
		for i := range stride {
			x, z := lo[0]+float64(i-1)*dx, lo[1]+float64(j-1)*dz
			depth := job.Field.Depth(x, z, job.Seconds)
			y := job.Field.Ground(x, z) + depth
			if heights[j*stride+i] = y; i >= 1 && i <= columns && j >= 1 && j <= rows {
				n := (j-1)*columns + i - 1
				s.positions[n] = mgl32.Vec3{float32(x - s.anchor.X()), float32(y), float32(z - s.anchor.Z())}
				s.depths[n], s.colours[n] = float32(depth), colourOf(depth)
			}
		}
	})
	for n := range s.normals {
		at := (n/columns+1)*stride + n%columns + 1
		normal := mgl64.Vec3{(heights[at-1] - heights[at+1]) / dx, 2, (heights[at-stride] - heights[at+stride]) / dz}.Normalize()
		s.normals[n] = mgl32.Vec3{float32(normal[0]), float32(normal[1]), float32(normal[2])}
	}
	return s
}

func colourOf(depth float64) [4]uint8 {
	c := rockColour.Add(snowColour.Sub(rockColour).Mul(float32(min(1, depth/coveredDepth)))).Mul(255)
	return [4]uint8{uint8(c[0] + 0.5), uint8(c[1] + 0.5), uint8(c[2] + 0.5), 255}
}

// indices lists two triangles for each cell, anticlockwise from above.
func (s *sheet) indices() []uint32 {
	list := make([]uint32, 0, 6*(s.columns-1)*(s.rows-1))
	for j := range s.rows - 1 {
		for i := range s.columns - 1 {
			north, south := uint32(j*s.columns+i), uint32((j+1)*s.columns+i)
			list = append(list, north, south, south+1, north, south+1, north+1)
		}
	}
	return list
}
