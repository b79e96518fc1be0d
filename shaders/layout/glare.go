package layout

const (
	// GlareUnit is the step of the integer sums that lamps are drawn into, as an
	// exposed value, where 1 is nearly white.
	GlareUnit = 1.0 / (1 << 10)
	// GlareWords is how many sums a work pixel has.
	GlareWords = 6
	// GlareTile is the side of the squares of work pixels that each have a mask: a bit
	// for each of the 8×8 work pixels around the square, set if it has light.
	GlareTile = 3
	// GlareLamps is how many lamps one workgroup draws, with an invocation for each quarter.
	GlareLamps = 32
)
