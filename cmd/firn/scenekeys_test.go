package main

import (
	"encoding/json"
	"hash/maphash"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/pelletier/go-toml/v2"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/internal/mesh"
	"github.com/firn/firn/render/world"
)

// A sampleScene is a scene file as a tree, which a test may change and open.
type sampleScene struct {
	file string
	root map[string]any
}

// A sampleTable is one of its tables. Positions have the same keys everywhere, and so one name.
type sampleTable struct {
	*sampleScene
	name   string
	values map[string]any
}

func sampleTables() (tables []sampleTable) {
	for _, file := range sampleScenes() {
		s := &sampleScene{file: file}
		must(0, toml.Unmarshal(must(os.ReadFile(file)), &s.root))
		var visit func(name string, value any)
		visit = func(name string, value any) {
			switch value := value.(type) {
			case []any:
				for _, item := range value {
					visit(name, item)
				}
			case map[string]any:
				table := sampleTable{s, name, value}
				if keys := table.offered("?", 0); slices.Contains(keys, "base") {
					table.name = "POSITION."
				} else if slices.Contains(keys, "east") {
					table.name = "PLACE."
				}
				tables = append(tables, table)
				for _, key := range slices.Sorted(maps.Keys(value)) {
					visit(table.name+key+".", value[key])
				}
			}
		}
		visit("", s.root)
	}
	return tables
}

// with runs a function while a key has another value, or for nil is left out.
func (t sampleTable) with(key string, value any, do func()) {
	before := maps.Clone(t.values)
	if t.values[key] = value; value == nil {
		delete(t.values, key)
	}
	do()
	delete(t.values, key)
	maps.Copy(t.values, before)
}

func (s *sampleScene) parse() (*scene.Scene, error) {
	return scene.Parse(s.file, must(toml.Marshal(s.root)))
}

var offer = regexp.MustCompile(`(?:, of|; use|; write) ((?:[\w-]+, )*[\w-]+ or [\w-]+)$`)

// offered returns the keys or the choices that Firn lists when it refuses a key's value.
func (t sampleTable) offered(key string, value any) (names []string) {
	t.with(strings.ReplaceAll(key, "?", "nothing-like-a-key"), value, func() {
		if _, err := t.parse(); err != nil {
			if found := offer.FindStringSubmatch(strings.ReplaceAll(err.Error(), `"`, "")); found != nil {
				names = regexp.MustCompile(`, | or `).Split(found[1], -1)
			}
		}
	})
	return names
}

// choices returns what a key may be, if that is one of a few words.
func (t sampleTable) choices(key string) []string {
	if _, word := t.values[key].(string); !word || key == "route" || t.name == "render." {
		return nil
	}
	return t.offered(key, "nothing-like-a-choice")
}

var lookSeed = maphash.MakeSeed()

// look sums up all that a scene hands to the renderer and the streamer, or is 0 if it is refused.
func (s *sampleScene) look() uint64 {
	sc, err := s.parse()
	if err != nil {
		return 0
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		return 0
	}
	const seconds = 1.25
	var sum maphash.Hash
	sum.SetSeed(lookSeed)
	see := func(things ...any) { must(0, json.NewEncoder(&sum).Encode(things)) }
	state := must(world.NewState(w))
	state.Cut(seconds, w.Camera)
	see(sc.Settings, w.Camera, w.Sky, w.Lamps, w.Tubes, w.Objects(), w.Sources(), w.MemberLooks(), state.Bodies(seconds, nil))
	for i := range w.Tubes {
		see(w.Segments(i, seconds, nil))
	}
	for i := range w.Props {
		see(w.PropAt(i, seconds), mesh.Of(w)[w.Props[i].Model].Bounds)
	}
	for slot := range state.LampSlots() {
		see(state.LooseLamp(slot))
	}
	for i := range state.Parties() {
		see(state.Party(i))
	}
	for operation := range state.Queue().History() {
		see(operation.Request.Key)
	}
	for _, route := range sc.Routes {
		sc.Settings.Route = route.Name
		way := must(w.Route(sc.Settings))
		see(way.At(seconds), way.At(100))
	}
	const samples = 12
	lo, hi := w.Field.Bounds()
	see(w.Field.Pads(), state.Edits().Marks(0, mgl64.Vec2{lo[0], lo[2]}, mgl64.Vec2{hi[0], hi[2]}, nil))
	for i := range (samples + 1) * (samples + 1) {
		x, z := lo[0]+(hi[0]-lo[0])*float64(i%(samples+1))/samples, lo[2]+(hi[2]-lo[2])*float64(i/(samples+1))/samples
		see(x, w.Field.Ground(x, z), state.Field().Depth(x, z, seconds))
	}
	return sum.Sum64()
}

// nudged returns a value that is a little different.
func nudged(value any) any {
	switch value := value.(type) {
	case int64:
		return value + 1 + value/4
	case float64:
		return value * 0.9
	case string:
		return value + "2"
	case bool:
		return !value
	case []any:
		if first := nudged(value[0]); first != nil {
			return append([]any{first}, value[1:]...)
		}
	}
	return nil
}

// matters reports whether the world changes when a key is left out or nudged. A name, a version
// or a table that the scene is refused without matters too.
func (t sampleTable) matters(key string, before uint64) (matters bool) {
	other := nudged(t.values[key])
	t.with(key, nil, func() {
		after := t.look()
		matters = after != before && (after != 0 || other == nil)
	})
	if !matters && other != nil {
		t.with(key, other, func() { matters = t.look() != before })
	}
	return matters
}

// A new key fails this test until a scene in testdata uses it to some effect.
func TestEverySceneKeyAndChoiceHasAnEffect(t *testing.T) {
	seen, looks := map[string]bool{}, map[*sampleScene]uint64{}
	tables := sampleTables()
	for _, table := range tables {
		if looks[table.sampleScene] == 0 {
			if looks[table.sampleScene] = table.look(); looks[table.sampleScene] != table.look() {
				t.Fatalf("%s looks different with no change", table.file)
			}
		}
		before := looks[table.sampleScene]
		for _, key := range slices.Sorted(maps.Keys(table.values)) {
			seen[table.name+key] = seen[table.name+key] || table.matters(key, before)
			for _, choice := range table.choices(key) {
				if name := table.name + key + "=" + choice; !seen[name] {
					seen[name] = choice == table.values[key]
					table.with(key, choice, func() { seen[name] = seen[name] || !slices.Contains([]uint64{0, before}, table.look()) })
				}
			}
		}
	}
	for _, name := range sceneKeys(tables) {
		if !seen[name] && !strings.HasPrefix(name, "render.") { // those are settings, and tried as flags
			t.Errorf("no scene in testdata shows an effect of %s", name)
		}
	}
}

// sceneKeys asks Firn's own refusals for the keys and choices of every table.
func sceneKeys(tables []sampleTable) (names []string) {
	for _, table := range tables {
		for _, key := range table.offered("?", 0) {
			names = append(names, table.name+key)
			for _, choice := range table.choices(key) {
				names = append(names, table.name+key+"="+choice)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func TestNoSceneKeyIsRemoved(t *testing.T) {
	clitest.KeepListing(t, "../../api/scene.txt", sceneKeys(sampleTables()))
}
