package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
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
