package gltf

import (
	"math"
	"slices"
	"testing"

	"github.com/firn/firn/internal/testfiles"
)

// The files are cwebp's, and the texels are what dwebp reads from them.
func TestWebPTexturesKeepTheirColours(t *testing.T) {
	for file, want := range map[string][]uint8{
		"UklGRiAAAABXRUJQVlA4TBQAAAAvAQAAEA8wQPs//w/8Dy1UIKL/AQ==":                                         {255, 0, 0, 255, 0, 64, 255, 128},
		"UklGRkAAAABXRUJQVlA4IDQAAAAQAgCdASoCAAIAAAAAJaACdLoB+AH6AAPIAP7+67y/+o1fqgN//UbP/9hsPB+JA//sHwAA": {199, 40, 39, 255},
	} {
		g := &testfiles.GLTF{}
		m, err := Read(g.Write(t, `"extensionsRequired":["EXT_texture_webp"],"images":[{"uri":"data:image/webp;base64,`+file+`"}],
			"textures":[{"extensions":{"EXT_texture_webp":{"source":0}}}],"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
			"meshes":[{"primitives":[`+g.Box([3]float32{}, [3]float32{1, 1, 1}, 0)+`]}],"nodes":[{"mesh":0}]`))
		if err != nil {
			t.Fatal(err)
		}
		got := m.Materials[0].Finish.Color.Texture.Mips[0].Pix[:len(want)]
		if !slices.EqualFunc(got, want, func(a, b uint8) bool { return math.Abs(float64(a)-float64(b)) <= 1 }) {
			t.Errorf("the texels are %v, want %v", got, want)
		}
	}
}
