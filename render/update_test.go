package render_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/gpu"
	"github.com/firn/firn/render"
)

func TestUpdateWorldKeepsWhatDidNotChange(t *testing.T) {
	r := newRig(t, lampAndBox+"[[prop]]\nkind = \"rock\"\nposition = [2.0, -3.0]\nroute = \"by\"\n"+
		"[[route]]\nname = \"by\"\npoints = [[2.0, -3.0], [9.0, -3.0]]\n", sized(48, 27))
	r.draw(0, 2)
	var remade []string
	r.GPU().FailAllocations(func(owner, _ string) bool {
		remade = append(remade, owner)
		return false
	})
	update := func(change func(*scene.Settings)) (forgotten int) {
		t.Helper()
		change(&r.settings)
		w, err := r.world.With(r.settings)
		must(t, err)
		remade, r.world = nil, w
		must(t, r.UpdateWorld(w))
		return colours(r.view(r.frame(2), scene.ViewRejection))[scene.ViewRejection.Legend().Keys[4].Color]
	}

	forgotten := update(func(s *scene.Settings) {
		must(t, s.Time.Value.UnmarshalText([]byte("2026-01-15T12:00")))
		s.Time.Set = true
	})
	remade = slices.DeleteFunc(remade, func(owner string) bool { return owner == "readback" || owner == "output" || owner == "staging" })
	if built := r.lastSnow().TilesBuilt; forgotten > 0 || built > 0 || len(remade) > 0 {
		t.Errorf("a new time lost the history of %d pixels, built %d tiles and remade %v", forgotten, built, remade)
	}
	forgotten = update(func(s *scene.Settings) { s.SnowDepth, s.WindFrom = scene.Some(0.8), scene.Some(30.0) })
	if forgotten > 0 || r.lastSnow().FullBuilds != 1 || slices.Contains(remade, "props") {
		t.Errorf("new snow lost the history of %d pixels and remade %v; %+v", forgotten, remade, r.lastSnow())
	}

	r.Reset()
	r.draw(0, 1)
	updated := r.view(r.frame(1), scene.ViewFinal)
	must(t, r.SetWorld(r.world))
	r.draw(0, 1)
	if !bytes.Equal(updated.Pix, r.view(r.frame(1), scene.ViewFinal).Pix) {
		t.Error("after a reset, a world that was updated differs from one that was set")
	}

	failed := false
	r.GPU().FailAllocations(func(owner, _ string) (fail bool) {
		fail, failed = owner == "bodies" && !failed, failed || owner == "bodies"
		return fail
	})
	r.settings.SnowDepth = scene.Some(2.0)
	deeper, err := r.world.With(r.settings)
	must(t, err)
	if err := r.UpdateWorld(deeper); !errors.Is(err, gpu.ErrOutOfMemory) {
		t.Fatalf("got %v, want out of memory", err)
	}
	r.Reset()
	r.draw(0, 1)
	if !bytes.Equal(updated.Pix, r.view(r.frame(1), scene.ViewFinal).Pix) {
		t.Error("an update that failed changed the picture")
	}
}

func TestHoldingsMatchTheCounters(t *testing.T) {
	r := newRig(t, "[terrain]\nsize = 100.0\n"+noSky, sized(16, 9))
	for _, path := range []scene.SnowPath{scene.SnowCached, scene.SnowLegacy} {
		r.change(func(s *scene.Settings) { s.SnowPath = path })
		r.surfaces(render.Frame{Camera: r.standing(-20, 0, 1.7, 0, 0, 60)})
		r.surfaces(render.Frame{Camera: r.standing(7, 7, 1.7, 0, 0, 60)})
		tiles, snow := r.Tiles(nil), r.lastSnow()
		underfoot := slices.ContainsFunc(tiles, func(t render.Tile) bool {
			return t.Level == 0 && t.Needed && t.X <= 7 && 7 < t.X+t.Side && t.Z <= 7 && 7 < t.Z+t.Side
		})
		idle := slices.ContainsFunc(tiles, func(t render.Tile) bool { return !t.Needed })
		if len(tiles) != snow.Resident || !underfoot || idle != (path == scene.SnowCached) {
			t.Errorf("%v: %d tiles of %d; one underfoot: %v; some idle: %v", path, len(tiles), snow.Resident, underfoot, idle)
		}
	}
	total := int64(0)
	for _, use := range r.Memory(nil) {
		total += use.Bytes
	}
	if want := r.GPU().Memory().Bytes; total != want {
		t.Errorf("the owners hold %d bytes of %d", total, want)
	}
}
