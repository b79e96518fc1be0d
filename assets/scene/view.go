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
	ViewSnowDepth     View = 10 // a map of the snow's depth
	ViewSlope         View = 11 // a map of the ground's slope
	ViewContours      View = 12 // a map of the ground's elevation
	ViewDisocclusion  View = 19 // why a pixel has no history
	ViewSpatialBudget View = 20 // which pixels spent spatial reuse
	ViewRejection     View = 21 // rejection codes; black kept its history
	ViewLighting      View = 22 // reservoir lighting before the denoiser
	ViewShift         View = 23 // how each work pixel's sample is taken to other surfaces
	ViewDomain        View = 24 // where it lies
	ViewConfidence    View = 25 // how many frames of candidates it stands for
	ViewTrust         View = 26 // the denoiser's trust in its history
	ViewPressure      View = 27 // what the adaptive budget goes by
)

type viewDeclaration struct {
	name   string
	legend Legend
}

// views is the one source of each view's name, its legend in the window and its row in the docs.
var views = map[View]viewDeclaration{
	ViewFinal: {"final", Legend{About: "The finished picture."}},
	ViewLevel: {"level", Legend{
		About: "The level of the tile pyramid that each patch is drawn from. Colours repeat every six levels.",
		Keys: []Key{
			key(vermilion, "0, 6"), key(lemon, "1, 7"), key(jade, "2, 8"),
			key(azure, "3, 9"), key(navy, "4, 10"), key(orchid, "5, 11"), notSnow,
		},
	}},
	ViewStride: {"stride", Legend{
		About: "How far apart each patch's vertices are.",
		Keys:  []Key{key(vermilion, "1 cell"), key(lemon, "2 cells"), key(jade, "4 cells"), notSnow},
	}},
	ViewMorph: {"morph", Legend{
		About: "How far the mesh has turned into the next coarser one.",
		Keys:  []Key{key(navy, "not at all"), key(lemon, "wholly")}, Blends: true,
	}},
	ViewBuilt: {"built", Legend{
		About: "Which tiles this frame built.",
		Keys:  []Key{key(vermilion, "built now"), key(chalk, "kept"), notSnow},
	}},
	ViewCascade: {"cascade", Legend{
		About: "Where the sun's shadow comes from.",
		Keys: []Key{
			key(vermilion, "cascade 0"), key(lemon, "1"), key(jade, "2"), key(azure, "3"), key(navy, "beyond them"), key(grey, "no sun"),
		},
	}},
	ViewWireframe: {"wireframe", Legend{
		About: "The snow's mesh.",
		Keys:  []Key{key(navy, "patch edge"), key(azure, "triangle edge"), key(chalk, "inside"), notSnow},
	}},
	ViewSplit: {"split", Legend{
		About: "From the left: the cached snow path, the legacy path, and eight times their difference.",
		Keys:  []Key{key(black, "the same"), key(chalk, "32 codes apart")}, Blends: true,
	}},
	ViewNormal: {"normal", Legend{
		About: "The shading normal, with x, y and z as red, green and blue.",
		Keys: []Key{
			key(rgb(128, 255, 128), "up"), key(rgb(128, 128, 0), "north"), key(rgb(255, 128, 128), "east"),
			key(rgb(128, 128, 255), "south"), key(rgb(0, 128, 128), "west"),
		},
	}},
	ViewSun: {"sun", Legend{
		About: "How much of the sun reaches each point.",
		Keys:  []Key{key(black, "none"), key(chalk, "all")}, Blends: true,
	}},
	ViewSnowDepth: {"snow-depth", Legend{
		About: "The depth of the snow. It is illustrative, and no avalanche forecast.",
		Keys: []Key{
			{rgb(176, 150, 116), "bare", 0}, {rgb(244, 241, 214), "0.1", 0.1}, {rgb(190, 226, 196), "0.25", 0.25},
			{rgb(112, 194, 204), "0.5", 0.5}, {rgb(62, 138, 198), "1", 1}, {rgb(76, 78, 168), "2", 2}, {rgb(132, 44, 128), "4 m", 4},
		},
		Blends: true,
	}},
	ViewSlope: {"slope", Legend{
		About: "The slope of the ground under the snow. It is no avalanche forecast.",
		Keys: []Key{
			{paper, "under 30°", 0}, {rgb(244, 220, 66), "30° to 35°", 30},
			{rgb(240, 138, 46), "35° to 40°", 35}, {rgb(204, 44, 66), "40° and over", 40},
		},
	}},
	ViewContours: {"contours", Legend{
		About: "The elevation of the ground under the snow. Lines fade where they would crowd.",
		Keys: []Key{
			{paper, "ground", 0}, {rgb(196, 176, 146), "1 m", 1}, {rgb(176, 124, 72), "10 m", 10}, {rgb(112, 62, 26), "100 m", 100},
		},
	}},
	ViewDisocclusion: {"disocclusion", Legend{
		About: "Why a pixel has no history of its light.",
		Keys:  []Key{key(red, "was outside"), key(green, "was hidden"), key(blue, "lost its support"), key(black, "has one")},
	}},
	ViewSpatialBudget: {"spatial-budget", Legend{
		About: "Which pixels spent spatial reuse on this frame.",
		Keys:  []Key{key(green, "spent"), key(blue, "skipped"), key(black, "no surface")},
	}},
	ViewRejection: {"rejection", Legend{
		About: "Every reason for which a pixel's history was rejected.",
		Keys: []Key{
			key(red, "was outside"), key(green, "was hidden"), key(blue, "lost its support"),
			key(yellow, "jittered over an edge"), key(chalk, "first frame"), key(black, "kept"),
		},
	}},
	ViewLighting: {"lighting", Legend{
		About: "The sampler's light before the denoiser, in cd/m².",
		Keys:  []Key{key(black, "0.01"), key(rgb(128, 128, 128), "10"), key(chalk, "10,000")}, Blends: true,
	}},
	ViewShift: {"shift", Legend{
		About: "How the sample that gives a pixel most light is taken to another surface.",
		Keys: []Key{
			key(vermilion, "cone"), key(lemon, "carried"), key(jade, "direction"), key(azure, "reconnected"), key(orchid, "frozen"), key(black, "none"),
		},
	}},
	ViewDomain: {"domain", Legend{
		About: "Where the sample that gives a pixel most light lies.",
		Keys: []Key{
			key(vermilion, "point"), key(lemon, "sphere"), key(jade, "spot"), key(azure, "tube"), key(orchid, "body"),
			key(chalk, "triangle"), key(navy, "sky"), key(grey, "bounce"), key(black, "none"),
		},
	}},
	ViewConfidence: {"confidence", Legend{
		About: "How many frames of candidates a pixel's reservoirs stand for, at eight codes a frame.",
		Keys:  []Key{key(rgb(8, 8, 8), "1"), key(rgb(128, 128, 128), "16"), key(rgb(248, 248, 248), "31")}, Blends: true,
	}},
	ViewTrust: {"trust", Legend{
		About: "The share of the lamps' denoised light that comes from its history.",
		Keys:  []Key{key(black, "none"), key(chalk, "all")}, Blends: true,
	}},
	ViewPressure: {"pressure", Legend{
		About: "How much each tile stands to gain from spatial reuse. The adaptive budget goes by it.",
		Keys:  []Key{key(black, "settled"), key(chalk, "all new")}, Blends: true,
	}},
}

// Legend says how to read the view. Its Keys must not be changed.
func (v View) Legend() Legend { return views[v].legend }

// Views lists every view in order of number.
func Views() []View { return slices.Sorted(maps.Keys(views)) }

// String returns the view's name.
func (v View) String() string {
	if d, ok := views[v]; ok {
		return d.name
	}
	return strconv.Itoa(int(v))
}

// MarshalText returns the view's name.
func (v View) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a view's name or number.
func (v *View) UnmarshalText(text []byte) error {
	for view, d := range views {
		if strings.EqualFold(string(text), d.name) || string(text) == strconv.Itoa(int(view)) {
			*v = view
			return nil
		}
	}
	return fmt.Errorf("%q is not a view; use %s", text, viewChoices())
}

func viewChoice(field func(*Settings) *View) codec {
	c := textual(field, viewChoices())
	for _, view := range Views() {
		c.choices = append(c.choices, view.String())
	}
	return c
}

func viewChoices() string {
	var names []string
	for _, view := range Views() {
		names = append(names, fmt.Sprintf("%d %s", view, view))
	}
	return suggest.OneOf(names)
}
