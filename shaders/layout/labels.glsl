// Code generated from layout/labels.go by go generate. DO NOT EDIT.
#ifndef LAYOUT_LABELS_GLSL
#define LAYOUT_LABELS_GLSL

#include "lib/prelude.glsl"

// The classes that shaders give by themselves, as scene.CommonClasses numbers them.
const uint CLASS_SKY = 0u;
const uint CLASS_SNOW = 1u;
const uint CLASS_TRACK = 2u;
const uint CLASS_ROCK = 3u;

// The labels that label.comp writes.
const uint LABEL_ID = 0u;
const uint LABEL_CLASS = 1u;

// LabelParams asks for one plane of labels.
struct LabelParams {
    uint label;
    uint firstProp; // the id of prop 0
};

#endif
