package layout

const (
	// MeterBins is the size of the histogram of luminance.
	MeterBins = 256
	// MeterBinSteps is how finely a place within a bin is recorded.
	MeterBinSteps = 64
	// MeterMemory is the most frames that automatic exposure can remember.
	MeterMemory = 64
)

// MeterState is what the light meter keeps on the GPU.
type MeterState struct {
	// What to multiply this frame's radiance by, in m²/cd.
	Exposure float32
	// How much more the dimmest light gets, and the luminance in cd/m² at which
	// that gain has begun to give out.
	Lift, LiftKnee float32
	Night          float32 // as in MeterParams
	// Each frame's exposure in stops, had it been the only one, with the newest first.
	Readings [MeterMemory]float32
	// The histogram, which is empty between frames: the texels in each bin, and
	// the sum of how far into the bin they lie, in MeterBinSteps.
	Counts, Offsets [MeterBins]uint32
}

// MeterParams is the push constants of post/expose.comp.
type MeterParams struct {
	Frames   uint32  // how many readings to average, this one among them
	Manual   float32 // the exposure to use in their place, if not 0
	Night    float32 // how far the eye has turned to night vision, 0 to 1
	OpenSnow float32 // the luminance of snow under the sky alone, cd/m²
}

// BloomLevels is the most levels in the bloom's pyramid.
const BloomLevels = 7

// BloomUnit is the exposed value of 1 in the bloom's half floats, which then hold the sun.
const BloomUnit = 64.0

// PostSizes is the push constants of the passes that read the picture or the glare.
type PostSizes struct {
	Picture, Grid IVec2
	Bloom         IVec2   // its finest level
	BloomShare    float32 // of all light, that the lens scatters
	_             uint32
}
