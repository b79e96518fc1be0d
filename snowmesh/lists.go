package snowmesh

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/shaders/layout"
	"github.com/firn/firn/snowmesh/edit"
	"github.com/firn/firn/snowmesh/field"
)

// Pads, drifts and marks are too small for the ground's samples. Each job carries copies of those
// that reach its tile, so a tile costs what lies on it, whatever the field holds. The lists have a
// fixed room, and jobs that overfill it are built in several batches.

const (
	// coarsestPadLevel has tiles that fit field.PadNeighbourhood, so none lists more than
	// field.MaxPadsNearby pads.
	coarsestPadLevel = 8
	// apronCells is the width of a tile with its apron.
	apronCells = layout.TileCells + 2
	// maxMarksInTile is more than the prints that a tile of level 2 can have.
	maxMarksInTile = 12288
)

type record interface {
	layout.Pad | layout.Drift | layout.Mark
}

// A list holds the records of one batch of jobs.
type list[T record] struct {
	buffer *gpu.Buffer
	staged []T
	room   int
}

func newList[T record](s *gpu.Scope, name string, room int) list[T] {
	var one T
	// The job that overfills a batch is staged too, before it is moved to the next.
	return list[T]{s.Buffer(name, room*int(unsafe.Sizeof(one))), make([]T, 0, 2*room), room}
}

func (l *list[T]) overfull() bool { return len(l.staged) > l.room }

// send uploads the first n records, and moves the rest to the front.
func (l *list[T]) send(f *gpu.Frame, n int32) {
	if n > 0 {
		f.Upload(l.buffer, 0, gpu.SliceBytes(l.staged[:n]))
		l.staged = l.staged[:copy(l.staged, l.staged[n:])]
	}
}

// lists gives jobs a field's pads and drifts, and a store's marks.
type lists struct {
	field  *field.Field
	pads   list[layout.Pad]
	drifts list[layout.Drift]
	near   []int32

	edits *edit.Store
	marks list[layout.Mark]
	found []edit.Mark
}

// listRooms are each enough for any one tile.
func listRooms(f *field.Field) (pads, drifts int) {
	pads, drifts = 1, 1
	if len(f.Pads()) > 0 {
		pads = 4 * field.MaxPadsNearby
	}
	if f.HasObstacles() {
		_, paged := f.PagedDrifts()
		drifts = field.MaxDriftsInTile + paged
	}
	return pads, drifts
}

func listedBytes(f *field.Field) int {
	pads, drifts := listRooms(f)
	return pads*int(unsafe.Sizeof(layout.Pad{})) + drifts*int(unsafe.Sizeof(layout.Drift{})) + maxMarksInTile*int(unsafe.Sizeof(layout.Mark{}))
}

func newLists(s *gpu.Scope, f *field.Field) *lists {
	pads, drifts := listRooms(f)
	return &lists{
		field: f, near: make([]int32, 0, pads),
		pads: newList[layout.Pad](s, "pads", pads), drifts: newList[layout.Drift](s, "drifts", drifts),
		edits: f.Edits(), marks: newList[layout.Mark](s, "marks", maxMarksInTile),
	}
}

// apronOf returns the box of a tile that starts at a world vertex, with its apron.
func apronOf(level, x, z int) (lo, hi mgl64.Vec2) {
	cell := cellSize(level)
	lo = mgl64.Vec2{float64(x - 1), float64(z - 1)}.Mul(cell)
	return lo, lo.Add(mgl64.Vec2{apronCells * cell, apronCells * cell})
}

