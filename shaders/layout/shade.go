package layout

// ShadeParams steers the blend of a frame into its history.
type ShadeParams struct {
	Accumulate uint32 // 1 keeps the plain mean of all frames
}

// The views that inspect.comp draws.
const (
	InspectLevel uint32 = iota
	InspectStride
	InspectMorph
	InspectBuilt
	InspectCascade
	InspectWireframe
	InspectNormal
	InspectSun
)

// The planes that aov.comp writes.
const (
	PlaneDepth uint32 = iota
	PlaneNormal
	PlaneMotion
	PlaneAlbedo
	PlaneSnow
	PlaneRadiance
)

// PlaneParams asks for one plane.
type PlaneParams struct {
	Plane    uint32
	Channels uint32
}
