package reservoir

import (
	"fmt"
	"slices"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// manifestCap is the most producers that the manifest holds: 32 MiB of rows.
const manifestCap = 1 << 20

// Lamps is a world's manifest of producers and its light grid, on the device.
// A lamp's producer id is its index in the world.
type Lamps struct {
	scope   *gpu.Scope
	count   int
	group   gpu.Group
	pending []upload
}

type upload struct {
	to   *gpu.Buffer
	data []byte
}

// NewLamps builds the manifest and the light grid.
func NewLamps(d *gpu.Device, lamps []world.Lamp) (*Lamps, error) {
	if len(lamps) > manifestCap {
		return nil, fmt.Errorf("the scene has %d lamps, and at most %d can be lit; remove some, or widen the spacing of a row", len(lamps), manifestCap)
	}
	grid := newLightGrid(lamps)
	// A row to spare, because a shader's array may not be empty.
	rows := make([]layout.Lamp, max(len(lamps), 1))
	for i, lamp := range lamps {
		rows[i] = layout.Lamp{Place: frame.Place(lamp.Position), Radius: float32(lamp.Radius), Intensity: frame.Narrow(lamp.Intensity)}
	}
	for _, lamp := range grid.tickets {
		rows[lamp].Tickets++
	}
	set := layout.LampSet{Count: int32(len(lamps))}
	head := layout.LightGrid{Centre: frame.Place(grid.root.centre3()), Side: float32(grid.root.side), TicketsAt: int32(len(grid.nodes))}

	l := &Lamps{scope: d.Scope("lamps"), count: len(lamps)}
	l.group = frame.Reads(layout.LampsBinding,
		l.buffer("manifest", gpu.Bytes(&set), gpu.SliceBytes(rows)),
		l.buffer("light grid", gpu.Bytes(&head), gpu.SliceBytes(grid.nodes), gpu.SliceBytes(grid.tickets)),
		l.buffer("light cuts", gpu.SliceBytes(grid.cuts)),
	)
	if err := l.scope.Err(); err != nil {
		l.scope.Free()
		return nil, err
	}
	return l, nil
}

func (l *Lamps) buffer(name string, parts ...[]byte) *gpu.Buffer {
	data := slices.Concat(parts...)
	b := l.scope.Buffer(name, len(data))
	l.pending = append(l.pending, upload{b, data})
	return b
}

// Close frees the lamps. It is safe on nil.
func (l *Lamps) Close() {
	if l != nil {
		l.scope.Free()
	}
}

// Update uploads what the device lacks, and returns the bindings of lib/lamps.glsl.
func (l *Lamps) Update(f *gpu.Frame) gpu.Group {
	for _, u := range l.pending {
		f.Upload(u.to, 0, u.data)
	}
	l.pending = nil
	return l.group
}

// Producers returns how many rows the manifest has, and how many it may have.
func (l *Lamps) Producers() (count, limit int) { return l.count, manifestCap }
