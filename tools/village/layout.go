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
relief = 1.0
wind = { from = 290.0, speed = 4.0 }

[sky]
sun = [290.0, -5.0]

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
	{-13, -36, 100, middling}, {13.5, -46, 256, middling}, {14.5, -29, 264, distant},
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
	for i, z := range []float64{76, 67.4, 60.5, 50, 39, 31, 21, 12, -6, -20, -34, -46, -58, -70, -82, -94} {
		if post := v.at(4.9*float64(i%2*2-1), z, 0); z > 0 {
			post.twinLampPost()
		} else {
			post.lampPost(streetLamp)
		}
	}
	v.heading("Strings of lights across the street")
	v.at(0, 61.5, 0).stringOfLights(21, 7.8, 1.7, festoon...) // it arches over the peak in the first view
	for i, z := range []float64{36, 26, -38, -52, -62, -73} {
		if i%2 == 0 {
			v.at(0, z, 12).stringOfLights(13.6, 6.2, 1.1, warmBulb)
		} else {
			v.at(0, z, -12).stringOfLights(13.6, 6.2, 1.1, festoon...)
		}
	}
}

func (v *village) square() {
	v.at(8.5, 0, 186).chapel()
	v.at(-7.5, 9, 0).festiveFir(11)
	for _, p := range []plot{{x: 12, z: 17, yaw: 235}, {x: 19, z: 11, yaw: 210}, {x: -15, z: -2, yaw: 150}} {
		v.at(p.x, p.z, p.yaw).stall()
	}
	v.at(-3.6, 3, 160).snowman(1.9)
}

func (v *village) foreground() {
	v.at(3.4, 63, 205).snowman(1.65)
	v.at(4.6, 62.9, 225).snowman(1.05)
	v.at(-7.4, 60, 105).fence(9)
	v.at(8.2, 57.5, 250).fence(7)
	for _, fir := range []vec{{-25, 12, 38}, {25, 14, 36}, {26, 13, -16}, {-23, 14, -28}, {9.6, 4.2, 54.5}} {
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
			v.at(middle[0], middle[1], 0).lampPost(streetLamp)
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
	piste := []mgl64.Vec2{{-30, -1600}, {-20, -1900}, {-170, -2150}, {-110, -2420}, {-270, -2700}, {-340, -3000}}
	for _, offset := range []float64{-22, 22} {
		v.trail(piste, 55, offset, 16, floodlight)
	}
	v.heading("Paths")
	for _, path := range [][]mgl64.Vec2{
		{{-34, -190}, {-90, -420}, {-40, -900}, {-50, -1600}},
		{{-112, -44}, {-260, -110}, {-420, -60}, {-470, -260}, {-610, -170}, {-660, -420}},
		{{110, -56}, {270, -90}, {430, -20}, {470, -330}, {610, -200}, {660, -560}, {800, -420}, {900, -800}},
	} {
		v.trail(path, 20, 0, 3, streetLamp)
	}
}
