package world_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

const moor = `
terrain = { size = 1000 }
snow = { depth = 0.5, relief = 0, wind = { speed = 0 } }
route = [{ name = "pass", points = [[200, 0], [400, 0]] }]
party = [{ name = "hikers", route = "pass", members = ["walker", "walker", "sled"] }]
`

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func open(text string) (*world.World, *world.State) {
	sc := must(scene.Parse("moor.toml", []byte(text)))
	w := must(world.New(sc, sc.Settings))
	return w, must(world.NewState(w))
}

// A far party travels as a position and a distance. Asked to arrive, it gains a member on each frame.
func ExampleParty_Arrival() {
	w, state := open(moor)
	state.Advance(10, w.Camera)
	index, _ := state.FindParty("hikers")
	must(state.Queue().Admit(state.Party(index).Arrival("meet the hikers")))
	for frame := range 4 {
		state.Advance(10+float64(frame)/10, w.Camera)
		p := state.Party(index)
		fmt.Printf("%.2f m covered, %d present, locked: %t\n", p.Distance, p.Present, p.Locked)
	}
	// Output:
	// 14.00 m covered, 0 present, locked: true
	// 14.00 m covered, 1 present, locked: true
	// 14.00 m covered, 2 present, locked: true
	// 14.42 m covered, 3 present, locked: false
}

// A long edit is saved part of the way through, and goes on from there.
func ExampleState_Save() {
	w, state := open(moor)
	state.Advance(0, w.Camera)
	road := edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{0, 0}, {0, -64}}, Width: 1, Depth: 0.3}
	must(state.Queue().Admit(world.EditRequest("road", road)))
	run := func(frames int) {
		for range frames {
			state.Advance(state.Time()+1.0/60, w.Camera)
		}
		o, _ := state.Queue().Find("road")
		fmt.Printf("%s, %d of %d; %.1f m of snow at the far end\n", o.Status, o.Applied, len(o.Plan), state.Field().Depth(0, -63, state.Time()))
	}
	run(3)

	folder := must(os.MkdirTemp("", "firn"))
	must(0, state.Save().WriteFile(filepath.Join(folder, "moor.save")))
	state = must(world.Resume(w, must(world.ReadSave(filepath.Join(folder, "moor.save")))))
	must(0, os.RemoveAll(folder))
	run(5)
	// Output:
	// pending, 3 of 8; 0.5 m of snow at the far end
	// done, 8 of 8; 0.2 m of snow at the far end
}
