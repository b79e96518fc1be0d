package gpu

import (
	"slices"
	"testing"

	"github.com/firn/firn/shaders"
)

func TestReflection(t *testing.T) {
	for name, want := range map[string]module{
		"add.comp": {stage: stageCompute, localSize: [3]int{64, 1, 1}, pushBytes: 8, bindings: []binding{
			{0, storageBuffer, stageCompute, false, 0, false}, {1, storageBuffer, stageCompute, true, 0, false}, {35, uniformBuffer, stageCompute, false, 0, false},
		}},
		"ramp.comp": {stage: stageCompute, localSize: [3]int{8, 4, 1}, bindings: []binding{
			{0, storageImage, stageCompute, true, formatTable[RGBA8].spirv, false},
		}},
		"sample.comp": {stage: stageCompute, localSize: [3]int{1, 1, 1}, pushBytes: 8, bindings: []binding{
			{0, sampledImage, stageCompute, false, 0, false}, {1, storageBuffer, stageCompute, true, 0, false},
		}},
		"place.vert": {stage: stageVertex, bindings: []binding{{0, storageBuffer, stageVertex, false, 0, false}}},
		"place.frag": {stage: stageFragment},
	} {
		got, err := reflectModule(shaders.Load("gputest/"+name).Code, nil)
		got.code = nil
		slices.SortFunc(got.bindings, func(a, b binding) int { return a.number - b.number })
		if err != nil || got.stage != want.stage || got.localSize != want.localSize || got.pushBytes != want.pushBytes ||
			!slices.Equal(got.bindings, want.bindings) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestReflectionRefusesWhatIsNotAModule(t *testing.T) {
	code := shaders.Load("gputest/add.comp").Code
	for _, bad := range [][]byte{nil, code[:20], code[:101], code[:200], code[4:]} {
		if _, err := reflectModule(bad, nil); err == nil {
			t.Errorf("%d bytes were accepted", len(bad))
		}
	}
}
