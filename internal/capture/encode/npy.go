package encode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	npyMagic     = "\x93NUMPY\x01\x00" // format 1.0
	npyPreamble  = len(npyMagic) + 2   // with the header's length
	npyAlignment = 64                  // of the data, so that it can be mapped
)

// An npyType is a type of value, by NumPy's name and its size.
type npyType struct {
	descr string
	bytes int
}

var npyFloat32, npyUint32, npyUint8 = npyType{"<f4", 4}, npyType{"<u4", 4}, npyType{"|u1", 1}

func (t npyType) upToShape() string {
	return "{'descr': '" + t.descr + "', 'fortran_order': False, 'shape': ("
}

// NPY encodes an array for NumPy, shaped H×W if it has one channel and H×W×C
// otherwise.
func (e *Encoder) NPY(a Array) []byte {
	values := e.beginNPY(a, npyFloat32)
	for i, v := range a.Data {
		binary.LittleEndian.PutUint32(values[4*i:], math.Float32bits(v))
	}
	return e.file
}

// beginNPY writes the header for an array's shape, and gives the room for its values.
func (e *Encoder) beginNPY(a Array, t npyType) []byte {
	header := fmt.Sprintf("%s%d, %d", t.upToShape(), a.Height, a.Width)
	if a.Channels > 1 {
		header += fmt.Sprintf(", %d", a.Channels)
	}
	header += "), }"
	header += strings.Repeat(" ", npyAlignment-1-(npyPreamble+len(header))%npyAlignment) + "\n"

	e.file = sized(e.file, npyPreamble+len(header)+t.bytes*a.Width*a.Height*a.Channels)
	copy(e.file, npyMagic)
	binary.LittleEndian.PutUint16(e.file[len(npyMagic):], uint16(len(header)))
	copy(e.file[npyPreamble:], header)
	return e.file[npyPreamble+len(header):]
}

// wholeNPY checks that the file is as long as its header says.
func wholeNPY(data []byte) bool {
	if len(data) < npyPreamble || !bytes.HasPrefix(data, []byte(npyMagic)) {
		return false
	}
	start := npyPreamble + int(binary.LittleEndian.Uint16(data[len(npyMagic):]))
	if start > len(data) {
		return false
	}
	var shape string
	var length int
	for _, t := range []npyType{npyFloat32, npyUint32, npyUint8} {
		if rest, ok := strings.CutPrefix(string(data[npyPreamble:start]), t.upToShape()); ok {
			shape, _, _ = strings.Cut(rest, ")")
			length = t.bytes
		}
	}
	if length == 0 {
		return false
	}
	for side := range strings.SplitSeq(shape, ", ") {
		n, err := strconv.Atoi(side)
		if err != nil || n < 1 || n > len(data)/length {
			return false
		}
		length *= n
	}
	return start+length == len(data)
}