// add gives a job all that reaches its tile or its apron. It reports whether the batch has room for it.
func (l *lists) add(t *layout.TileJob) bool {
	level, cell := int(t.Level), cellSize(int(t.Level))
	lo, hi := apronOf(level, int(t.First[0]), int(t.First[1]))
	t.FirstPad, t.FirstDrift = int32(len(l.pads.staged)), int32(len(l.drifts.staged))
	if level <= coarsestPadLevel {
		l.near = l.field.PadsIn(lo, hi, l.near)
		for _, i := range l.near {
			// Whether it shows asks nothing of the tile, or two tiles could differ at their border.
			if p := &l.field.Pads()[i]; cell <= min(p.Half[0], p.Half[1])+p.Blend {
				l.pads.staged = append(l.pads.staged, packPad(p))
			}
		}
	}
	l.field.DriftsIn(level, lo, hi, func(d field.Drift) { l.drifts.staged = append(l.drifts.staged, packDrift(&d)) })
	t.Pads, t.Drifts = int32(len(l.pads.staged))-t.FirstPad, int32(len(l.drifts.staged))-t.FirstDrift

	l.found = thinned(l.edits.Marks(level, lo, hi, l.found), l.marks.room)
	t.FirstMark, t.Marks = int32(len(l.marks.staged)), int32(len(l.found))
	for i := range l.found {
		l.marks.staged = append(l.marks.staged, packMark(&l.found[i], l.field.Snow()))
	}
	return !l.pads.overfull() && !l.drifts.overfull() && !l.marks.overfull()
}

// thinned cuts a tile's marks down to its room. The oldest prints go first, and then the oldest edits.
func thinned(marks []edit.Mark, room int) []edit.Mark {
	excess := len(marks) - room
	if excess <= 0 {
		return marks
	}
	slices.SortStableFunc(marks, func(a, b edit.Mark) int { return cmp.Compare(a.Time, b.Time) })
	marks = slices.DeleteFunc(marks, func(m edit.Mark) bool {
		if m.Serial != 0 || excess == 0 {
			return false
		}
		excess--
		return true
	})
	return slices.Delete(marks, 0, excess)
}

// send uploads the records of a batch, up to those of its last job.
func (l *lists) send(f *gpu.Frame, last *layout.TileJob) {
	l.pads.send(f, last.FirstPad+last.Pads)
	l.drifts.send(f, last.FirstDrift+last.Drifts)
	l.marks.send(f, last.FirstMark+last.Marks)
}

// finest returns a point in finest cells, rounded.
func finest(p mgl64.Vec2, round func(float64) float64) layout.IVec2 {
	return layout.IVec2{int32(round(p[0] / layout.FinestCell)), int32(round(p[1] / layout.FinestCell))}
}

func packPlot(centre, axis, half mgl64.Vec2) layout.Plot {
	narrow := func(v mgl64.Vec2) mgl32.Vec2 { return mgl32.Vec2{float32(v[0]), float32(v[1])} }
	vertex := finest(centre, math.Floor)
	rest := centre.Sub(mgl64.Vec2{float64(vertex[0]), float64(vertex[1])}.Mul(layout.FinestCell))
	return layout.Plot{Vertex: vertex, Rest: narrow(rest), Axis: narrow(axis), HalfSize: narrow(half)}
}

func packPad(p *field.Pad) layout.Pad {
	return layout.Pad{
		Plot: packPlot(p.Centre, p.Axis, p.Half), Blend: float32(p.Blend), Height: int32(math.Round(p.Height / layout.HeightUnit)),
	}
}

// packDrift rounds the box inwards, so a vertex that is inside it is in no tile that leaves it out.
func packDrift(d *field.Drift) layout.Drift {
	return layout.Drift{
		Plot: packPlot(d.Centre, d.Axis, d.Half), Low: finest(d.Lo, math.Ceil), High: finest(d.Hi, math.Floor),
		Form: int32(d.Form), Eaves: float32(d.Eaves), Size: float32(d.Size),
	}
}

func packMark(m *edit.Mark, snow field.Snow) layout.Mark {
	laid := float32(math.MaxFloat32) // a thaw fills nothing
	if snow.Fall > 0 {
		laid = float32(snow.Amount(m.Time))
	}
	return layout.Mark{
		From:  layout.IVec2{int32(m.From[0] / layout.MarkUnit), int32(m.From[1] / layout.MarkUnit)},
		Along: mgl32.Vec2{float32(m.Along[0]), float32(m.Along[1])},
		Size:  float32(m.Size), Depth: float32(m.Depth), Bank: float32(m.Bank), Spill: float32(m.Spill), Reach: float32(m.Reach),
		Laid: laid, Kind: int32(m.Kind), Serial: m.Serial,
	}
}
