package world

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

const roadworks = plain + `
[[edit]]
key = "late"
kind = "carve"
path = [[0, 0], [0, -32]]
width = 1
depth = 0.3
at = 0.1
`

func (f *film) wantDepth(x, z, want float64) {
	f.t.Helper()
	if got := f.Field().Depth(x, z, f.Time()); !mgl64.FloatEqualThreshold(got, want, 0.01) {
		f.t.Errorf("frame %d: the snow at %g, %g is %.3f m deep, want %g", f.frame, x, z, got, want)
	}
}

func TestASceneEditIsQueuedAtItsTimeAndOnlyOnce(t *testing.T) {
	f := newFilm(t, roadworks, nearby)
	f.run(5)
	f.wantDepth(0, -1, 0.5)
	f.run(1)
	f.wantDepth(0, -1, 0.2)
	f.wantDepth(0, -31, 0.5)
	f.State = must(Resume(f.World(), f.Save()))
	f.run(3)
	f.wantStatus("late", queue.Done, "")
	f.frame = 0 // the clock is set back
	f.run(20)
	f.wantDepth(0, -31, 0.2)

	late := must(NewState(f.World()))
	late.Advance(60, nearby)
	if !bytes.Equal(must(late.Edits().MarshalBinary()), f.snow()) || f.Queue().Len() != 1 || len(f.Warnings()) > 0 {
		t.Errorf("a state that starts later has other snow, or there are %d operations", f.Queue().Len())
	}
}

func TestQueuedEditsGiveTheSnowOfTheirImmediateTwins(t *testing.T) {
	queued, immediate := newFilm(t, plain, nearby), newFilm(t, plain, nearby)
	for i, kind := range []edit.Kind{edit.Fill, edit.Carve, edit.Press} {
		across := float64(20 * (i - 1))
		r := EditRequest(kind.String(), edit.Edit{Kind: kind, Path: []mgl64.Vec2{{-across, 20}, {across, -20}}, Width: 1, Depth: 0.2})
		must(queued.Queue().Admit(r))
		must(immediate.Queue().Do(r))
	}
	queued.run(3 * queue.MaxMembers)
	if !bytes.Equal(queued.snow(), immediate.snow()) {
		t.Error("edits that cross, and took turns, differ from the same edits done at once")
	}
}

func TestALoadAddsTheSceneEditsThatTheSaveLacks(t *testing.T) {
	const first = "[[edit]]\nkind = 'carve'\npath = [[9, 0]]\nwidth = 2\ndepth = 0.1\n"
	keyed := strings.Replace(first, "[[9, 0]]", "[[29, 0]]\nkey = 'pit'", 1)
	f := newFilm(t, roadworks+first+keyed, nearby)
	f.run(20)
	w, _ := build(strings.Replace(roadworks, "0.3", "0.4", 1) + strings.Replace(first, "9", "19", 1) + first + strings.Replace(keyed, "0.1", "0.2", 1))
	f.State = must(Resume(w, f.Save()))
	f.run(20)
	f.wantDepth(9, 0, 0.4)
	f.wantDepth(19, 0, 0.4)
	f.wantDepth(29, 0, 0.4)
	f.wantDepth(0, -1, 0.2)
	if warnings := f.Warnings(); len(warnings) != 2 || !strings.Contains(warnings[0], `"pit" has changed`) ||
		!strings.Contains(warnings[1], `"late" names another request`) {
		t.Errorf("the warnings are %q", warnings)
	}
}
