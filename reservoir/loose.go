package reservoir

import (
	"slices"
	"unsafe"

	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

// loose is the rows of the lamps that a state moves, lights and puts out: one for each of its slots,
// so that no id changes as they come and go. They are the last of the roamers and the first of the lamps.
type loose struct {
	table *gpu.Buffer
	rows  []layout.Producer

	lamps    []layout.Producer // the world's, as the table had them at first
	replaced []int             // for each slot, which of those is dark because the slot stands in for it, or -1
	row      layout.Producer   // room for an upload
}

func newLoose(table *gpu.Buffer, slots int, lamps []layout.Producer) loose {
	if slots == 0 {
		return loose{}
	}
	return loose{table: table, rows: make([]layout.Producer, slots), lamps: slices.Clone(lamps), replaced: slices.Repeat([]int{-1}, slots)}
}

// LooseSlots returns how many of a state's lamps the manifest has rows for.
func (m *Manifest) LooseSlots() int { return len(m.loose.rows) }

// Follow takes on a state's lamps, for which the manifest must have as many slots. It comes before Update.
func (m *Manifest) Follow(f *gpu.Frame, state *world.State) {
	l := &m.loose
	if len(l.rows) == 0 {
		return
	}
	f.Pass("manifest")
	m.uploadPending(f)
	put := func(row int, data []byte) {
		f.Upload(l.table, int(unsafe.Sizeof(m.head))+(int(m.head.FirstLamp)+row)*int(unsafe.Sizeof(l.row)), data)
	}
	// All that come back are lit before any is put out, since a lamp may have changed slots.
	for slot, was := range l.replaced {
		if _, replaces := state.LooseLamp(slot); was >= 0 && replaces != was {
			put(len(l.rows)+was, gpu.Bytes(&l.lamps[was]))
		}
	}
	for slot, was := range l.replaced {
		lamp, replaces := state.LooseLamp(slot)
		if l.rows[slot], l.replaced[slot] = lampRow(lamp), replaces; replaces >= 0 && replaces != was {
			l.row = l.lamps[replaces]
			clear(l.row.Intensity[:])
			put(len(l.rows)+replaces, gpu.Bytes(&l.row))
		}
	}
	put(0, gpu.SliceBytes(l.rows))
}
