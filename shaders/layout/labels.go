package layout

// The classes that shaders give by themselves, as scene.CommonClasses numbers them.
const (
	ClassSky   uint32 = 0
	ClassSnow  uint32 = 1
	ClassTrack uint32 = 2
	ClassRock  uint32 = 3
)

// The labels that label.comp writes.
const (
	LabelID uint32 = iota
	LabelClass
)

// LabelParams asks for one plane of labels.
type LabelParams struct {
	Label     uint32
	FirstProp uint32 // the id of prop 0
}
