package reservoir

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/firn/firn/internal/frame"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const (
	// manifestCap is how many producers' samples may be reused.
	manifestCap = 1 << 20
	// mostTriangles is how many emissive triangles become producers.
	mostTriangles = 1 << 18
	// mostProducers keeps the rows inside the smallest limit on a buffer, 128 MiB.
	mostProducers = 2_000_000
)

// Limits bound a [Manifest]. What is past them still gives its light, with more
// noise. Zero means the default.
type Limits struct {
	Reused    int // producers whose samples are reused
	Triangles int // emissive triangles that are sampled
}

// A Manifest is a world's producers of light and its light grid, on the device.
type Manifest struct {
	scope   *gpu.Scope
	head    layout.Manifest
	refresh *gpu.Pipeline
	runs    [3]layout.Rows // to refresh in turn: roamers, the other producers that move, then the flocks
	loose   loose
	reads   gpu.Group
	writes  gpu.Group
	pending []upload
}

type upload struct {
	to   *gpu.Buffer
	data []byte
}

// NewManifest lists a world's lamps, its emissive triangles and the bodies that glow. It has
// rows to spare for so many of a state's lamps.
func NewManifest(d *gpu.Device, w *world.World, emitters []frame.Emitter, loose int, limits Limits) (*Manifest, error) {
	c := newCatalogue(w, emitters, cmp.Or(limits.Triangles, mostTriangles))
	c.addLoose(loose)
	rows, flocks := c.rows(), c.flocks()
	if len(rows) > mostProducers {
		return nil, fmt.Errorf("the scene has %d sources of light, and at most %d can be lit; remove some, or widen the spacing of a row",
			len(rows), mostProducers)
	}
	m := &Manifest{scope: d.Scope("lamps"), head: layout.Manifest{
		Count: int32(len(rows)), Cap: int32(cmp.Or(limits.Reused, manifestCap)),
		Roamers: int32(len(c.roamers)), Flocks: int32(len(flocks)),
		FirstLamp: int32(len(c.roamers) - loose), Lamps: int32(loose + len(c.lamps)), SampledProps: int32(c.sampledProps),
		GlowReach: float32(glowReach(w, emitters, c)),
	}}
	m.runs = [...]layout.Rows{
		{Count: m.head.FirstLamp}, {First: m.head.FirstLamp + m.head.Lamps, Count: int32(len(c.followed))}, {First: m.head.Count, Count: m.head.Flocks},
	}
	m.refresh = pipeline(m.scope, "manifest")

	grid := newLightGrid(rows[m.head.Roamers:])
	for i := range grid.tickets {
		grid.tickets[i] += m.head.Roamers
		rows[grid.tickets[i]].Tickets++
	}
	for i := range rows {
		if rows[i].Domain == layout.DomainTriangle {
			rows[i].Detail += int32(len(grid.nodes) + len(grid.tickets))
		}
	}
	// A row to spare, because a shader's array may not be empty.
	flocks = append(flocks, layout.Producer{})
	gridHead := layout.LightGrid{Centre: frame.Place(grid.root.centre3()), Side: float32(grid.root.side), TicketsAt: int32(len(grid.nodes))}
	table := m.buffer("manifest", gpu.Bytes(&m.head), gpu.SliceBytes(rows), gpu.SliceBytes(flocks))
	m.loose = newLoose(table, loose, rows[m.head.Roamers:][:len(c.lamps)])
	words := m.buffer("light grid", gpu.Bytes(&gridHead), gpu.SliceBytes(grid.nodes), gpu.SliceBytes(grid.tickets), gpu.SliceBytes(c.corners))
	m.reads = frame.Reads(layout.LampsBinding, table, words, m.buffer("light cuts", gpu.SliceBytes(grid.cuts)))
	m.writes = gpu.Group{First: layout.LampsBinding, Uses: []gpu.Use{gpu.Write(table), gpu.Read(words)}}
	if err := m.scope.Err(); err != nil {
		m.scope.Free()
		return nil, err
	}
	return m, nil
}

func (m *Manifest) buffer(name string, parts ...[]byte) *gpu.Buffer {
	data := slices.Concat(parts...)
	b := m.scope.Buffer(name, len(data))
	m.pending = append(m.pending, upload{b, data})
	return b
}

// Close frees the manifest. It is safe on nil.
func (m *Manifest) Close() {
	if m != nil {
		m.scope.Free()
	}
}

// Update moves the producers to where their bodies and props are now, and
// returns the bindings of lib/lamps.glsl.
func (m *Manifest) Update(f *gpu.Frame, sc *frame.Scene) gpu.Group {
	f.Pass("manifest")
	m.uploadPending(f)
	for i := range m.runs {
		f.Compute(m.refresh).With(sc.View, sc.Bodies, sc.Props, m.writes).Push(gpu.Bytes(&m.runs[i])).Over(int(m.runs[i].Count))
	}
	return m.reads
}

func (m *Manifest) uploadPending(f *gpu.Frame) {
	for _, u := range m.pending {
		f.Upload(u.to, 0, u.data)
	}
	m.pending = nil
}

// Producers returns how many there are, and how many may have their samples reused.
func (m *Manifest) Producers() (count, limit int) { return int(m.head.Count), int(m.head.Cap) }
