package overlay

import "image"

// atlasBytes is the size past which the atlas starts afresh, and so drops the letters of scales
// that are no longer in use.
const atlasBytes = 1 << 20

// An atlas is the coverage of every mask seen so far, one after the other.
type atlas struct {
	coverage []byte
	places   map[*image.Alpha]int32
	uploaded bool
}

// begin starts a frame.
func (a *atlas) begin() {
	if a.places == nil || len(a.coverage) > atlasBytes {
		// A word to spare, because a shader's array may not be empty.
		*a = atlas{coverage: make([]byte, 4), places: map[*image.Alpha]int32{}}
	}
}

// place returns a mask's first byte, or 0 for nil.
func (a *atlas) place(mask *image.Alpha) int32 {
	if mask == nil {
		return 0
	}
	at, ok := a.places[mask]
	if !ok {
		at = int32(len(a.coverage))
		a.places[mask], a.uploaded = at, false
		for row := range mask.Rect.Dy() {
			a.coverage = append(a.coverage, mask.Pix[row*mask.Stride:][:mask.Rect.Dx()]...)
		}
		a.coverage = append(a.coverage, make([]byte, -len(a.coverage)&3)...)
	}
	return at
}
