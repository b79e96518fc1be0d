package geotiff

import (
	_ "embed"
	"strconv"
	"strings"
)

// EPSG codes of units of length.
const (
	millimetre = 1025
	centimetre = 1033
	metre      = 9001
	foot       = 9002
	surveyFoot = 9003
	kilometre  = 9036
)

// unitLengths are in metres.
var unitLengths = map[int]float64{
	millimetre: 0.001, centimetre: 0.01, metre: 1, kilometre: 1000, foot: 0.3048, surveyFoot: 1200.0 / 3937,
	9095: 0.3048007491, // the British foot of 1936, in which Irish heights are given
}

//go:embed units.txt
var systemsByUnit string

// unitOfSystem returns the code of the unit of an EPSG coordinate system.
func unitOfSystem(crs int) int {
	for line := range strings.Lines(systemsByUnit) {
		head, systems, _ := strings.Cut(line, ":")
		unit, err := strconv.Atoi(head)
		if err != nil {
			continue // a comment
		}
		for run := range strings.FieldsSeq(systems) {
			from, to, _ := strings.Cut(run, "-")
			first, _ := strconv.Atoi(from)
			last, _ := strconv.Atoi(to)
			if first <= crs && crs <= max(first, last) {
				return unit
			}
		}
	}
	return metre
}

// unitNamed returns the length of a unit as people write it in metadata.
func unitNamed(name string) (metres float64, ok bool) {
	name = strings.NewReplacer(" ", "", "_", "", "-", "", "meter", "metre", "feet", "foot").Replace(strings.ToLower(name))
	switch name {
	case "m", "metre", "metres":
		return 1, true
	case "dm", "decimetre", "decimetres":
		return 0.1, true
	case "cm", "centimetre", "centimetres":
		return unitLengths[centimetre], true
	case "mm", "millimetre", "millimetres":
		return unitLengths[millimetre], true
	case "km", "kilometre", "kilometres":
		return unitLengths[kilometre], true
	case "ft", "foot", "internationalfoot":
		return unitLengths[foot], true
	case "ftus", "usft", "footus", "usfoot", "ussurveyfoot":
		return unitLengths[surveyFoot], true
	}
	return 0, false
}
