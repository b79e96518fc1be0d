package world

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/snowmesh/edit"
)

// fixture was written by version 1, in the scene crossing. It is never made again.
const fixture = "testdata/version1.save"

// busy returns a state with something of everything in it. It is how the fixture was made.
func busy(t testing.TB) *film {
	f := newFilm(t, crossing, faraway)
	f.run(180)
	road := func(kind edit.Kind, z float64) edit.Edit {
		return edit.Edit{Kind: kind, Path: []mgl64.Vec2{{-20, z}, {20, z}}, Width: 1, Depth: 0.2}
	}
	must(f.Queue().Do(EditRequest("ditch", road(edit.Carve, -5))))
	must(f.Queue().Admit(EditRequest("bank", road(edit.Fill, -8))))
	r := f.Party(pair).Arrival("crowded")
	r.Destinations = []mgl64.Vec2{{3, 3}, {3, 3}}
	must(f.Queue().Admit(r))
	f.camera = nearby
	f.run(5)
	return f
}

func TestAVersion1SaveStillLoads(t *testing.T) {
	w, _ := build(crossing)
	f := &film{State: must(Resume(w, must(ReadSave(fixture)))), t: t, frame: 185, camera: nearby}
	depths := func() string {
		at := func(x, z float64) float64 { return f.Edits().Depth(edit.Even(0.5), x, z, f.Time()) }
		return fmt.Sprintf("%.2f %.2f %.2f", at(0, -5), at(-15, -8), at(15, -8))
	}
	if got := fmt.Sprint(f.Time() == 185.0/60, f.Camera() == nearby, f.Queue().Snapshot().Line, " ", depths()); got != "true true [camera/3 bank] 0.30 0.70 0.50" {
		t.Errorf("it holds %s", got)
	}
	if _, prints := f.Edits().Len(); prints < 20 {
		t.Errorf("it holds %d prints", prints)
	}
	f.wantStatus("crowded", queue.Faulted, "a member of pair")
	f.wantPresent(hikers, 1)
	f.run(5)
	f.wantPresent(hikers, 3)
	if got := depths(); got != "0.30 0.70 0.70" {
		t.Errorf("once its queue has run, the depths are %s", got)
	}
}

// wrap makes a file with a true head and checksum.
func wrap(version uint32, text, edits []byte) []byte {
	data := little.AppendUint64(little.AppendUint64(little.AppendUint32([]byte(saveMagic), version), uint64(len(text))), uint64(len(edits)))
	data = slices.Concat(data, text, edits)
	return little.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func TestABadSaveIsRefusedWithTheReasonAndLeftAlone(t *testing.T) {
	f := busy(t)
	good := f.saved()
	text, edits, _ := unwrap(good)
	altered := func(old, changed string) []byte {
		if !bytes.Contains(text, []byte(old)) {
			t.Fatalf("the record has no %s", old)
		}
		return wrap(1, bytes.Replace(text, []byte(old), []byte(changed), 1), edits)
	}
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 4
	for _, c := range []struct {
		data   []byte
		err    error
		reason string
		kept   bool // against being written over, too
	}{
		{wrap(2, nil, nil), ErrNewerSave, "it is 2, and this Firn reads up to 1", true},
		{[]byte("version = 1\n"), ErrNotSave, "--save", true},
		{good[:len(good)-1], ErrDamagedSave, "cut short", true},
		{good[:5], ErrDamagedSave, "cut short", true},
		{flipped, ErrDamagedSave, "checksum", true},
		{append(slices.Clone(good), 0), ErrDamagedSave, "checksum", true},
		{nil, ErrNotSave, "--save", false},
		{altered(`"line":["camera/3"`, `"line":["other"`), ErrDamagedSave, "keys do not match the journal", false},
		{altered(`"line":["camera/3",`, `"line":[`), ErrDamagedSave, "keys do not match the journal", false},
		{altered(`"fov":60`, `"fov":0`), ErrDamagedSave, "camera", false},
		{altered(`"member":0`, `"member":-1`), ErrDamagedSave, "party", false},
		{altered(`"begun"`, `"begin"`), ErrDamagedSave, "unknown field", false},
		{wrap(1, text, edits[:len(edits)-1]), ErrDamagedSave, "edits", false},
	} {
		path := filepath.Join(t.TempDir(), "bad.save")
		must(0, os.WriteFile(path, c.data, 0o600))
		if _, err := ReadSave(path); !errors.Is(err, c.err) || !strings.Contains(err.Error(), c.reason) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %v and %q", err, c.err, c.reason)
		}
		if c.kept && (!errors.Is(CheckSavePath(path), c.err) || !errors.Is(f.Save().WriteFile(path), c.err)) {
			t.Errorf("a file that gives %q may be written over", c.reason)
		}
		if !bytes.Equal(must(os.ReadFile(path)), c.data) {
			t.Errorf("the file that gives %q was changed", c.reason)
		}
	}
}

func TestAnyDamagedByteIsFound(t *testing.T) {
	data := must(os.ReadFile(fixture))
	for i := range data {
		data[i] ^= 1 << (i % 8)
		if _, err := DecodeSave(data); err == nil {
			t.Fatalf("damage to byte %d was not found", i)
		}
		data[i] ^= 1 << (i % 8)
		if _, err := DecodeSave(data[:i]); err == nil {
			t.Fatalf("%d bytes were taken for the whole", i)
		}
	}
}

