package scene

import "image/color"

// Legend says how to read a view.
type Legend struct {
	About  string // one or two sentences
	Keys   []Key
	Blends bool // the colours run into each other, in the order of the keys
}

// Key is one colour of a view.
type Key struct {
	Color   color.RGBA // sRGB codes; a map shades them, but not on level ground
	Meaning string
	Value   float64 // on a map: the depth or slope where the colour starts, or the interval of its lines
}

func key(c color.RGBA, meaning string) Key { return Key{Color: c, Meaning: meaning} }

func rgb(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }

var (
	black, grey, chalk, paper = rgb(0, 0, 0), rgb(96, 96, 96), rgb(255, 255, 255), rgb(226, 229, 228)
	red, green, blue, yellow  = rgb(255, 0, 0), rgb(0, 255, 0), rgb(0, 0, 255), rgb(255, 255, 0)

	// These six stay apart for the colour-blind.
	vermilion, lemon, jade = rgb(213, 94, 0), rgb(240, 228, 66), rgb(0, 158, 115)
	azure, navy, orchid    = rgb(86, 180, 233), rgb(0, 114, 178), rgb(204, 121, 167)

	notSnow = key(grey, "not snow")
)
