package render_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

const blackSky, sunInFront = "sky.model = 'none'", "sky.sun = [180, 30]"

// modelRig hangs a file's origin 20 m above the ground. All the files have a
// mask and none shapes the snow, so that they share one variant of the shaders.
func modelRig(t *testing.T, file, sky string, snow float64, changes ...func(*scene.Settings)) *rig {
	return newRig(t, fmt.Sprintf(`render = { snow-budget = 6, bounces = 0 }
		terrain.size = 4
		snow = { depth = %g, relief = 0 }
		%s
		prop = [{ file = %q, position = [0, 20, 0] }]`, snow, sky, file), changes...)
}

var (
	redTexel, greenTexel = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	blueTexel, greyTexel = color.NRGBA{0, 0, 255, 255}, color.NRGBA{188, 188, 188, 255} // 0.5
	holeTexel            = color.NRGBA{}
)

// The textures of the models: four colours under three samplers, holes in two corners, a normal
// map that leans right and up, and a glow on the left.
const modelTextures = `"samplers":[{"magFilter":9728},{"magFilter":9728,"wrapS":33071},{"magFilter":9728,"wrapS":33648}],
"textures":[{"source":0,"sampler":0},{"source":0,"sampler":1},{"source":0,"sampler":2},{"source":1,"sampler":0},{"source":2},{"source":3,"sampler":0}]`

func texturedModel() *testfiles.GLTF {
	g := &testfiles.GLTF{}
	g.Image(2, redTexel, greenTexel, blueTexel, greyTexel)
	g.Image(2, holeTexel, redTexel, redTexel, holeTexel)
	g.Image(1, color.NRGBA{179, 204, 217, 255})
	g.Image(2, greyTexel, color.NRGBA{A: 255})
	return g
}

const (
	matt   = `"metallicFactor":0`
	cutOut = `{"alphaMode":"MASK","pbrMetallicRoughness":{` + matt + `,"baseColorTexture":{"index":3}}}`
)

// A shot is the AOVs of a picture, which are asked for by the place that a pixel shows.
type shot struct {
	camera world.Camera
	size   scene.Size
	planes []render.Plane
}

func (r *rig) shoot(camera world.Camera, frames int, aovs ...render.AOV) shot {
	for n := range frames - 1 {
		must(r.t, r.Draw(render.Frame{Index: n, Camera: camera}))
	}
	return shot{camera, r.settings.Size, r.capture(render.Frame{Index: frames - 1, Camera: camera}, render.Request{AOVs: aovs}).AOVs}
}

func (s shot) pixel(p mgl64.Vec3) int {
	d := p.Sub(s.camera.Position)
	scale := float64(s.size.Height) / 2 / math.Tan(mgl64.DegToRad(s.camera.FOV/2)) / d.Dot(s.camera.Forward)
	return int(float64(s.size.Height)/2-d.Dot(s.camera.Up)*scale)*s.size.Width + int(float64(s.size.Width)/2+d.Dot(s.camera.Right())*scale)
}

