// Code generated from layout/post.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_POST_GLSL
#define LAYOUT_POST_GLSL

#include "lib/prelude.glsl"

// MeterBins is the size of the histogram of luminance.
const int METER_BINS = 256;

// MeterBinSteps is how finely a place within a bin is recorded.
const int METER_BIN_STEPS = 64;

// MeterMemory is the most frames that automatic exposure can remember.
const int METER_MEMORY = 64;

// BloomLevels is the most levels in the bloom's pyramid.
const int BLOOM_LEVELS = 7;

// BloomUnit is the exposed value of 1 in the bloom's half floats, which then hold the sun.
const float BLOOM_UNIT = 64.0;

// MeterState is what the light meter keeps on the GPU.
struct MeterState {
    // What to multiply this frame's radiance by, in m²/cd.
    float exposure;
    // How much more the dimmest light gets, and the luminance in cd/m² at which
    // that gain has begun to give out.
    float lift;
    float liftKnee;
    float night; // as in MeterParams
    // Each frame's exposure in stops, had it been the only one, with the newest first.
    float readings[64];
    // The histogram, which is empty between frames: the texels in each bin, and
    // the sum of how far into the bin they lie, in MeterBinSteps.
    uint counts[256];
    uint offsets[256];
};

// MeterParams is the push constants of post/expose.comp.
struct MeterParams {
    uint frames; // how many readings to average, this one among them
    float manual; // the exposure to use in their place, if not 0
    float night; // how far the eye has turned to night vision, 0 to 1
    float openSnow; // the luminance of snow under the sky alone, cd/m²
};

// PostSizes is the push constants of the passes that read the picture or the glare.
struct PostSizes {
    ivec2 picture;
    ivec2 grid;
    ivec2 bloom; // its finest level
    float bloomShare; // of all light, that the lens scatters
    uint pad0;
};

#endif
