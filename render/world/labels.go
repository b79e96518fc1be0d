package world

import (
	"fmt"
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/mesh"
)

// Object is something that the id AOV numbers.
type Object struct{ Name, Class string }

// Objects lists what the id AOV numbers, by number: the sky, the snow, and then the bodies, the
// tubes, the props and the members of the parties, each in their order.
// The list is made anew on each call.
func (w *World) Objects() []Object {
	objects := make([]Object, 0, 2+len(w.bodies)+len(w.Tubes)+len(w.Props))
	objects = append(objects, Object{"sky", "sky"}, Object{"snow", "snow"})
	counts := map[string]int{}
	add := func(kind, class string) {
		counts[kind]++
		objects = append(objects, Object{fmt.Sprintf("%s %d", kind, counts[kind]), class})
	}
	for _, body := range w.bodies {
		add(body.Shape.String(), body.Class)
	}
	for i := range w.Tubes {
		add("tube", w.site.scene.Tubes[i].Class)
	}
	for _, prop := range w.wholeProps() {
		add(mesh.Of(w)[prop.Model].Name, prop.Class)
	}
	return w.memberObjects(objects)
}

// Classes lists what the class AOV numbers, by number: those that every scene has, and then this
// scene's own.
func (w *World) Classes() []string { return slices.Concat(scene.CommonClasses(), w.site.classes) }

// listClasses finds the classes that the scene adds to the common ones.
func (at *site) listClasses() error {
	known := map[string]bool{}
	for _, class := range scene.CommonClasses() {
		known[class] = true
	}
	last := ""
	add := func(class string) {
		if class != last && !known[class] {
			known[class], at.classes = true, append(at.classes, class)
		}
		last = class
	}
	for _, body := range at.scene.Bodies {
		add(body.Class)
	}
	for _, tube := range at.scene.Tubes {
		add(tube.Class)
	}
	for i := range at.props {
		add(at.props[i].Class)
	}
	for _, stand := range at.stands {
		add(stand.Object.Class)
	}
	for _, party := range at.scene.Parties {
		for _, member := range party.Members {
			add(member.Class)
		}
	}
	if len(known) > scene.MaxClasses {
		return at.faultAt(0, "the scene has %d classes, the common ones included, and the class AOV holds %d; merge some", len(known), scene.MaxClasses)
	}
	return nil
}