func (s shot) at(plane int, p mgl64.Vec3) mgl64.Vec3 {
	v := s.planes[plane].Data[3*s.pixel(p):]
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func TestImportedMaterialsReachThePixels(t *testing.T) {
	g := texturedModel()
	textured := func(texture, more string) string {
		return `{"pbrMetallicRoughness":{"baseColorTexture":{"index":` + texture + more + `}}}`
	}
	moved := func(transform string) string { return `,"extensions":{"KHR_texture_transform":{` + transform + `}}` }
	type quarters [4]mgl64.Vec3 // upper left, upper right, lower left, lower right
	all := func(v mgl64.Vec3) quarters { return quarters{v, v, v, v} }
	r0, g0, b0, half := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}, mgl64.Vec3{0.5, 0.5, 0.5}
	var sky mgl64.Vec3
	const albedo, normal, radiance = 0, 1, 2
	panels := []struct {
		name, material, attributes string
		turned                     bool
		plane                      int
		want                       quarters
	}{
		{"texture", textured("0", ""), "", false, albedo, quarters{r0, g0, b0, half}},
		{"factor and vertex colour", `{"pbrMetallicRoughness":{"baseColorFactor":[0.5,1,0.2,1]}}`,
			fmt.Sprintf(`,"COLOR_0":%d`, g.Floats(3, 1, 0.3, 0.5, 1, 0.3, 0.5, 1, 0.3, 0.5, 1, 0.3, 0.5)), false, albedo, all(mgl64.Vec3{0.5, 0.3, 0.1})},
		{"repeat", textured("0", moved(`"offset":[1.5,0]`)), "", false, albedo, quarters{g0, r0, half, b0}},
		{"clamp", textured("1", moved(`"offset":[1,0]`)), "", false, albedo, quarters{g0, g0, half, half}},
		{"mirror", textured("2", moved(`"offset":[1,0]`)), "", false, albedo, quarters{g0, r0, half, b0}},
		{"rotation", textured("0", moved(`"offset":[0,1],"rotation":1.5707963`)), "", false, albedo, quarters{b0, r0, half, g0}},
		{"mips", textured("0", moved(`"scale":[64,64]`)), "", false, albedo, all(mgl64.Vec3{0.375, 0.375, 0.375})},
		{"second UV", `{"pbrMetallicRoughness":{"metallicRoughnessTexture":{"index":0},"baseColorTexture":{"index":0,"texCoord":1}}}`,
			fmt.Sprintf(`,"TEXCOORD_1":%d`, g.Floats(2, 0, 0, 1, 0, 0, 1, 1, 1)), false, albedo, quarters{b0, half, r0, g0}},
		{"mask", cutOut, "", false, albedo, quarters{sky, r0, r0, sky}},
		{"back", `{}`, "", true, albedo, all(sky)},
		{"two-sided back", `{"doubleSided":true}`, "", true, normal, all(b0)},
		{"normal map", `{"normalTexture":{"index":4}}`, "", false, normal, all(mgl64.Vec3{0.4, 0.6, 0.7}.Normalize())},
		{"glow", `{"pbrMetallicRoughness":{"baseColorFactor":[0,0,0,1]},"emissiveFactor":[1,0.5,0],"emissiveTexture":{"index":5},
			"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}}}`, "", false, radiance, quarters{{2, 1, 0}, {}, {2, 1, 0}, {}}},
		{"clear glass", `{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.2]}}`, "", false, albedo, all(sky)},
	}
	place := func(i int, x, y float64) mgl64.Vec3 {
		return mgl64.Vec3{float64(i%5) - 2.5 + x, float64(20+i/5) + y, 0}
	}
	var materials, quads []string
	for i, p := range panels {
		corner, right := [3]float32{float32(place(i, 0, 0)[0]), float32(i / 5), 0}, [3]float32{1, 0, 0}
		if p.turned {
			corner[0], right[0] = corner[0]+1, -1
		}
		materials, quads = append(materials, p.material), append(quads, g.Quad(corner, right, [3]float32{0, 1, 0}, i, p.attributes))
	}
	file := g.Write(t, modelTextures+`,"materials":[`+strings.Join(materials, ",")+`],"meshes":[{"primitives":[`+strings.Join(quads, ",")+`]}]`)
	r := modelRig(t, file, blackSky, 0, sized(64, 40))
	camera := world.LookAt(mgl64.Vec3{0, 21.5, 3}, mgl64.Vec3{0, 21.5, 0}, 60)
	s := r.shoot(camera, 1, render.AOVAlbedo, render.AOVNormal, render.AOVRadiance)
	var rays []layout.ProbeRay
	for i, p := range panels {
		for q, want := range p.want {
			at := place(i, 0.25+0.5*float64(q%2), 0.75-0.5*float64(q/2))
			if got := s.at(p.plane, at); !(got.Sub(want).Len() <= 0.025) {
				t.Errorf("%s: quarter %d is %.3f, want %.3f", p.name, q, got, want)
			}
			rays = append(rays, rayOf(mgl64.Vec3{}, at.Sub(camera.Position), 10))
		}
	}
	for i, hit := range r.probe(render.Frame{Camera: camera}, layout.ProbeProps, rays) {
		p := panels[i/4]
		if open := p.plane == albedo && p.want[i%4] == sky && !p.turned; open != (hit.Object == layout.ObjectSky) {
			t.Errorf("%s: a ray through quarter %d meets object %d", p.name, i%4, hit.Object)
		}
	}
}

