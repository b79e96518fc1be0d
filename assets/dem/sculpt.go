package dem

import (
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/heightmap"
)

// sculpt returns the eroded land at twice its resolution, with what erosion does
// not make: the horn, the crags and the swell of the valley floor.
func (l *land) sculpt() heightmap.Map {
	broad := blurred(l.heights, 3)
	l.raiseHorn(broad)
	l.settleScree()
	l.each(func(n int, x, z float32) {
		// Moraines lie along the sides of the floor.
		swell := calc.Mix(1.6, 7, calc.Smoothstep(0, 150, l.trunk.V[n]))
		l.heights.V[n] += swell * heightmap.Fractal(x/170, z/170, 1, l.seed+8)
	})

	coarse := *l
	l.cell /= 2
	l.heights = heightmap.New(2*coarse.heights.W, 2*coarse.heights.H)
	bendX, bendZ, crag := coarse.newMap(), coarse.newMap(), coarse.newMap()
	slopeX, slopeZ := coarse.newMap(), coarse.newMap()
	smooth := heightmap.Blur.Apply(coarse.heights, heightmap.Extend)
	coarse.each(func(n int, x, z float32) {
		// Streams that ran along the grid are bent off it.
		bend := 42 / coarse.cell * calc.Smoothstep(0, 400, coarse.trunk.V[n])
		bendX.V[n] = bend * heightmap.Fractal(x/520, z/520, 2, l.seed+6)
		bendZ.V[n] = bend * heightmap.Fractal(x/520, z/520, 2, l.seed+7)
		di, dj := smooth.Gradient(n%smooth.W, n/smooth.W)
		slopeX.V[n], slopeZ.V[n] = di/coarse.cell, dj/coarse.cell
		steepness := length(slopeX.V[n], slopeZ.V[n])
		crest := (coarse.heights.V[n] - smooth.V[n]) / coarse.cell
		crag.V[n] = calc.Smoothstep(0.6, 1.2, steepness+1.6*crest) + 0.1*calc.Smoothstep(0.2, 0.5, steepness)
	})
	bendX, bendZ = heightmap.Double.Apply(bendX, heightmap.Repeat), heightmap.Double.Apply(bendZ, heightmap.Repeat)

	side := l.heights.W
	l.each(func(n int, x, z float32) {
		u, v := float32(n%side)/2-0.25+bendX.V[n], float32(n/side)/2-0.25+bendZ.V[n]
		y := float32(coarse.heights.Cubic(float64(u), float64(v)))
		if rough := crag.Linear(u, v); rough > 0.01 {
			y += rough * l.crags(x, z, y, slopeX.Linear(u, v), slopeZ.Linear(u, v))
		}
		l.heights.V[n] = y
	})
	return l.heights
}

// blurred returns m without the detail finer than 2^halvings samples.
func blurred(m heightmap.Map, halvings int) heightmap.Map {
	if halvings == 0 {
		return heightmap.Blur.Apply(m, heightmap.Repeat)
	}
	out := heightmap.New(m.W, m.H)
	heightmap.Double.Into(out, blurred(heightmap.HalveSoft.Apply(m, heightmap.Repeat), halvings-1), heightmap.Repeat)
	return out
}

// raiseHorn gives the peak its outline and keeps the gullies that were cut in it.
// Other summits are held below it.
func (l *land) raiseHorn(broad heightmap.Map) {
	const knee, headroom = 1300, 450
	l.each(func(n int, x, z float32) {
		y, mean := l.heights.V[n], broad.V[n]
		if over := mean - knee; over > 0 {
			y -= over - over/(1+over/headroom)
		}
		// Erosion alone leaves ridges of even height. This parts them into summits and passes.
		y += calc.Smoothstep(500, 1500, mean) * 420 * (0.22 - calc.Abs(heightmap.Fractal(x/2100, z/2100, 1, l.seed+15)))
		r := l.fromPeak(x, z)
		if share := calc.Smoothstep(2600, 900, r) * calc.Smoothstep(0, 600, l.valley.V[n]); share > 0 {
			detail := (l.heights.V[n] - mean) * calc.Mix(0.15, 1, calc.Smoothstep(0, 1100, r))
			y = calc.Mix(y, l.horn(x, z)+detail, share)
		}
		l.heights.V[n] = y
	})
}

// settleScree fills the hollows of gentle ground with debris, and rounds it off.
func (l *land) settleScree() {
	soft := blurred(l.heights, 1)
	l.each(func(n int, _, _ float32) {
		di, dj := soft.Gradient(n%soft.W, n/soft.W)
		gentle := calc.Smoothstep(0.75, 0.25, length(di, dj)/l.cell)
		gentle *= calc.Smoothstep(0, 6*l.cell, l.trunk.V[n]) // the floor stays as it is
		y := l.heights.V[n]
		if soft.V[n] < y {
			gentle *= calc.Smoothstep(900, 200, y) // high crests stay sharp
		}
		l.heights.V[n] = calc.Mix(y, soft.V[n], 0.7*gentle)
	})
}

// crags is the height of ribs and ledges on bare rock with a given slope.
func (l *land) crags(x, z, y, slopeX, slopeZ float32) float32 {
	steepness := length(slopeX, slopeZ) + 1e-6
	wide := max(110, 6*l.cell)
	ribs, across := heightmap.Gullies(x/wide, z/wide, slopeX/steepness, slopeZ/steepness, l.seed+9)
	// Lesser ribs branch off down the sides of the greater.
	slopeX, slopeZ = slopeX+0.1*across*slopeZ, slopeZ-0.1*across*slopeX
	slope := length(slopeX, slopeZ) + 1e-6
	lesser, _ := heightmap.Gullies(x/(0.42*wide), z/(0.42*wide), slopeX/slope, slopeZ/slope, l.seed+10)
	ledges := heightmap.Noise((y+0.22*x+0.1*z)/(0.4*wide), (x-z)/(3*wide), l.seed+11)
	// Creased noise breaks the faces into facets. On a cliff it takes more height to show.
	facets := 0.3 - calc.Abs(heightmap.Fractal(x/(0.6*wide), z/(0.6*wide), 2, l.seed+16))
	return 11*ribs + 6*lesser + (5*ledges+13*facets)*min(steepness, 1.8)
}
