package heightmap

// HilbertSide is the side of the square that [Hilbert] fills.
const HilbertSide = 256

// Hilbert returns a point's place along a curve that visits every point of a square, each next to
// the one before. Coordinates wrap around.
func Hilbert(x, y int) (place uint32) {
	for half := HilbertSide / 2; half > 0; half /= 2 {
		east, south := min(x&half, 1), min(y&half, 1)
		place = place<<2 | uint32(3*east^south)
		if south == 0 {
			if east == 1 {
				x, y = ^x, ^y
			}
			x, y = y, x
		}
	}
	return place
}
