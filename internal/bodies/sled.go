package bodies

import "math"

// sled is a slatted wooden sled whose runners curl up at the front, which is -Z.
// It is 0.55 by 0.4 by 1.4 m.
func sled(wood vec) []part {
	const (
		gauge, runner = 0.253, 0.022 // from the middle to a runner, and its radius
		seat          = 0.285        // height of the slats
		bend, bow     = -0.36, 0.32  // where the runners leave the ground, and the radius of their curve
		pieces, sweep = 5, 1.68      // the curve's straight pieces, and the radians that it turns through
	)
	frame, iron := wood.Mul(0.62), vec{0.04, 0.04, 0.045}
	curve := func(side, angle float64) vec {
		// The horns lean in, to meet the outer slats.
		return vec{side * (gauge - 0.05*angle/sweep), runner + bow*(1-math.Cos(angle)), bend - bow*math.Sin(angle)}
	}
	var parts []part
	for _, side := range []float64{-1, 1} {
		for i := pieces; i > 0; i-- {
			parts = append(parts, rod(curve(side, sweep*float64(i)/pieces), curve(side, sweep*float64(i-1)/pieces), runner, runner, frame))
		}
		parts = append(parts, rod(curve(side, 0), vec{side * gauge, runner, 0.678}, runner, runner, frame))
		for _, z := range []float64{-0.2, 0.42} {
			parts = append(parts, rod(vec{side * gauge, 0.03, z}, vec{side * 0.19, seat - 0.035, z}, 0.017, 0.021, frame))
		}
	}
	parts = append(parts, rod(curve(-1, 1.2), curve(1, 1.2), 0.009, 0.009, iron))
	for _, z := range []float64{-0.2, 0.42} {
		parts = append(parts, block(vec{0, seat - 0.028, z}, vec{0.46, 0.036, 0.05}, frame))
	}
	for slat := -2.0; slat <= 2; slat++ {
		front, back := -0.33, 0.62
		if math.Abs(slat) == 2 {
			front = -0.675
		}
		parts = append(parts, block(vec{slat * 0.098, seat, (front + back) / 2}, vec{0.068, 0.02, back - front}, wood))
	}
	return parts
}
