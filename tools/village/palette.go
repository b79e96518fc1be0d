package main

// Albedos, linear.
var (
	snow      = vec{0.88, 0.9, 0.93}
	iron      = vec{0.03, 0.03, 0.035}
	darkWood  = vec{0.09, 0.055, 0.035}
	stone     = vec{0.3, 0.29, 0.28}
	needles   = vec{0.025, 0.06, 0.04}
	copper    = vec{0.2, 0.42, 0.33}
	gold      = vec{0.85, 0.6, 0.2}
	red       = vec{0.55, 0.05, 0.04}
	whitewash = vec{0.8, 0.76, 0.68}

	timbers  = []vec{{0.3, 0.15, 0.07}, {0.2, 0.1, 0.05}, {0.38, 0.22, 0.1}, {0.15, 0.09, 0.06}, {0.33, 0.12, 0.06}, {0.24, 0.17, 0.12}}
	plasters = []vec{whitewash, {0.72, 0.62, 0.45}, {0.66, 0.62, 0.58}, {0.42, 0.4, 0.37}, {0.7, 0.52, 0.38}}
	shutters = []vec{{0.05, 0.16, 0.08}, {0.35, 0.04, 0.03}, {0.06, 0.11, 0.18}, darkWood}
)

// Colours of the light in windows, and its range of luminance in cd/m².
var windowLights = []vec{{1, 0.5, 0.16}, {1, 0.56, 0.22}, {1, 0.43, 0.11}, {1, 0.62, 0.3}}

const dimWindow, brightWindow = 12, 30

// amber is yellower than a black body, whose light would add up to pink under the blue sky.
// Its luminance is 1.
var amber = vec{1.6, 0.905, 0.18}

var (
	streetLamp = bulb{candela: 100, radius: 0.1, color: amber}
	porchLamp  = bulb{candela: 30, radius: 0.06, color: amber}
	floodlight = bulb{candela: 3500, radius: 0.12, kelvin: 4000}
	warmBulb   = bulb{candela: 1.1, radius: 0.04, kelvin: 2900}
	fairyLight = bulb{candela: 0.8, radius: 0.03, kelvin: 2900}
	towerFlood = bulb{candela: 2200, radius: 0.1, color: amber}

	festoon = []bulb{
		{candela: 1.2, radius: 0.045, color: vec{1, 0.03, 0.01}},
		{candela: 1.2, radius: 0.045, color: vec{1, 0.45, 0.03}},
		{candela: 0.6, radius: 0.045, color: vec{0.08, 1, 0.06}},
		{candela: 1.6, radius: 0.045, color: vec{0.04, 0.16, 1}},
	}
)
