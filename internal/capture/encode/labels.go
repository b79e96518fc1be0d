package encode

import (
	"encoding/binary"
	"image"
)

// Labels is an image of whole numbers, rows from the top.
type Labels struct {
	Width, Height int
	Data          []uint32
	Narrow        bool // all are below 256
}

// LabelNPY encodes labels for NumPy, shaped H×W: as uint8 if they are narrow, and else as uint32.
func (e *Encoder) LabelNPY(l Labels) []byte {
	shape := Array{Width: l.Width, Height: l.Height, Channels: 1}
	if l.Narrow {
		values := e.beginNPY(shape, npyUint8)
		for i, v := range l.Data {
			values[i] = byte(v)
		}
		return e.file
	}
	values := e.beginNPY(shape, npyUint32)
	for i, v := range l.Data {
		binary.LittleEndian.PutUint32(values[4*i:], v)
	}
	return e.file
}

// LabelEXR encodes labels as the channel Y of 32-bit unsigned integers, which
// is the only integer type that OpenEXR has.
func (e *Encoder) LabelEXR(l Labels) []byte {
	return e.exr(Array{Width: l.Width, Height: l.Height, Channels: 1}, "Y", exrUint, func(i int) uint32 { return l.Data[i] })
}

// LabelPNG16 encodes labels, which must be below 65,536, as 16-bit grey.
func (e *Encoder) LabelPNG16(l Labels) []byte {
	return e.grey16(image.Pt(l.Width, l.Height), func(i int) uint16 { return uint16(l.Data[i]) })
}
