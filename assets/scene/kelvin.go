package scene

import "github.com/go-gl/mathgl/mgl64"

// temperatures is the range, in kelvin, over which blackBody's fit holds.
var temperatures = span{1000, 15000}

// blackBody returns the linear Rec. 709 colour of a black body, scaled to a luminance of 1 so
// that a lamp keeps the candela it names.
func blackBody(kelvin float64) mgl64.Vec3 {
	// Krystek's rational fit of the Planckian locus, in CIE 1960 (u, v).
	t := kelvin
	u := (0.860117757 + t*(1.54118254e-4+t*1.28641212e-7)) / (1 + t*(8.42420235e-4+t*7.08145163e-7))
	v := (0.317398726 + t*(4.22806245e-5+t*4.20481691e-8)) / (1 + t*(-2.89741816e-5+t*1.61456053e-7))
	x, z := 1.5*u/v, (4-u-10*v)/(2*v) // CIE X and Z at Y = 1

	// Below 1900 K the locus leaves the gamut, and blue would be negative.
	rgb := mgl64.Vec3{
		3.2404542*x - 1.5371385 - 0.4985314*z,
		-0.9692660*x + 1.8760108 + 0.0415560*z,
		max(0, 0.0556434*x-0.2040259+1.0572252*z),
	}
	return rgb.Mul(1 / rgb.Dot(mgl64.Vec3{0.2126729, 0.7151522, 0.0721750}))
}
