package scene

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/firn/firn/internal/suggest"
)

// View is the final picture or a debug view. Its value is the number that --debug takes.
type View int

// The views.
const (
	ViewFinal         View = 0
	ViewLevel         View = 1  // level of the tile pyramid
	ViewStride        View = 2  // stride of each patch
	ViewMorph         View = 3  // progress towards the next coarser mesh
	ViewBuilt         View = 4  // tiles built on this frame
	ViewCascade       View = 5  // sun cascade
	ViewWireframe     View = 6  // triangle edges
	ViewSplit         View = 7  // cached, legacy and their difference
	ViewNormal        View = 8  // shading normal
	ViewSun           View = 9  // sun visibility, in grey
	ViewDisocclusion  View = 19 // why a pixel has no history
	ViewSpatialBudget View = 20 // which pixels spent spatial reuse
	ViewRejection     View = 21 // rejection codes; black kept its history
	ViewLighting      View = 22 // reservoir lighting before the denoiser
)

var viewNames = map[View]string{
	ViewFinal: "final", ViewLevel: "level", ViewStride: "stride", ViewMorph: "morph",
	ViewBuilt: "built", ViewCascade: "cascade", ViewWireframe: "wireframe", ViewSplit: "split",
	ViewNormal: "normal", ViewSun: "sun", ViewDisocclusion: "disocclusion",
	ViewSpatialBudget: "spatial-budget", ViewRejection: "rejection", ViewLighting: "lighting",
}

// Views lists every view in order of number.
func Views() []View { return slices.Sorted(maps.Keys(viewNames)) }

// String returns the view's name.
func (v View) String() string {
	if name, ok := viewNames[v]; ok {
		return name
	}
	return strconv.Itoa(int(v))
}

// MarshalText returns the view's name.
func (v View) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a view's name or number.
func (v *View) UnmarshalText(text []byte) error {
	for view, name := range viewNames {
		if strings.EqualFold(string(text), name) || string(text) == strconv.Itoa(int(view)) {
			*v = view
			return nil
		}
	}
	return fmt.Errorf("%q is not a view; use %s", text, viewChoices())
}

func viewChoices() string {
	var names []string
	for _, view := range Views() {
		names = append(names, fmt.Sprintf("%d %s", view, view))
	}
	return suggest.OneOf(names)
}
