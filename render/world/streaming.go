package world

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/snowmesh/stream"
)

// inbox takes warnings from any goroutine. A large terrain is read for as long as it is in use.
type inbox struct {
	mutex    sync.Mutex
	messages []string
}

func (b *inbox) put(message string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.messages = append(b.messages, message)
}

func (b *inbox) take() (messages []string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	messages, b.messages = b.messages, nil
	return messages
}

// LateWarnings returns what reading the terrain has brought up since the world was made. Each
// warning is given once, among all the worlds of a scene.
func (w *World) LateWarnings() []string { return w.site.late.take() }

// Sources returns the scene's streaming sources.
func (w *World) Sources() []stream.Source {
	var sources []stream.Source
	for _, s := range w.site.scene.Sources {
		source := stream.Source{
			Name: s.Name, State: stream.Loaded, Priority: s.Priority, Levels: s.Levels,
			Shape: stream.Shape{Centre: s.Centre, Radius: s.Radius, Size: s.Size, Heading: s.Heading, Angle: s.Angle},
		}
		if s.Activated {
			source.State = stream.Activated
		}
		sources = append(sources, source)
	}
	return sources
}

// Scout returns a route that takes the same course over the map as [World.Route], and never waits
// for a page. Its heights are those of the terrain's overview.
func (w *World) Scout(s scene.Settings) (*Route, error) {
	coarse := *w
	coarse.Field = w.Field.Coarse()
	return coarse.Route(s)
}

// OnMap returns the camera's x and z.
func (c Camera) OnMap() mgl64.Vec2 { return onMap(c.Position) }
