package main

// chapel builds a tower with an onion dome, and a nave behind it.
func (s site) chapel() {
	s.heading("Chapel")
	const side, height = 5.0, 19.0
	s.block(side, side, footing, height, whitewash)
	s.block(side+0.3, side+0.3, 6.6, 6.9, stone)
	s.block(side+0.3, side+0.3, 14.2, 14.5, stone)
	s.block(side+0.7, side+0.7, height, height+0.35, stone)
	s.block(side+0.6, side+0.6, height+0.35, height+0.6, snow)
	s.dome(height + 0.6)
	for i := range 4 {
		face, _ := s.wall(i, side, side)
		face.arch(-0.8, 16.4, 0.9, 1.9)
		face.arch(0.8, 16.4, 0.9, 1.9)
		if i != 2 {
			face.clock(12.1)
		}
		// A lamp on each corner of the cornice lights the dome.
		face.lamp(vec{side/2 + 0.3, height + 0.85, -0.3}, porchLamp)
	}
	front, _ := s.wall(0, side, side)
	front.arch(0, 1.1, 1.7, 2.6)
	front.arch(0, 5, 0.6, 1)
	front.moved(vec{-1, 0, -9}, 0).lampPost(towerFlood)

	r := roof{width: 10, length: 17, eaves: 7, pitch: 44, overhang: 0.5, gable: whitewash}
	nave := s.moved(vec{-4, 0, side/2 + r.length/2 - 1}, 0)
	nave.block(r.width, r.length, footing, r.eaves, whitewash)
	nave.roof(r)
	for _, i := range []int{1, 3} {
		face, _ := nave.wall(i, r.width, r.length)
		for x := -5.0; x <= 5; x += 5 {
			face.arch(x, 3.8, 1.1, 2.8)
		}
	}
	gable, _ := nave.wall(0, r.width, r.length)
	gable.arch(-1.8, 3.8, 1.1, 2.8)
}

func (s site) dome(y float64) {
	s.moved(vec{}, 45).block(3.1, 3.1, y, y+1.2, whitewash)
	s.ball(vec{0, y + 2.7, 0}, vec{5.2, 4.2, 5.2}, copper)
	s.ball(vec{0, y + 3.45, 0}, vec{4.5, 3.1, 4.5}, snow)
	s.ball(vec{0, y + 5.2, 0}, vec{1.3, 3.6, 1.3}, copper)
	s.ball(vec{0, y + 6.9, 0}, vec{1.9, 1.5, 1.9}, copper)
	s.ball(vec{0, y + 8, 0}, vec{0.45, 3.8, 0.45}, copper)
	s.block(0.12, 0.12, y+9.5, y+11.4, gold)
	s.box(vec{0, y + 10.8, 0}, vec{0.9, 0.12, 0.1}, gold)
}

// arch adds a glowing window with a round top.
func (s site) arch(x, y, width, height float64) {
	glass := part{at: vec{x, y, -0.04}, size: vec{width, height, 0.04}, color: windowLights[0], luminance: brightWindow}
	s.add(glass)
	glass.round, glass.at, glass.size = true, vec{x, y + height/2, -0.015}, vec{width, width, 0.02}
	s.add(glass)
}

func (s site) clock(y float64) {
	s.add(part{round: true, at: vec{0, y, -0.03}, size: vec{2.3, 2.3, 0.04}, color: vec{1, 0.85, 0.6}, luminance: dimWindow})
	s.box(vec{0, y + 0.42, -0.08}, vec{0.12, 1, 0.03}, iron)
	s.add(part{at: vec{-0.14, y - 0.24, -0.1}, size: vec{0.15, 0.7, 0.03}, roll: 30, color: iron})
}
