package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/sync/errgroup"

	"github.com/firn/firn/internal/heightmap"
)

const (
	tileSide    = 256
	headerBytes = 16
)

// A level is the image or one of its overviews.
type level struct {
	side            int // samples
	offsets, counts []uint64
}

func (l *level) across() int { return (l.side + tileSide - 1) / tileSide }

// A writer makes each overview's tile from the four below it, so only a few are ever in memory.
type writer struct {
	file   io.WriterAt
	end    atomic.Int64
	levels []level
	finest func(x, z int) heightmap.Map
}

func writeTIFF(file io.WriterAt, side int, finest func(x, z int) heightmap.Map) error {
	w := &writer{file: file, finest: finest}
	w.end.Store(headerBytes)
	for ; len(w.levels) == 0 || 2*side > tileSide; side /= 2 {
		l := level{side: side}
		l.offsets, l.counts = make([]uint64, l.across()*l.across()), make([]uint64, l.across()*l.across())
		w.levels = append(w.levels, l)
	}
	if _, err := w.tile(len(w.levels)-1, 0, 0); err != nil {
		return err
	}
	var next uint64
	for n := len(w.levels) - 1; n >= 0; n-- {
		var err error
		if next, err = w.directory(n, next); err != nil {
			return err
		}
	}
	_, err := file.WriteAt(binary.LittleEndian.AppendUint64([]byte("II+\x00\x08\x00\x00\x00"), next), 0)
	return err
}

// tile writes a tile and all those below it, and returns its heights.
func (w *writer) tile(n, x, z int) (m heightmap.Map, err error) {
	if n == 0 {
		m = w.finest(x, z)
	} else if m, err = w.reduce(n, x, z); err != nil {
		return m, err
	}
	p := packers.Get().(*packer)
	defer packers.Put(p)
	packed, err := p.pack(m)
	if err != nil {
		return m, err
	}
	l := &w.levels[n]
	l.counts[z*l.across()+x] = uint64(len(packed))
	l.offsets[z*l.across()+x], err = w.put(packed)
	return m, err
}

// reduce averages the four tiles below one.
func (w *writer) reduce(n, x, z int) (heightmap.Map, error) {
	const (
		half = tileSide / 2
		// Up to this level the four are made side by side, which gives work to 64 cores.
		parallel = 3
	)
	m := heightmap.New(tileSide, tileSide)
	var group errgroup.Group
	if n > parallel {
		group.SetLimit(1)
	}
	for corner := range 4 {
		dx, dz := corner%2, corner/2
		if across := w.levels[n-1].across(); 2*x+dx >= across || 2*z+dz >= across {
			continue
		}
		group.Go(func() error {
			below, err := w.tile(n-1, 2*x+dx, 2*z+dz)
			for j := 0; j < half && err == nil; j++ {
				north, south, out := below.Row(2*j), below.Row(2*j+1), m.Row(dz*half + j)[dx*half:]
				for i := range half {
					out[i] = (north[2*i] + north[2*i+1] + south[2*i] + south[2*i+1]) / 4
				}
			}
			return err
		})
	}
	return m, group.Wait()
}

// put appends bytes to the file, at an even offset.
func (w *writer) put(data []byte) (offset uint64, err error) {
	size := int64(len(data)+1) &^ 1
	at := w.end.Add(size) - size
	_, err = w.file.WriteAt(data, at)
	return uint64(at), err
}

type packer struct {
	out    bytes.Buffer
	zlib   *zlib.Writer
	planes [4 * tileSide * tileSide]byte
}

var packers = sync.Pool{New: func() any {
	p := new(packer)
	p.zlib, _ = zlib.NewWriterLevel(&p.out, zlib.BestSpeed) // the level is valid
	return p
}}

// pack applies the floating-point predictor, and deflates.
func (p *packer) pack(m heightmap.Map) ([]byte, error) {
	for j := range tileSide {
		row := p.planes[4*tileSide*j:][:4*tileSide]
		for i, v := range m.Row(j) {
			bits := math.Float32bits(v)
			row[i], row[tileSide+i], row[2*tileSide+i], row[3*tileSide+i] = byte(bits>>24), byte(bits>>16), byte(bits>>8), byte(bits)
		}
		var before byte
		for i, b := range row {
			row[i], before = b-before, b
		}
	}
	p.out.Reset()
	p.zlib.Reset(&p.out)
	if _, err := p.zlib.Write(p.planes[:]); err != nil {
		return nil, err
	}
	err := p.zlib.Close()
	return p.out.Bytes(), err
}

// A tag is one entry of a directory.
type tag struct {
	id, kind uint16
	values   []uint64
}

// The types of tags.
const (
	short  = 3
	long   = 4
	double = 12
	long8  = 16
)

var widths = map[uint16]int{short: 2, long: 4, double: 8, long8: 8}

func (w *writer) tags(n int) []tag {
	l := &w.levels[n]
	one := func(id, kind uint16, v int) tag { return tag{id, kind, []uint64{uint64(v)}} }
	tags := []tag{
		one(254, long, min(n, 1)), // an overview
		one(256, long, l.side), one(257, long, l.side),
		one(258, short, 32), // bits
		one(259, short, 8),  // Deflate
		one(262, short, 1),  // grey
		one(277, short, 1),  // band
		one(317, short, 3),  // predictor
		one(322, short, tileSide), one(323, short, tileSide),
		{324, long8, l.offsets}, {325, long8, l.counts},
		one(339, short, 3), // floats
	}
	if n > 0 {
		return tags
	}
	f := math.Float64bits
	return append(tags,
		tag{33550, double, []uint64{f(1), f(1), 0}},                     // pixel scale
		tag{33922, double, []uint64{0, 0, 0, f(560000), f(5230000), 0}}, // tie point, in the Alps
		// Projected, pixel-is-area, UTM zone 32 north, in metres.
		tag{34735, short, []uint64{1, 1, 0, 4, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32632, 3076, 0, 1, 9001}},
	)
}

// directory writes a level's tags, and returns where.
func (w *writer) directory(n int, next uint64) (uint64, error) {
	order, tags := binary.LittleEndian, w.tags(n)
	out := order.AppendUint64(nil, uint64(len(tags)))
	for _, t := range tags {
		var data []byte
		for _, v := range t.values {
			data = order.AppendUint64(data, v)[:len(data)+widths[t.kind]]
		}
		var field [8]byte
		if copy(field[:], data) < len(data) {
			at, err := w.put(data)
			if err != nil {
				return 0, err
			}
			order.PutUint64(field[:], at)
		}
		out = append(order.AppendUint64(order.AppendUint16(order.AppendUint16(out, t.id), t.kind), uint64(len(t.values))), field[:]...)
	}
	return w.put(order.AppendUint64(out, next))
}