func TestASaveOfAnotherTerrainIsRefused(t *testing.T) {
	flat, _ := build("terrain = { kind = 'flat', size = 2000 }")
	hills, _ := onHills("")
	for reason, w := range map[string]*World{"its own is 400.0 by 400.0 m": flat, "heights that differ": hills} {
		save, state := busy(t).Save(), must(NewState(w))
		if w == hills {
			save = must(NewState(flat)).Save()
		}
		before := must(state.Save().MarshalBinary())
		if err := state.Load(save); !errors.Is(err, ErrOtherTerrain) || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
		if !bytes.Equal(must(state.Save().MarshalBinary()), before) {
			t.Error("the refusal changed the state")
		}
	}
	levelled, _ := onHills("snow = { depth = 2 }\n[[prop]]\nkind = 'rock'\nposition = [62.5, 62.5]\nscale = 5\nlevel = true")
	if _, err := Resume(levelled, must(NewState(hills)).Save()); err != nil {
		t.Errorf("other snow and props are no other terrain: %v", err)
	}
}

func TestASaveOutlivesChangesToItsParties(t *testing.T) {
	fewer := strings.Replace(strings.Replace(crossing, `"pair"`, `"couple"`, 1), `["walker", "sled", "walker"]`, "2", 1)
	w, _ := build(fewer)
	f := &film{State: must(Resume(w, busy(t).Save())), t: t, frame: 185, camera: nearby}
	if warnings := f.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "1 of the save's parties") {
		t.Errorf("the warnings are %q", warnings)
	}
	must(f.Queue().Recover("crowded"))
	f.run(20)
	f.wantStatus("crowded", queue.Faulted, "no longer has the party")
	f.wantPresent(hikers, 2)
	f.wantPresent(pair, 2)
}

func TestRoutesSetOutFromTheSave(t *testing.T) {
	f := busy(t)
	s := f.World().SceneSettings()
	w := must(f.World().From(f.Save(), s))
	s.SnowDepth = scene.Some(0.5001)
	w = must(w.With(s))
	if got := must(w.Route(s)).At(f.Time()); got != nearby {
		t.Errorf("the camera is %v", got)
	}
	s.Route = "walk"
	near(t, "the walk after a second", must(w.Route(s)).At(f.Time()+1).Position, vec{0, 2, 3.6})
	if !bytes.Equal(must(must(NewState(w)).Save().MarshalBinary()), f.saved()) {
		t.Error("the world's state is not the save's")
	}
	s.Camera = scene.Some(vec{7, 7, 7})
	near(t, "a camera from the settings", must(w.With(s)).Camera.Position, vec{7, 7, 7})
}

// The child saves two states in turn until it is killed. output's tests kill at each step as well.
func TestAKilledSaveLeavesTheOldOrTheNew(t *testing.T) {
	f := busy(t)
	old := f.Save()
	f.Advance(300, nearby)
	saves := []*Save{old, f.Save()}
	if path := os.Getenv("FIRN_TEST_SAVE_TO"); path != "" {
		fmt.Println("saving")
		for i := range 100_000 {
			must(0, saves[i%2].WriteFile(path))
		}
		return
	}
	path := filepath.Join(t.TempDir(), "a.save")
	must(0, old.WriteFile(path))
	for i := range 25 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FIRN_TEST_SAVE_TO="+path)
		out := must(child.StdoutPipe())
		must(0, child.Start())
		must(bufio.NewReader(out).ReadString('\n'))
		time.Sleep(time.Duration(i) * 317 * time.Microsecond)
		must(0, child.Process.Kill())
		if child.Wait() == nil {
			t.Fatal("the child was not killed")
		}
		got := must(os.ReadFile(path))
		if !slices.ContainsFunc(saves, func(v *Save) bool { return bytes.Equal(must(v.MarshalBinary()), got) }) {
			t.Fatalf("kill %d left %d bytes that are neither save", i, len(got))
		}
	}
	must(0, old.WriteFile(path))
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the next save left %v", files)
	}
}

// FuzzDecodeSave reads its input as a file, and as the parts of one with a true checksum.
func FuzzDecodeSave(f *testing.F) {
	whole := must(os.ReadFile(fixture))
	text, edits, _ := unwrap(whole)
	f.Add(text, edits)
	f.Add(whole, []byte{})
	w, _ := build(crossing)
	f.Fuzz(func(t *testing.T, text, edits []byte) {
		v, err := DecodeSave(text)
		if err != nil {
			if v, err = DecodeSave(wrap(1, text, edits)); err != nil {
				return
			}
		}
		v.Info()
		s, err := Resume(w, v)
		// Catching up with a late clock is slow, and no fault.
		if err != nil || s.Time() > 1000 {
			return
		}
		for o := range s.Queue().Faults() {
			_, _ = s.Queue().Recover(o.Receipt.Key) // a refusal is an answer too
		}
		p := play{film: &film{State: s}}
		for range 6 {
			s.Advance(s.Time()+0.1, nearby)
			p.poses()
		}
		if _, err := DecodeSave(p.saved()); err != nil {
			t.Fatalf("what was loaded cannot be saved and read again: %v", err)
		}
	})
}

// BenchmarkSave writes and loads 100 km of boot prints, through a file.
func BenchmarkSave(b *testing.B) {
	w, _ := build("terrain = { size = 120000 }\nroute = [{ name = 'r', points = [[-50000, 0], [50000, 9]] }]\nparty = [{ route = 'r', members = 1 }]")
	s, path := must(NewState(w)), filepath.Join(b.TempDir(), "a.save")
	s.Advance(1e6, faraway)
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			must(0, s.Save().WriteFile(path))
		}
		b.ReportMetric(float64(must(os.Stat(path)).Size())/1e6, "MB")
	})
	b.Run("load", func(b *testing.B) {
		must(0, s.Save().WriteFile(path))
		for b.Loop() {
			must(Resume(w, must(ReadSave(path))))
		}
	})
}
