// Ditch renders a scene, moves a lamp and carves the snow: go run ./examples/ditch village > ditch.png
package main

import (
	"image/png"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
	"github.com/firn/firn/snowmesh/edit"
)

func main() {
	sc := must(scene.Load(os.Args[len(os.Args)-1]))
	w := must(world.New(sc, sc.Settings))
	r, state := must(render.New(w, render.Options{Settings: sc.Settings})), must(world.NewState(w))
	at := w.Camera.Position.Add(w.Camera.Forward.Mul(6))
	ditch := edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{at[0] - 2, at[2] - 2}, {at[0] + 2, at[2] + 2}}, Width: 1.5, Depth: 0.3}
	must(state.Queue().Do(world.EditRequest("ditch", ditch)))
	lamp, frame := must(state.AddLamp(world.Lamp{})), render.Frame{Camera: w.Camera, State: state}
	for ; frame.Index < 15; frame.Index, frame.Time = frame.Index+1, frame.Time+1.0/60 {
		must(0, state.SetLamp(lamp, world.Lamp{Position: at.Add(mgl64.Vec3{frame.Time, 1, 0}), Intensity: mgl64.Vec3{200, 120, 40}}))
		must(0, r.Draw(frame))
	}
	picture := must(must(r.Capture(frame, render.Request{Views: []scene.View{scene.ViewFinal}})).Wait())
	must(0, png.Encode(os.Stdout, picture.Views[0]))
	must(0, r.Close())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