// A wall with holes runs from behind the camera to far ahead, so its triangles are clipped, large and small.
func TestBothRasterizersCutTheSameHoles(t *testing.T) {
	g := texturedModel()
	material := strings.Replace(cutOut, `"index":3`, `"index":3,"extensions":{"KHR_texture_transform":{"scale":[6,2]}}`, 1)
	quads := g.Quad([3]float32{-1, -2, 3}, [3]float32{0, 0, -12}, [3]float32{0, 4, 0}, 0, "") + "," +
		g.Quad([3]float32{1, -1, -6}, [3]float32{4, 0, 1}, [3]float32{0, 2, 0}, 0, "")
	file := g.Write(t, modelTextures+`,"materials":[`+material+`],"meshes":[{"primitives":[`+quads+`]}]`)
	r := modelRig(t, file, blackSky, 0, sized(96, 54))
	f := render.Frame{Camera: world.LookAt(mgl64.Vec3{0, 20.03, 0}, mgl64.Vec3{0, 20.03, -1}, 60)}
	var rays []layout.ProbeRay
	for i := range 96 * 54 {
		scale := math.Tan(math.Pi/6) / 27
		rays = append(rays, rayOf(mgl64.Vec3{}, mgl64.Vec3{(float64(i%96) - 47.5) * scale, (26.5 - float64(i/96)) * scale, -1}, 20))
	}
	hits := r.probe(f, layout.ProbeProps, rays)
	for _, raster := range []scene.Raster{scene.RasterCompute, scene.RasterHardware} {
		r.change(func(s *scene.Settings) { s.Raster = raster })
		seen, drawn, differ := r.surfaces(f), 0, 0
		for i, hit := range hits {
			if seen.Depth[i] < 15 {
				drawn++
			}
			if seen.Depth[i] < 15 == (hit.Object == layout.ObjectSky) {
				differ++
			}
		}
		if drawn < 800 || drawn > 1500 || differ > drawn/50 {
			t.Errorf("%v draws %d pixels, and differs from rays in %d", raster, drawn, differ)
		}
	}
}

