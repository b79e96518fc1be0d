package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

const preamble = `# A village in an alpine valley, at dusk. Written by tools/village.
version = 1

[terrain]
kind = "alpine"

[snow]
depth = 0.5
relief = 0.7
wind = { from = 290.0, speed = 4.0 }

[sky]
sun = [290.0, -4.0]

# The main street runs north along x = 0, and the camera's routes follow it.
[camera]
position = [0.0, 70.0]
look_at = { x = 0.0, z = 20.0, above = 9.0 }`

// plot is where a chalet stands, and the compass direction that its gable faces.
type plot struct {
	x, z, yaw float64
	detail    detail
}

// mainStreet is placed by eye: the fronts turn a little towards the camera, and open out
// around the square.
var mainStreet = []plot{
	{-15.5, 50, 122, nearby}, {15.5, 47, 240, nearby},
	{-13.5, 33, 108, nearby}, {14.5, 30, 252, nearby},
	{-26, 12, 112, middling}, {29, 8, 250, middling},
	{-13, -16, 168, nearby}, {-29, -9, 140, middling},
	{-13, -36, 100, middling}, {13.5, -46, 256, middling},
	{-13.5, -54, 104, middling}, {13, -64, 262, middling},
	{-13, -82, 112, middling}, {14, -88, 245, middling},
	{-15, 78, 84, middling}, {15, 74, 276, middling},
}

// lanes branch off the main street and the square.
var lanes = [][]mgl64.Vec2{
	{{-20, 64}, {-60, 58}, {-105, 36}},
	{{22, 61}, {62, 52}, {108, 28}},
	{{-36, 1}, {-70, -10}, {-112, -44}},
	{{36, -6}, {72, -20}, {110, -56}},
	{{-4, -104}, {-26, -140}, {-34, -186}},
}

func compose() string {
	v := &village{random: rand.New(rand.NewPCG(7, 1))}
	v.line("%s", preamble)
	for _, p := range mainStreet {
		v.at(p.x, p.z, p.yaw).chalet(p.detail)
	}
	v.streetLights()
	v.square()
	v.foreground()
	for _, lane := range lanes {
		v.lane(lane)
	}
	v.slopes()
	v.walker("stroll", 0.9, red, []mgl64.Vec2{{2.6, 46}, {2.4, 22}, {3, -4}, {2.6, -120}})
	v.walker("errand", 1.1, vec{0.05, 0.12, 0.3}, []mgl64.Vec2{{-20, 0}, {-3, 18}, {-2.6, 120}})
	return v.String()
}

func (v *village) streetLights() {
	v.heading("Street lamps")
	for i, z := range []float64{83, 71, 59.5, 51, 40, 31, 21, -6, -22, -34, -46, -58, -70, -82, -94} {
		d := distant
		if z > 20 && z < 70 {
			d = nearby
		}
		v.at(5.2*float64(i%2*2-1), z, 0).lampPost(streetLamp, d)
	}
	v.heading("Strings of lights across the street")
	for i, z := range []float64{53, 42, 35, 27, -38, -52, -66, -84} {
		s, skew := v.at(0, z, 0), float64(1-i%2*2)*1.6
		west, east := vec{-6.8, 6.2, skew}, vec{6.8, 6.2, -skew}
		for _, end := range []vec{west, east} {
			s.moved(vec{end[0] * 1.015, 0, end[2]}, 0).block(0.1, 0.1, footing, end[1]+0.1, darkWood)
		}
		kinds := festoon
		if i%2 == 1 {
			kinds = []bulb{{candela: 0.9, radius: 0.04, kelvin: 3100}}
		}
		s.garland(sagging(west, east, 1.1), 0.42, kinds...)
	}
}

func (v *village) square() {
	v.at(8, -15, 186).chapel()
	v.at(-7.5, 9, 0).festiveFir(11)
	for _, p := range []plot{{x: 11, z: 14, yaw: 225}, {x: 16, z: 4, yaw: 230}, {x: -15, z: -2, yaw: 150}} {
		v.at(p.x, p.z, p.yaw).stall()
	}
	v.at(4.8, 7, 215).snowman(1.9)
}

func (v *village) foreground() {
	v.at(3.9, 62, 215).snowman(1.65)
	v.at(5.1, 61.6, 230).snowman(1.05)
	v.at(-7.4, 60, 105).fence(9)
	v.at(8.2, 57.5, 250).fence(7)
	for _, fir := range []vec{{-25, 15, 38}, {25, 14, 36}, {22, 13, -30}, {-23, 14, -28}, {9.6, 4.2, 54.5}} {
		v.at(fir[0], fir[2], 0).fir(fir[1], 7)
	}
}

// lane lines both sides of a lane with chalets, and lights it.
func (v *village) lane(line []mgl64.Vec2) {
	const frontage, setback = 21.0, 12.0
	for i := 1; i < len(line); i++ {
		way := line[i].Sub(line[i-1])
		right := mgl64.Vec2{-way[1], way[0]}.Normalize()
		plots := math.Round(way.Len() / frontage)
		for j := range int(plots) {
			middle := line[i-1].Add(way.Mul((float64(j) + 0.6) / plots))
			for _, side := range []float64{-1, 1} {
				p := middle.Add(right.Mul(side * (setback + v.between(0, 4))))
				if math.Abs(p[0]) > 11 && !nearMainStreet(p) {
					// Gables face the midday sun, as they do in the Alps.
					v.at(p[0], p[1], 180+v.between(-32, 32)).chalet(distant)
				}
			}
			v.at(middle[0], middle[1], 0).lampPost(laneLamp, distant)
		}
	}
}

func nearMainStreet(p mgl64.Vec2) bool {
	for _, built := range mainStreet {
		if p.Sub(mgl64.Vec2{built.x, built.z}).Len() < 15 {
			return true
		}
	}
	return false
}

// slopes lights a piste and the paths that climb out of the valley.
func (v *village) slopes() {
	v.heading("The floodlit piste")
	piste := []mgl64.Vec2{{150, -330}, {260, -620}, {420, -860}, {470, -1120}, {640, -1380}}
	for _, offset := range []float64{-18, 18} {
		v.trail(piste, 36, offset, 12, floodlight)
	}
	v.heading("Paths")
	for _, path := range [][]mgl64.Vec2{
		{{-34, -190}, {-90, -420}, {-330, -640}, {-260, -860}, {-520, -980}, {-420, -1220}, {-700, -1380}},
		{{-112, -44}, {-260, -110}, {-420, -60}, {-470, -260}, {-610, -170}, {-660, -420}},
		{{110, -56}, {270, -90}, {430, -20}, {470, -230}, {610, -150}, {660, -380}},
	} {
		v.trail(path, 20, 0, 3, pathLamp)
	}
}
