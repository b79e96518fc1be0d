// What a scene has that most do not, and so must not pay for.
#ifndef LIB_SWITCHES
#define LIB_SWITCHES
#include "layout/props.glsl"

// The props' bindings set it, as gpu.Group.Switches.
layout(constant_id = 100) const uint PROP_SWITCHES = 0u;
const bool IMPORTS = (PROP_SWITCHES & SWITCH_IMPORTS) != 0u, MASKS = (PROP_SWITCHES & SWITCH_MASKS) != 0u;

#endif
