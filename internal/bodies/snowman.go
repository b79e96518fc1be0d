package bodies

import "math"

// snowman is three balls of snow, dressed. It is 1.2 by 1.8 by 0.9 m, and faces -Z.
func snowman(snow, wool vec) []part {
	coal, felt := vec{0.015, 0.015, 0.017}, vec{0.03, 0.03, 0.035}
	carrot, twig := vec{0.80, 0.20, 0.02}, vec{0.10, 0.055, 0.03}
	belly, head := vec{0, 0.97, 0}, vec{0, 1.41, -0.01}
	const bellyRadius, headRadius = 0.32, 0.215
	// A lump of coal, half sunk into a ball, so far right and up from its front.
	lump := func(centre vec, radius, right, up, size float64) part {
		return ball(centre.Add(vec{right, up, -math.Sqrt(radius*radius - right*right - up*up)}), size, coal)
	}
	arm := func(side, lift float64) []part {
		elbow, hand := vec{side * 0.46, 1.10 + lift/2, -0.03}, vec{side * 0.54, 1.17 + lift, -0.06}
		return []part{
			rod(vec{side * 0.27, 1.05, 0}, elbow, 0.018, 0.014, twig),
			rod(elbow, hand.Add(vec{side * 0.03, 0.09, 0}), 0.014, 0.007, twig),
			rod(hand.Add(vec{side * -0.03, -0.025, 0}), hand.Add(vec{side * 0.055, -0.005, -0.03}), 0.009, 0.005, twig),
		}
	}
	// The hat is tipped to one side.
	hat := func(height float64) vec { return head.Add(vec{0.14, 0.99, 0.05}.Mul(height)) }

	parts := []part{ball(vec{0, 0.40, 0}, 0.45, snow).stretched(1, 0.40/0.45, 1), ball(belly, bellyRadius, snow)}
	for _, up := range []float64{-0.11, 0.01, 0.13} {
		parts = append(parts, lump(belly, bellyRadius, 0, up, 0.026))
	}
	parts = append(append(parts, arm(-1, 0.12)...), arm(1, -0.02)...)
	parts = append(parts,
		rod(vec{0.13, 1.22, -0.185}, vec{0.19, 1.06, -0.255}, 0.045, 0.05, wool).stretched(1, 1, 0.6),
		rod(vec{0.19, 1.06, -0.255}, vec{0.205, 0.90, -0.255}, 0.05, 0.055, wool).stretched(1, 1, 0.5),
		ball(vec{0, 1.24, -0.005}, 0.24, wool).stretched(1, 0.27, 1),
		ball(head, headRadius, snow),
		rod(head.Add(vec{0, 0.005, -0.2}), head.Add(vec{0.01, -0.005, -0.40}), 0.032, 0.006, carrot),
		lump(head, headRadius, -0.072, 0.07, 0.021),
		lump(head, headRadius, 0.072, 0.07, 0.021),
	)
	for _, right := range []float64{-0.09, -0.048, 0, 0.048, 0.09} {
		parts = append(parts, lump(head, headRadius, right, 4.5*right*right-0.088, 0.0125))
	}
	return append(parts,
		drum(hat(0.15), hat(0.168), 0.225, 0.225, felt),
		drum(hat(0.168), hat(0.215), 0.146, 0.148, wool),
		drum(hat(0.168), hat(0.372), 0.138, 0.155, felt),
	)
}
