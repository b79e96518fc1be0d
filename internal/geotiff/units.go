package geotiff

import "strings"

// UnitNamed returns the length of a unit as people write it in metadata.
func UnitNamed(name string) (metres float64, ok bool) {
	name = strings.NewReplacer(" ", "", "_", "", "-", "", "meter", "metre", "feet", "foot").Replace(strings.ToLower(name))
	switch name {
	case "m", "metre", "metres":
		return 1, true
	case "dm", "decimetre", "decimetres":
		return 0.1, true
	case "cm", "centimetre", "centimetres":
		return 0.01, true
	case "mm", "millimetre", "millimetres":
		return 0.001, true
	case "km", "kilometre", "kilometres":
		return 1000, true
	case "ft", "foot", "internationalfoot":
		return 0.3048, true
	case "ftus", "usft", "footus", "usfoot", "ussurveyfoot":
		return 1200.0 / 3937, true
	}
	return 0, false
}
