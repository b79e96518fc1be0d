package mesh

import (
	"fmt"
	"strings"
)

var kinds = []struct {
	name, class string
	draw        func(*sketch)
}{
	{"cabin", "building", drawCabin},
	{"chapel", "building", drawChapel},
	{"pine", "tree", drawPine},
	{"lamp-post", "lamp", drawLampPost},
	{"lantern", "lamp", drawLantern},
	{"fence", "fence", drawFence},
	{"rock", "rock", drawRock},
}

// Kinds lists the built-in props.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.name
	}
	return names
}

// Generate makes a built-in prop. The same kind and seed always give the same model, and it is
// safe to call concurrently.
func Generate(kind string, seed uint64) (*Model, error) {
	for _, k := range kinds {
		if k.name == kind {
			s := newSketch(seed)
			s.model.Name, s.model.Class = k.name, k.class
			k.draw(s)
			return s.finish(), nil
		}
	}
	return nil, fmt.Errorf("no built-in prop is named %q; use one of %s", kind, strings.Join(Kinds(), ", "))
}
