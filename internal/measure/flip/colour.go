package flip

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// whiteFromLinear takes linear sRGB to CIE XYZ divided by the XYZ of white.
var whiteFromLinear = func() mgl32.Mat3 {
	x := mgl32.Vec3{0.4123908, 0.3575843, 0.1804808}
	y := mgl32.Vec3{0.2126390, 0.7151687, 0.0721923}
	z := mgl32.Vec3{0.0193308, 0.1191948, 0.9505322}
	relative := func(row mgl32.Vec3) mgl32.Vec3 { return row.Mul(1 / (row[0] + row[1] + row[2])) }
	return mgl32.Mat3FromRows(relative(x), relative(y), relative(z))
}()

var linearFromWhite = whiteFromLinear.Inv()

var linearFromCode = func() (table [256]float32) {
	for code := range table {
		v := float64(code) / 255
		if v <= 0.04045 {
			table[code] = float32(v / 12.92)
		} else {
			table[code] = float32(math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return table
}()

func transform(m *mgl32.Mat3, a, b, c float32) (x, y, z float32) {
	return m[0]*a + m[3]*b + m[6]*c, m[1]*a + m[4]*b + m[7]*c, m[2]*a + m[5]*b + m[8]*c
}

// opponentFromSRGB gives the paper's YyCxCz without its scales and offset,
// which linear filters of unit sum would only carry through.
func opponentFromSRGB(r, g, b uint8) (lum, redGreen, blueYellow float32) {
	x, y, z := transform(&whiteFromLinear, linearFromCode[r], linearFromCode[g], linearFromCode[b])
	return y, x - y, y - z
}

// labFromOpponent clamps to the sRGB gamut, which filtering each channel with
// its own kernel can leave.
func labFromOpponent(lum, redGreen, blueYellow float32) lab {
	r, g, b := transform(&linearFromWhite, lum+redGreen, lum, lum-blueYellow)
	return labFromLinear(mgl32.Clamp(r, 0, 1), mgl32.Clamp(g, 0, 1), mgl32.Clamp(b, 0, 1))
}

// lab is CIELAB with chroma scaled by lightness for the Hunt effect: dark
// colours are harder to tell apart.
type lab struct{ l, a, b float32 }

func labFromLinear(r, g, b float32) lab {
	x, y, z := transform(&whiteFromLinear, r, g, b)
	x, y, z = labCurve(x), labCurve(y), labCurve(z)
	l := 116*y - 16
	hunt := l / 100
	return lab{l, hunt * 500 * (x - y), hunt * 200 * (y - z)}
}

func labCurve(t float32) float32 {
	const knee = 6.0 / 29
	if t > knee*knee*knee {
		return float32(math.Cbrt(float64(t)))
	}
	return t/(3*knee*knee) + 4.0/29
}

// distance is HyAB, which unlike the Euclidean one holds for large differences.
func (c lab) distance(d lab) float64 {
	da, db := float64(c.a-d.a), float64(c.b-d.b)
	return math.Abs(float64(c.l-d.l)) + math.Sqrt(da*da+db*db)
}
