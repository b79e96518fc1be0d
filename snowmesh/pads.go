package snowmesh

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/field"
)

// Some changes to the height function are too small for the ground's samples. Each job lists
// those that reach its tile, so a tile costs what lies on it, whatever the field holds.

const (
	padBytes = int(unsafe.Sizeof(layout.Pad{}))
	// coarsestPadLevel has tiles that fit field.PadNeighbourhood, so none lists more than
	// field.MaxPadsNearby pads.
	coarsestPadLevel = 8
	// apronCells is the width of a tile with its apron.
	apronCells = layout.TileCells + 2
)

// shows reports whether a level is fine enough for a pad. It asks nothing of the tile, or two
// tiles could differ at their border.
func shows(level int, p *field.Pad) bool {
	return level <= coarsestPadLevel && cellSize(level) <= min(p.Half[0], p.Half[1])+p.Blend
}

// mostListed bounds the length of all the lists of one frame, which builds at most tiles.
func mostListed(pads []field.Pad, tiles int) int {
	total := 0
	for i := range pads {
		for level := 0; shows(level, &pads[i]); level++ {
			across := pads[i].Reach().Mul(2 / cellSize(level))
			total += (int((across[0]+apronCells)/layout.TileCells) + 1) * (int((across[1]+apronCells)/layout.TileCells) + 1)
		}
	}
	return min(total, tiles*min(len(pads), field.MaxPadsNearby))
}

// padLists keeps a field's pads on the GPU, and the lists of one frame's jobs.
type padLists struct {
	field        *field.Field
	pads, lists  *gpu.Buffer
	uploaded     bool
	staged, near []int32
}

func newPadLists(s *gpu.Scope, f *field.Field, tiles int) *padLists {
	listed := mostListed(f.Pads(), tiles)
	return &padLists{
		field: f, staged: make([]int32, 0, listed),
		pads: s.Buffer("pads", max(1, len(f.Pads()))*padBytes), lists: s.Buffer("pad lists", 4*max(1, listed)),
	}
}

// list gives a job the pads that reach its tile or its apron.
func (l *padLists) list(t *layout.TileJob) {
	level, pads := int(t.Level), l.field.Pads()
	t.FirstPad = int32(len(l.staged))
	if level <= coarsestPadLevel {
		lo := mgl64.Vec2{float64(t.First[0] - 1), float64(t.First[1] - 1)}
		hi := lo.Add(mgl64.Vec2{apronCells, apronCells})
		l.near = l.field.PadsIn(lo.Mul(cellSize(level)), hi.Mul(cellSize(level)), l.near)
		for _, i := range l.near {
			if shows(level, &pads[i]) {
				l.staged = append(l.staged, i)
			}
		}
	}
	t.Pads = int32(len(l.staged)) - t.FirstPad
}

// upload sends the lists made since the last call.
func (l *padLists) upload(f *gpu.Frame) {
	if len(l.staged) == 0 {
		return
	}
	if !l.uploaded {
		packed := make([]layout.Pad, len(l.field.Pads()))
		for i, p := range l.field.Pads() {
			packed[i] = packPad(p)
		}
		f.Upload(l.pads, 0, gpu.SliceBytes(packed))
		l.uploaded = true
	}
	f.Upload(l.lists, 0, gpu.SliceBytes(l.staged))
	l.staged = l.staged[:0]
}

func packPad(p field.Pad) layout.Pad {
	narrow := func(v mgl64.Vec2) mgl32.Vec2 { return mgl32.Vec2{float32(v[0]), float32(v[1])} }
	vertex := mgl64.Vec2{math.Floor(p.Centre[0] / layout.FinestCell), math.Floor(p.Centre[1] / layout.FinestCell)}
	return layout.Pad{
		Vertex: layout.IVec2{int32(vertex[0]), int32(vertex[1])}, Rest: narrow(p.Centre.Sub(vertex.Mul(layout.FinestCell))),
		Axis: narrow(p.Axis), HalfSize: narrow(p.Half), Blend: float32(p.Blend), Height: int32(math.Round(p.Height / layout.HeightUnit)),
	}
}
