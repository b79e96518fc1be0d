package walk

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/internal/window/input"
	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

const withParties = plain + `
[[route]]
name = "far"
points = [[500, 0], [900, 0]]
[[route]]
name = "ahead"
points = [[0, -2], [0, -90]]
[[party]]
name = "hikers"
route = "far"
[[party]]
name = "sentry"
route = "ahead"
members = 1
speed = 0
`

// trench digs as the user would, at x = 5.
func (r *rig) trench(z float64) {
	state := r.session.state
	must(r.t, state.Edits().Apply(edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{5, z}}, Width: 1, Depth: 0.2}, state.Field().Fresh()))
	r.touched = true
}

func hasTrench(state *world.State, z float64) bool {
	return state.Field().Depth(5, z, 0) < state.Field().Depth(15, z, 0)-0.1
}

// kept returns the states of the saves in the user's folder.
func (r *rig) kept() (states []*world.State) {
	r.t.Helper()
	files, _ := filepath.Glob(filepath.Join(os.Getenv("XDG_STATE_HOME"), "firn", "*"))
	for _, file := range files {
		states = append(states, r.resume(file))
	}
	return states
}

func (r *rig) resume(file string) *world.State {
	r.t.Helper()
	save, err := world.ReadSave(file)
	must(r.t, err)
	state, err := world.Resume(r.site.world, save)
	must(r.t, err)
	return state
}

func TestQuickSaveAndLoad(t *testing.T) {
	r := newRig(t, withParties)
	r.tap(input.F9)
	r.settle()
	if !strings.Contains(r.notice.text, "F6 makes one") {
		t.Errorf("with no save, the notice is %q", r.notice.text)
	}
	r.trench(0)
	r.tap('E')
	seconds, position := r.seconds, r.pilot.position
	r.tap(' ', input.F6)
	r.settle()
	r.trench(3)
	r.tap(' ', 'D')
	r.tap(' ', input.F9)
	r.settle()
	if state := r.session.state; !hasTrench(state, 0) || hasTrench(state, 3) || r.seconds != seconds || r.pilot.position.Sub(position).Len() > 0.1 {
		t.Errorf("the load gave %g s at %v, want %g s at %v with one trench", r.seconds, r.pilot.position, seconds, position)
	}
	if r.tap(input.Enter); !strings.Contains(r.stdout.String(), "--load="+r.lastSave) {
		t.Errorf("the capture's command is %s", &r.stdout)
	}
	must(t, r.leave())
	if len(r.kept()) != 1 {
		t.Errorf("with nothing unsaved, closing left %d saves", len(r.kept()))
	}
}

func TestOldSavesAreMentionedAndKept(t *testing.T) {
	r := newRig(t, plain)
	folder, err := savesFolder()
	must(t, err)
	for n := range manySaves - 1 {
		must(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("old-view-%08x.save", n)), nil, 0o600))
	}
	for n, warnings := range []int{1, 3} {
		r.trench(float64(3 * n))
		must(t, r.leave())
		if files, _ := os.ReadDir(folder); len(files) != manySaves+n || len(r.warnings) != warnings {
			t.Fatalf("there are %d files, after %q", len(files), r.warnings)
		}
	}
	if !strings.Contains(r.warnings[2], "holds 101 saves") {
		t.Error(r.warnings[2])
	}
}

func TestClosingLosesNoEdit(t *testing.T) {
	r := newRig(t, plain)
	for n := range 2 {
		r.trench(float64(3 * n))
		must(t, r.leave())
		if kept := r.kept(); len(kept) != n+1 || !strings.Contains(r.warnings[n], "firn walk test.toml --load=") {
			t.Fatalf("walk %d left %d saves, and said %q", n, len(kept), r.warnings)
		}
		if _, file, _ := strings.Cut(r.warnings[n], "--load="); !hasTrench(r.resume(strings.Trim(file, "'")), float64(3*n)) {
			t.Errorf("walk %d lost its trench", n)
		}
	}

	// An edit that is made while a quick save is being written is not in it.
	r = newRig(t, plain)
	r.Save = filepath.Join(t.TempDir(), "mine.save")
	r.tap(input.F6)
	r.trench(0)
	must(t, r.leave())
	if !hasTrench(r.resume(r.Save), 0) || len(r.kept()) > 0 {
		t.Error("--save should have the trench, and no other file be made")
	}

	notes := []byte("not a save")
	must(t, os.WriteFile(r.Save, notes, 0o600))
	r.trench(3)
	r.tap(input.F6)
	r.settle()
	err := r.leave()
	if left, _ := os.ReadFile(r.Save); err == nil || !bytes.Equal(left, notes) || len(r.kept()) != 1 || !hasTrench(r.kept()[0], 3) {
		t.Errorf("when --save is refused (%v), its file should stay and the edits be kept elsewhere", err)
	}
}