func TestAModelsLampsLightItsFloor(t *testing.T) {
	g := texturedModel()
	glass := `{"pbrMetallicRoughness":{` + matt + `},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}}`
	quads := g.Box([3]float32{-4.1, 1.9, -0.1}, [3]float32{-3.9, 2.1, 0.1}, 1) + "," + g.Quad([3]float32{3.75, 1.5, -0.25}, [3]float32{0.5, 0, 0}, [3]float32{0, 0, 0.5}, 0, "")
	quads += "," + g.Quad([3]float32{-8, 0, 4}, [3]float32{16, 0, 0}, [3]float32{0, 0, -8}, 2, "")
	down := `"rotation":[-0.70710678,0,0,0.70710678]`
	file := g.Write(t, modelTextures+`,"materials":[`+cutOut+`,`+glass+`,{}],"meshes":[{"primitives":[`+quads+`]}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point","intensity":100,"range":3},
			{"type":"spot","intensity":100,"spot":{"innerConeAngle":0.2,"outerConeAngle":0.7}}]}},
		"nodes":[{"mesh":0},{"translation":[-4,2,0],"extensions":{"KHR_lights_punctual":{"light":0}}},
			{"translation":[0,2,0],`+down+`,"extensions":{"KHR_lights_punctual":{"light":1}}},
			{"translation":[4,2,0],`+down+`,"extensions":{"KHR_lights_punctual":{"light":1}}}]`)
	r := modelRig(t, file, blackSky, 0, sized(96, 32),
		func(s *scene.Settings) { s.Clay, s.Accumulate, s.NoDenoise = true, true, true })
	s := r.shoot(world.LookAt(mgl64.Vec3{0, 28, 14}, mgl64.Vec3{0, 20, 0}, 14), 8, render.AOVRadiance, render.AOVPosition)
	lit := func(p, lamp mgl64.Vec3) (radiance, cosine, distance float64) {
		distance = lamp.Sub(p).Len()
		return 0.8 / math.Pi * 100 * 2 / (distance * distance * distance), 2 / distance, distance
	}
	ranged := func(p mgl64.Vec3) float64 {
		radiance, _, distance := lit(p, mgl64.Vec3{-4, 22, 0})
		return radiance * max(1-math.Pow(distance/3, 4), 0)
	}
	spot := func(x float64) func(p mgl64.Vec3) float64 {
		return func(p mgl64.Vec3) float64 {
			radiance, cosine, _ := lit(p, mgl64.Vec3{x, 22, 0})
			return radiance * math.Pow(mgl64.Clamp((cosine-math.Cos(0.7))/(math.Cos(0.2)-math.Cos(0.7)), 0, 1), 2)
		}
	}
	dark := func(mgl64.Vec3) float64 { return 0 }
	for name, c := range map[string]struct {
		x, z float64
		want func(mgl64.Vec3) float64
	}{
		"under the lamp in its glass": {-4, 0, ranged}, "near the end of its range": {-5.7, 0, ranged}, "beyond its range": {-4, 2.9, dark},
		"in the spot": {0, 0, spot(0)}, "in its penumbra": {1, 0, spot(0)}, "outside it": {2, 0, dark},
		"under a hole": {3.5, 0.55, spot(4)}, "under a leaf": {4.5, 0.55, dark},
	} {
		p := mgl64.Vec3{c.x, 20, c.z}
		if got, want := s.at(0, p)[1], c.want(s.at(1, p)); math.Abs(got-want) > 0.1*want+0.15 {
			t.Errorf("%s: %.3f cd/m², want %.3f", name, got, want)
		}
	}
}

// Instances of a slope that is too steep for a slab stand in the open and under a roof.
func TestInstancesAreDustedInTheOpenAndHaveOneID(t *testing.T) {
	g := texturedModel()
	slope := g.Quad([3]float32{-0.5, 0, 0.5}, [3]float32{1, 0, 0}, [3]float32{0, 1, -0.5}, 1, "")
	roof := g.Quad([3]float32{0, 1.5, 1}, [3]float32{2, 0, 0}, [3]float32{0, 0, -2}, 1, "") + "," + g.Quad([3]float32{3, 0, 0}, [3]float32{1, 0, 0}, [3]float32{0, 1, 0}, 0, "")
	file := g.Write(t, modelTextures+`,"materials":[`+cutOut+`,{"pbrMetallicRoughness":{"baseColorFactor":[0.2,0.2,0.2,1]}}],
		"meshes":[{"primitives":[`+roof+`]},{"primitives":[`+strings.Repeat(slope+",", 1024)+slope+`]}],
		"nodes":[{"mesh":0},{"mesh":1,"translation":[-1,0,0]},{"mesh":1,"translation":[1,0,0]}]`)
	r := modelRig(t, file, blackSky, 0.4, sized(64, 40))
	f := render.Frame{Camera: world.LookAt(mgl64.Vec3{0, 21, 4}, mgl64.Vec3{0, 21, 0}, 50)}
	albedos, err := render.UnlitPlane[float32](r.Renderer, f, render.AOVAlbedo, 3)
	must(t, err)
	ids, err := render.UnlitPlane[uint32](r.Renderer, f, render.AOVID, 1)
	must(t, err)
	s := shot{f.Camera, r.settings.Size, []render.Plane{{Data: albedos}}}
	open, covered := mgl64.Vec3{-1, 20.5, 0.25}, mgl64.Vec3{1, 20.5, 0.25}
	if a, b := s.at(0, open)[1], s.at(0, covered)[1]; !(a >= 0.8 && math.Abs(b-0.2) <= 0.01) {
		t.Errorf("the albedo is %.2f in the open and %.2f under the roof", a, b)
	}
	if len(r.world.Props) != 3 || ids[s.pixel(open)] != 2 || ids[s.pixel(covered)] != 2 {
		t.Errorf("%d props, with the ids %d and %d", len(r.world.Props), ids[s.pixel(open)], ids[s.pixel(covered)])
	}
}

