package heightmap

import "github.com/firn/firn/internal/calc"

// Hash mixes a lattice point and a seed into 32 random bits.
func Hash(i, j int32, seed uint32) uint32 {
	h := uint32(i)*0x9e3779b1 + uint32(j)*0x85ebca77 + seed*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// Unit maps a hash to the range from 0 to 1.
func Unit(hash uint32) float32 { return float32(hash>>8) / (1 << 24) }

func floor(v float32) (whole int32, fraction float32) {
	whole = int32(v)
	if float32(whole) > v {
		whole--
	}
	return whole, v - float32(whole)
}

// Noise is gradient noise on the unit lattice. It has a mean of 0, a standard
// deviation of about 0.35, and seldom leaves the range from -1 to 1.
func Noise(x, y float32, seed uint32) float32 {
	i, s := floor(x)
	j, t := floor(y)
	u, v := s*s*s*(10+s*(6*s-15)), t*t*t*(10+t*(6*t-15))
	north := calc.Mix(ramp(Hash(i, j, seed), s, t), ramp(Hash(i+1, j, seed), s-1, t), u)
	south := calc.Mix(ramp(Hash(i, j+1, seed), s, t-1), ramp(Hash(i+1, j+1, seed), s-1, t-1), u)
	return calc.Mix(north, south, v) / (1 << 14)
}

func ramp(hash uint32, x, y float32) float32 {
	return float32(int16(hash))*x + float32(int16(hash>>16))*y
}

// Fractal sums octaves of [Noise], each twice as fine and half as strong as the
// last, and turned so that their lattices do not line up.
func Fractal(x, y float32, octaves int, seed uint32) float32 {
	sum, weight := float32(0), float32(1)
	for n := range uint32(octaves) {
		x, y = 0.8*x+0.6*y+0.37, 0.8*y-0.6*x+0.61
		sum += weight * Noise(x, y, seed+n*101)
		x, y, weight = 2*x, 2*y, weight/2
	}
	return sum
}

// Gullies is a pattern of ribs and furrows, about one unit apart, that run along
// the unit vector (dx, dy). It lies between -1 and 1, and across is its slope
// towards (dy, -dx). Each lattice point carries a few stripes of its own, so the
// direction may change from place to place without tearing the pattern.
func Gullies(x, y, dx, dy float32, seed uint32) (height, across float32) {
	i, s := floor(x)
	j, t := floor(y)
	u, v := s*s*(3-2*s), t*t*(3-2*t)
	phase := s*dy - t*dx + 4 // kept positive, so that truncation rounds down
	corner := func(di, dj int32, weight float32) {
		p := phase - float32(di)*dy + float32(dj)*dx + Unit(Hash(i+di, j+dj, seed))
		p -= float32(int32(p)) + 0.5
		// Two parabolas that meet in a crest: round furrows between sharp ribs.
		height += weight * (6*p*p - 0.5)
		across += weight * 12 * p
	}
	corner(0, 0, (1-u)*(1-v))
	corner(1, 0, u*(1-v))
	corner(0, 1, (1-u)*v)
	corner(1, 1, u*v)
	return height, across
}
