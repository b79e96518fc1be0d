package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/shaders/layout"
)

func TestHiddenClustersAreLeftOutAndChangeNothing(t *testing.T) {
	// Wide enough to be drawn curved. No side of the picture is a whole number of tiles.
	r := newRig(t, "[terrain]\nkind = \"flat\"\nsize = 30000.0\n[snow]\ndepth = 0.0\n"+noSky, sized(317, 181))
	random := rand.New(rand.NewPCG(3, 4))
	boulder := unplaced(mgl64.Vec3{0, 2, -12})
	boulder.Scale = mgl64.Vec3{7, 6, 1}
	props := []world.Prop{boulder}
	for range 600 {
		far := 20 + 300*random.Float64()*random.Float64()
		props = append(props, tumbled(random, mgl64.Vec3{(random.Float64() - 0.5) * 1.4 * far, (random.Float64() - 0.2) * 0.4 * far, -far}))
	}
	r.furnish([]*mesh.Model{lump(random)}, props...)

	look := func() (seen []render.Surfaces, drawn []int) {
		for n := range r.effort(4, 100) {
			turn := float64(n)
			seen = append(seen, r.surfaces(render.Frame{Camera: r.standing(0.1*turn, 0, 2, 11*turn*float64(n%2), 3, 60+float64(n%3)*35)}))
			clusters, err := r.DrawnClusters()
			must(t, err)
			drawn = append(drawn, clusters)
		}
		return seen, drawn
	}
	culled, few := look()
	r.DrawHidden()
	whole, all := look()
	for n := range whole {
		if !slices.Equal(culled[n].Words, whole[n].Words) || !slices.Equal(culled[n].Depth, whole[n].Depth) {
			t.Errorf("occlusion culling changed frame %d", n)
		}
	}
	if few[0] == 0 || few[0] > all[0]/2 {
		t.Errorf("%d clusters of %d are drawn, though a boulder hides most", few[0], all[0])
	}
}

func TestEachShaderRunsOnlyWhereItIsNeeded(t *testing.T) {
	const width, height, blocks = 160, 96, 160 * 96 / (layout.BlockWidth * layout.BlockHeight)
	r := newRig(t, hamlet, sized(width, height))
	r.draw(0, 1)
	snow, objects, sky, err := r.ShadedBlocks()
	must(t, err)
	// Blocks on an edge are in several lists, and so is ground that the cloud may reach.
	if min(snow, objects, sky) < blocks/20 || snow+objects+sky < blocks || snow+objects+sky > blocks*13/10 {
		t.Errorf("of %d blocks, %d are shaded as snow, %d as objects and %d as sky", blocks, snow, objects, sky)
	}
	tiles, err := r.BodyTiles()
	must(t, err)
	if all := width * height / (layout.BodyTile * layout.BodyTile); tiles == 0 || tiles > all/8 {
		t.Errorf("one snowman is traced in %d tiles of %d", tiles, all)
	}
	if medium, err := r.MediumTriangles(); err != nil || medium == 0 {
		t.Errorf("%d triangles are shared out as medium ones: %v", medium, err)
	}
}

func TestAPixelTakesLittleMemoryOutsideTheSampler(t *testing.T) {
	const width, height = 1920, 1080
	r := newRig(t, tinyFlat+noSky, sized(width, height))
	var bytes int64
	for _, owner := range []string{"raster", "shade", "glare", "post", "output"} {
		bytes += r.GPU().Memory().Owners[owner].Bytes
	}
	// 8 each for the visibility, the radiance, its history and the scratch, 4 for the picture, and 9 for all the rest.
	if each := float64(bytes) / (width * height); each > 45 {
		t.Errorf("a pixel takes %.1f bytes", each)
	}
}
