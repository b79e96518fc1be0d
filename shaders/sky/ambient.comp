// One invocation averages the sky over all directions, for one altitude and
// one elevation of the sun. It reads the table of the run before, so each run
// adds one order of scattering.
#version 460
#include "sky/mapping.glsl"
#include "sky/scatter.glsl"

layout(local_size_x = 8) in;

layout(binding = 3, rgba32f) writeonly uniform image2D next;

const int ELEVATIONS = 16;
const int AZIMUTHS = 3;
const int STEPS = 16;

// Of a winter landscape as a whole: snow, broken by forest, rock and shade.
const float REGIONAL_ALBEDO = 0.45;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(next);
    if (texel.x >= size.x) return;

    float sunRoot = mix(AMBIENT_FIRST_ROOT, 1.0, float(texel.x) / float(size.x - 1));
    bool onGround = texel.y == 0;
    float altitudeRoot = onGround ? 0.0 : float(texel.y - 1) / float(size.y - 2);
    // Kept under the airglow, which is modelled as seen from below.
    float altitude = min(altitudeRoot * altitudeRoot * SKY_TOP, 0.95 * AIRGLOW_ALTITUDE);
    float sine = horizonSine(altitude);
    float horizon = sine / (1.0 + sqrt(1.0 - sine * sine));

    vec4 sum = vec4(0.0);
    for (int i = onGround ? ELEVATIONS / 2 : 0; i < ELEVATIONS; i++) {
        vec3 v = (float(i) + vec3(0.0, 0.5, 1.0)) / float(ELEVATIONS);
        float low = skyDirection(vec2(0.0, v.x), horizon).y;
        float high = skyDirection(vec2(0.0, v.z), horizon).y;
        // The band's share of the sphere, or of the light on level ground.
        float share = onGround ? high * high - low * low : 0.5 * (high - low);
        for (int j = 0; j < AZIMUTHS; j++) {
            float azimuth = PI * (float(j) + 0.5) / float(AZIMUTHS);
            vec3 dir = skyDirection(vec2(sin(0.5 * azimuth), v.y), horizon);
            AirPath path = beginPath(altitude, dir, v.y < 0.5, sunRoot * abs(sunRoot));
            // So few directions would hit or miss the aureole by chance. Spread
            // it evenly: over the sphere, or over the sky, where it nearly all lies.
            path.miePhase = (onGround ? 1.7 : 1.0) / (4.0 * PI);
            sum += share / float(AZIMUTHS) * finishPath(path, STEPS, REGIONAL_ALBEDO);
        }
    }
    imageStore(next, texel, encodeAmbient(sum));
}
