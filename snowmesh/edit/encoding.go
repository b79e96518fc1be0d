package edit

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// formatVersion is the first byte of an encoded store. docs/tracks.md gives the format.
const formatVersion = 1

// MarshalBinary encodes the store. Stores with the same marks and revision give the same bytes.
// It never fails.
func (s *Store) MarshalBinary() ([]byte, error) {
	if s == nil {
		s = NewStore()
	}
	out := make([]byte, 0, 32+24*s.strokes.count+11*s.prints.count)
	out = binary.AppendUvarint(append(out, formatVersion), s.revision)
	put := func(values ...int64) {
		for _, v := range values {
			out = binary.AppendVarint(out, v)
		}
	}
	put(int64(s.serial), int64(s.prints.horizon), int64(s.strokes.count))

	all := slices.Concat(slices.Collect(maps.Values(s.strokes.squares))...)
	slices.SortFunc(all, func(a, b stroke) int { return a.compare(&b) })
	var last stroke
	for _, k := range all {
		if put(int64(k.serial - last.serial)); k.serial != last.serial {
			put(int64(k.kind), int64(k.time), int64(k.radius), int64(k.depth))
		}
		put(int64(k.from.x)-int64(last.from.x), int64(k.from.z)-int64(last.from.z), int64(k.to.x-k.from.x), int64(k.to.z-k.from.z),
			int64(k.bank), int64(k.spill))
		last = k
	}

	put(int64(len(s.prints.squares)))
	var before point
	var time int64
	for _, at := range slices.SortedFunc(maps.Keys(s.prints.squares), place.compare) {
		list, square := s.prints.squares[at], at.square
		put(int64(at.level), int64(square.x-before.x), int64(square.z-before.z), int64(len(list)))
		for _, p := range list {
			put(int64(p.time) - time)
			for _, v := range [...]uint16{p.x, p.z, p.heading} {
				out = binary.LittleEndian.AppendUint16(out, v)
			}
			out, time = append(out, byte(p.kind), p.size), int64(p.time)
		}
		before = square
	}
	return out, nil
}

// Decode reads what [Store.MarshalBinary] wrote, and refuses all else. The memory that it takes
// is in proportion to the data.
func Decode(data []byte) (*Store, error) {
	if len(data) > 0 && data[0] > formatVersion {
		return nil, fmt.Errorf("the edits are in format %d, and this Firn reads up to %d; use a newer Firn", data[0], formatVersion)
	}
	s, d := NewStore(), decoder{rest: data}
	d.require(d.bytes(1)[0] == formatVersion, "the format")
	s.revision = d.unsigned("the revision")
	s.serial = uint32(d.number(0, math.MaxUint32, "the number of edits"))
	s.prints.horizon = int32(d.number(math.MinInt32, math.MaxInt32, "the time of the oldest print"))
	d.strokes(s)
	d.prints(s)
	d.require(len(d.rest) == 0, "the length")
	if d.err != nil {
		return nil, fmt.Errorf("the edits are damaged at byte %d: %w", len(data)-d.left, d.err)
	}
	return s, nil
}

// A decoder keeps its first error. From then on it yields the least of what is asked for.
type decoder struct {
	rest []byte
	err  error
	left int // bytes after the error
}

var errShort = errors.New("they end too soon")

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err, d.left, d.rest = err, len(d.rest), nil
	}
}

func (d *decoder) require(ok bool, what string) {
	if !ok && d.err == nil {
		d.fail(fmt.Errorf("%s is impossible", what))
	}
}

func (d *decoder) bytes(n int) []byte {
	if len(d.rest) < n {
		d.fail(errShort)
		return make([]byte, n)
	}
	b := d.rest[:n]
	d.rest = d.rest[n:]
	return b
}

func (d *decoder) unsigned(what string) uint64 {
	v, n := binary.Uvarint(d.rest)
	if n == 0 {
		d.fail(errShort)
	}
	// A padded number would give one store two encodings.
	if d.require(n == 1 || n > 1 && d.rest[n-1] != 0, what); d.err != nil {
		return 0
	}
	d.rest = d.rest[n:]
	return v
}

