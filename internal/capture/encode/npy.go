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
	npyUpToShape = "{'descr': '<f4', 'fortran_order': False, 'shape': ("
)

// NPY encodes an array for NumPy, shaped H×W if it has one channel and H×W×C
// otherwise.
func (e *Encoder) NPY(a Array) []byte {
	header := fmt.Sprintf("%s%d, %d", npyUpToShape, a.Height, a.Width)
	if a.Channels > 1 {
		header += fmt.Sprintf(", %d", a.Channels)
	}
	header += "), }"
	header += strings.Repeat(" ", npyAlignment-1-(npyPreamble+len(header))%npyAlignment) + "\n"

	e.file = sized(e.file, npyPreamble+len(header)+4*len(a.Data))
	copy(e.file, npyMagic)
	binary.LittleEndian.PutUint16(e.file[len(npyMagic):], uint16(len(header)))
	copy(e.file[npyPreamble:], header)
	values := e.file[npyPreamble+len(header):]
	for i, v := range a.Data {
		binary.LittleEndian.PutUint32(values[4*i:], math.Float32bits(v))
	}
	return e.file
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
	shape, ok := strings.CutPrefix(string(data[npyPreamble:start]), npyUpToShape)
	shape, _, _ = strings.Cut(shape, ")")
	length := 4
	for side := range strings.SplitSeq(shape, ", ") {
		n, err := strconv.Atoi(side)
		if err != nil || n < 1 || n > len(data)/length {
			return false
		}
		length *= n
	}
	return ok && start+length == len(data)
}
