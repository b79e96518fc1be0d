package post

import (
	"bytes"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTheLandBeyondTheLampsShowsInBlue(t *testing.T) {
	r := smallDarkroom(t)
	const openSnow = 0.0015
	village := func(_, y int) mgl32.Vec3 {
		if y >= 30 {
			return mgl32.Vec3{1.5, 0.9, 0.3}
		}
		return grey(openSnow)
	}
	night := Params{Auto: true, Memory: 1, OpenSnow: openSnow}
	picture, plain := r.develop(village, night), r.develop(village, auto)
	if land, unaided := picture.RGBAAt(40, 0), plain.RGBAAt(40, 0); land.G < 25 || land.G > 60 || land.B < land.R+15 || unaided.G > 8 {
		t.Errorf("dark snow is %v with night vision and %v without", land, unaided)
	}
	if street := picture.RGBAAt(40, 35); street.R < street.B+30 || street.G < 130 || street.G > 200 {
		t.Errorf("lamplit snow is %v", street)
	}
	// The same radiance, from iron under a lamp.
	r.pallor = 0.2
	if iron := r.develop(village, night).RGBAAt(40, 0); iron.G > picture.RGBAAt(40, 0).G/2 {
		t.Errorf("a dark thing is lifted to %v", iron)
	}
	for name, pair := range map[string][2]Params{
		"a fixed exposure": {{EV: 2, OpenSnow: openSnow}, {EV: 2}},
		"dusk":             {{Auto: true, Memory: 1, OpenSnow: 1.5}, auto},
	} {
		if !bytes.Equal(r.develop(village, pair[0]).Pix, r.develop(village, pair[1]).Pix) {
			t.Errorf("%s has night vision", name)
		}
	}
}

func TestTheMoonsBloomLeavesItsShape(t *testing.T) {
	r := smallDarkroom(t)
	moon := spot(image.Pt(40, 20), grey(3000), grey(0.02))
	picture := r.develop(moon, Params{Auto: true, Memory: 1, OpenSnow: 0.02})
	if disc, beside, far := picture.RGBAAt(40, 20).G, picture.RGBAAt(43, 20).G, picture.RGBAAt(2, 2).G; disc != 255 || beside > 180 || beside <= far {
		t.Errorf("the moon has code %d, the sky beside it %d, and the sky far off %d", disc, beside, far)
	}
}