func TestAReloadKeepsEditsOrRescuesThem(t *testing.T) {
	r := newRig(t, plain)
	r.trench(0)
	r.text = withParties
	r.tap(input.F5)
	r.settle()
	if !hasTrench(r.session.state, 0) || r.session.state.Parties() != 2 || len(r.kept()) > 0 {
		t.Error("the trench should have stayed")
	}
	r.text += "[[edit]]\npath = [[5, 3]]\nwidth = 1\ndepth = 0.2\n"
	r.tap(input.F5)
	r.settle()
	if kept := r.kept(); hasTrench(r.session.state, 0) || !hasTrench(r.session.state, 3) || len(kept) != 1 || !hasTrench(kept[0], 0) {
		t.Fatal("other edits in the scene should start afresh, and rescue the trench")
	}
	_, file, _ := strings.Cut(r.warnings[0], "--load=")
	r.in.Dropped = []string{strings.Trim(file, "'")}
	r.settle()
	if !hasTrench(r.session.state, 0) {
		t.Error("a dropped save was not loaded")
	}
}

func TestThePanelQueuesAndResumes(t *testing.T) {
	r := newRig(t, withParties, sized(1280, 720))
	state := r.session.state
	q := state.Queue()
	r.tap(' ', input.F3)
	r.clickOn("party Return", 0.5)
	r.clickOn("party Arrive", 0.5)
	r.clickOn("party Arrive", 0.5)
	if pending, _ := q.Waiting(); pending != 1 || state.Party(0).Present != 0 || len(r.warnings) > 0 {
		t.Fatalf("while paused: %d pending, %+v, %q", pending, state.Party(0), r.warnings)
	}
	r.tap(' ')
	r.tap()
	r.tap()
	r.tap(' ')
	r.clickOn("mode immediate", 0.5)
	if state.Party(0).Present != 3 {
		t.Fatalf("after three frames: %+v", state.Party(0))
	}
	if r.page.lastTurn.LastApplied != 1 {
		t.Errorf("the last turn is shown as %+v", r.page.lastTurn)
	}
	if r.clickOn("party Return", 0.5); state.Party(0).Present != 0 {
		t.Fatalf("after an immediate return: %+v", state.Party(0))
	}

	blocked := state.Party(0).Arrival("late")
	blocked.Destinations = []mgl64.Vec2{{3, 3}, {0, -2}, {5, 5}}
	_, err := q.Admit(blocked)
	must(t, err)
	wantStatus := func(when string, want queue.Status) {
		t.Helper()
		if o, _ := q.Find("late"); o.Status != want || len(r.warnings) > 0 {
			t.Fatalf("%s it is %s, want %s; warnings: %q", when, o.Status, want, r.warnings)
		}
	}
	if r.tap(' '); r.shows("late Resume") {
		t.Error("a pending operation offers Resume")
	}
	r.tap()
	r.tap(' ')
	wantStatus("with the sentry in the way", queue.Faulted)
	if !r.over("late Settle", 1).In(image.Rect(0, 0, 1280, 720)) {
		t.Error("the buttons are off the screen")
	}

	provider := q.Provider(world.PartyProvider)
	q.Register(world.PartyProvider, nil)
	r.tap()
	r.clickOn("late Resume", 0.5)
	wantStatus("with no provider", queue.Faulted)
	q.Register(world.PartyProvider, provider)
	r.clickOn("party Nearest", 0.5)
	r.clickOn("party Return", 0.5)
	r.clickOn("late Resume", 0.5)
	wantStatus("resumed", queue.Pending)
	r.tap(' ')
	r.tap()
	wantStatus("once the sentry has gone", queue.Done)
}

func TestMembersAreSolid(t *testing.T) {
	r := newRig(t, withParties)
	r.in.Press('W')
	for range 20 {
		r.tap()
	}
	if at := r.pilot.position; (mgl64.Vec2{at[0], at[2] + 2}).Len() < 0.4 || at[2] < -2 && at[0] == 0 {
		t.Errorf("the walker went into the sentry, or through: %v", at)
	}
	if at := r.pilot.position; !(at[2] < -1) {
		t.Errorf("the walker stopped short of the sentry, at %v", at)
	}
}