func (d *decoder) number(least, most int64, what string) int64 {
	u := d.unsigned(what)
	v := int64(u>>1) ^ -int64(u&1)
	if d.require(v >= least && v <= most, what); d.err != nil {
		return least
	}
	return v
}

// offset reads a difference from base, whose sum is within ±limit.
func (d *decoder) offset(base int32, limit int64, what string) int32 {
	return int32(int64(base) + d.number(-limit-int64(base), limit-int64(base), what))
}

const farthest = MaxDistance << unitShift

func (d *decoder) strokes(s *Store) {
	var k stroke
	for n := d.number(0, MaxStrokes, "the number of strokes"); n > 0 && d.err == nil; n-- {
		last := k
		if k.serial += uint32(d.number(0, int64(s.serial-k.serial), "an edit's number")); k.serial != last.serial {
			k.kind = Kind(d.number(int64(Carve), int64(Plough), "an edit's kind"))
			k.time = d.offset(0, math.MaxInt32, "an edit's time")
			k.radius = int32(d.number(int64(units(MinWidth/2)), int64(units(MaxWidth/2)), "an edit's width"))
			k.depth = int32(d.number(int64(units(MinDepth)), int64(units(MaxDepth)), "an edit's depth"))
		}
		if d.require(k.serial > 0, "an edit's number"); d.err != nil {
			return
		}
		k.from = point{d.offset(k.from.x, farthest, "a stroke's start"), d.offset(k.from.z, farthest, "a stroke's start")}
		k.to = point{d.offset(k.from.x, farthest, "a stroke's end"), d.offset(k.from.z, farthest, "a stroke's end")}
		k.bank = int32(d.number(0, int64(units(steepestBank)), "a bank's height"))
		k.spill = int32(d.number(0, int64(units(MaxDepth)), "a bank's height"))
		d.require(k.to.metres().Sub(k.from.metres()).Len() <= 8*cellSize(k.coarsestLevel()), "a stroke's length")
		d.require(k.compare(&last) > 0, "the order of strokes")
		d.require(len(s.strokes.squares[k.place()]) < MaxStrokesInPlace, "the number of strokes in one place")
		s.strokes.add(k)
		s.latest = max(s.latest, k.time)
	}
}

func (d *decoder) prints(s *Store) {
	ps := &s.prints
	const metres = 1 << (2 * (printShift - unitShift))
	var square place
	var time int32
	for n := d.number(0, MaxPrints, "the number of squares"); n > 0 && d.err == nil; n-- {
		before := square
		square.level = int32(d.number(printLevel, printLevel+lastTier, "a square's level"))
		last := int64(farthest)>>(printShift+square.level-printLevel) + 1
		square.square = point{d.offset(before.square.x, last, "a square's place"), d.offset(before.square.z, last, "a square's place")}
		d.require(square.compare(before) > 0, "the order of squares")
		list := make([]footprint, d.number(1, metres*MaxPrintsPerSquareMetre, "the number of prints in a square"))
		for i := 0; i < len(list) && d.err == nil; i++ {
			time = d.offset(time, math.MaxInt32, "a print's time")
			b, p := d.bytes(8), &list[i]
			word := binary.LittleEndian.Uint16
			*p = footprint{time, word(b), word(b[2:]), word(b[4:]), Kind(b[6]), b[7]}
			d.require(time >= ps.horizon, "a print's time")
			d.require((p.x|p.z)>>printShift == 0, "a print's place")
			d.require(p.kind == Trough || p.kind >= LeftBoot && p.kind < Trough && square.level == printLevel, "a print's kind")
			d.require(p.size >= leastSize/sizeUnit && p.size <= mostSize/sizeUnit, "a print's size")
			d.require(i == 0 || cmp.Less(list[i-1].slot(), p.slot()), "the order of prints")
			full := i - MaxPrintsPerSquareMetre
			d.require(full < 0 || list[full].slot()>>metreShift != p.slot()>>metreShift, "the number of prints in a square metre")
			s.latest = max(s.latest, time)
		}
		ps.squares[square], ps.count, ps.levels = list, ps.count+len(list), ps.levels|1<<square.level
		d.require(ps.count <= MaxPrints, "the number of prints")
	}
}