func TestMasksAndGlassLetTheSunThrough(t *testing.T) {
	measure := func(t *testing.T, material string) (texels [2]float64) {
		g := texturedModel()
		quads := g.Quad([3]float32{-1, 0, 0}, [3]float32{2, 0, 0}, [3]float32{0, 2, 0}, 0, "") + "," +
			g.Quad([3]float32{2, 0, 0}, [3]float32{0.01, 0, 0}, [3]float32{0, 0.01, 0}, 1, "")
		r := modelRig(t, g.Write(t, modelTextures+`,"materials":[`+material+","+cutOut+`],"meshes":[{"primitives":[`+quads+`]}]`), sunInFront, 0, sized(32, 18))
		for i, raster := range []scene.Raster{scene.RasterCompute, scene.RasterHardware} {
			r.change(func(s *scene.Settings) { s.Raster = raster })
			depths, err := r.CascadeDepths(render.Frame{Camera: world.LookAt(mgl64.Vec3{0, 21, 4}, mgl64.Vec3{0, 21, 0}, 60)})
			must(t, err)
			for _, depth := range depths {
				texels[i] += float64(min(depth, 1))
			}
		}
		return texels
	}
	// A subtest hands its device, and so its pipelines, on to the next.
	shaded := func(material string) (texels [2]float64) {
		t.Run("", func(t *testing.T) { texels = measure(t, material) })
		return texels
	}
	solid := shaded(`{}`)
	for material, want := range map[string]float64{cutOut: 0.5, `{"alphaMode":"BLEND","pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.8]}}`: 0} {
		for i, got := range shaded(material) {
			if solid[i] < 1000 || math.Abs(got/solid[i]-want) > 0.03 {
				t.Errorf("rasterizer %d shades %g texels with %s, and %g with a solid one", i, got, material, solid[i])
			}
		}
	}
}

func TestSmoothnessAndMetalMirrorTheSun(t *testing.T) {
	g := texturedModel()
	var materials, quads []string
	// The last takes the blue texel's roughness of 0 and its metal.
	for i, pbr := range []string{
		`"metallicFactor":0`, `"metallicFactor":0,"roughnessFactor":0.4`, `"roughnessFactor":0.4`,
		`"metallicRoughnessTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0.25,0.75],"scale":[0,0]}}}`,
	} {
		materials = append(materials, `{"pbrMetallicRoughness":{"baseColorFactor":[0.5,0.1,0.1,1],`+pbr+`}}`)
		quads = append(quads, g.Quad([3]float32{0.1*float32(i) - 0.2, 0, 0}, [3]float32{0.1, 0, 0}, [3]float32{0, 0.4, 0}, i, ""))
	}
	quads = append(quads, g.Quad([3]float32{2, 0, 0}, [3]float32{0.01, 0, 0}, [3]float32{0, 0.01, 0}, 4, ""))
	file := g.Write(t, modelTextures+`,"materials":[`+strings.Join(materials, ",")+","+cutOut+`],"meshes":[{"primitives":[`+strings.Join(quads, ",")+`]}]`)
	r := modelRig(t, file, sunInFront, 0, sized(32, 18))
	centre := mgl64.Vec3{0, 20.2, 0}
	s := r.shoot(world.LookAt(centre.Add(mgl64.Vec3{0, -10, 10 * math.Sqrt(3)}), centre, 0.8), 8, render.AOVRadiance)
	var seen [4]mgl64.Vec3
	for i := range seen {
		seen[i] = s.at(0, centre.Add(mgl64.Vec3{0.1*float64(i) - 0.15, 0, 0}))
	}
	// Paint's highlight is white, and a metal's has its colour.
	rough, paint, metal, mirror := seen[0], seen[1], seen[2], seen[3]
	if !(paint[1] > 2*rough[1] && metal[0] > 3*paint[0] && metal[0] > 4*metal[1] && mirror[0] > 5*metal[0]) {
		t.Errorf("rough paint, smooth paint, metal and a mirror give %.0f cd/m²", seen)
	}
}
