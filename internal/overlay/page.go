package overlay

import (
	"bytes"
	"image"
	"unicode"
)

// The most text that the panel shows.
const maxColumns, maxRows = 120, 64

// page is text laid out on a grid, a glyph number per cell. It reuses its memory from frame to frame.
type page struct {
	size  image.Point // columns and rows
	cells []byte

	glyphs []byte
	rows   [][]byte
}

// set lays out lines in at most room cells. It wraps a long line, at a space
// where there is one, and drops the rows that do not fit.
func (p *page) set(lines []string, room image.Point) {
	room = image.Pt(min(room.X, maxColumns), min(room.Y, maxRows))
	p.size, p.cells, p.glyphs, p.rows = image.Point{}, p.cells[:0], p.glyphs[:0], p.rows[:0]
	if room.X < 1 || room.Y < 1 {
		return
	}
	for _, line := range lines {
		start := len(p.glyphs)
		for _, r := range line {
			p.glyphs = append(p.glyphs, glyphOf(r))
		}
		p.wrap(p.glyphs[start:], room.X)
	}
	p.rows = p.rows[:min(len(p.rows), room.Y)]
	for _, row := range p.rows {
		p.size = image.Pt(max(p.size.X, len(row)), len(p.rows))
	}
	for _, row := range p.rows {
		p.cells = append(p.cells, row...)
		for range p.size.X - len(row) {
			p.cells = append(p.cells, ' ')
		}
	}
}

func (p *page) wrap(line []byte, columns int) {
	line = bytes.TrimRight(line, " ")
	for len(line) > columns {
		end := bytes.LastIndexByte(line[:columns+1], ' ')
		if end <= 0 {
			end = columns
		}
		p.rows = append(p.rows, line[:end])
		line = bytes.TrimLeft(line[end:], " ")
	}
	p.rows = append(p.rows, line)
}

func glyphOf(r rune) byte {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r >= glyphs || !unicode.IsPrint(r):
		return '?'
	}
	return byte(r)
}
