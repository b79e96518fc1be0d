package main

// Albedos, linear.
var (
	snow      = vec{0.88, 0.9, 0.93}
	iron      = vec{0.03, 0.03, 0.035}
	darkWood  = vec{0.09, 0.055, 0.035}
	stone     = vec{0.3, 0.29, 0.28}
	needles   = vec{0.025, 0.06, 0.04}
	copper    = vec{0.1, 0.22, 0.18}
	gold      = vec{0.85, 0.6, 0.2}
	red       = vec{0.55, 0.05, 0.04}
	whitewash = vec{0.8, 0.76, 0.68}

	timbers  = []vec{{0.3, 0.15, 0.07}, {0.2, 0.1, 0.05}, {0.38, 0.22, 0.1}, {0.15, 0.09, 0.06}, {0.33, 0.12, 0.06}, {0.24, 0.17, 0.12}}
	plasters = []vec{whitewash, {0.72, 0.62, 0.45}, {0.66, 0.62, 0.58}, {0.42, 0.4, 0.37}, {0.7, 0.52, 0.38}}
	shutters = []vec{{0.05, 0.16, 0.08}, {0.35, 0.04, 0.03}, {0.06, 0.11, 0.18}, darkWood}
)

// Colours of the light in windows, and its range of luminance in cd/m².
var windowLights = []vec{{1, 0.5, 0.16}, {1, 0.56, 0.22}, {1, 0.43, 0.11}, {1, 0.62, 0.3}}

const dimWindow, brightWindow = 9, 24

var (
	streetLamp = bulb{candela: 80, radius: 0.12, kelvin: 3100}
	laneLamp   = bulb{candela: 70, radius: 0.1, kelvin: 3000}
	porchLamp  = bulb{candela: 16, radius: 0.06, kelvin: 3000}
	pathLamp   = bulb{candela: 100, radius: 0.12, kelvin: 2700}
	floodlight = bulb{candela: 2200, radius: 0.12, kelvin: 4800}
	fairyLight = bulb{candela: 0.5, radius: 0.03, kelvin: 3000}

	festoon = []bulb{
		{candela: 1.1, radius: 0.045, color: vec{1, 0.07, 0.04}},
		{candela: 1.1, radius: 0.045, color: vec{1, 0.55, 0.1}},
		{candela: 0.7, radius: 0.045, color: vec{0.12, 1, 0.25}},
		{candela: 1.1, radius: 0.045, color: vec{0.12, 0.3, 1}},
	}
)
