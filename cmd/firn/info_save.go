package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/render/queue"
	"github.com/firn/firn/render/world"
)

type saveInfo struct {
	Version int        `json:"version"`
	Scene   string     `json:"scene"`
	Extent  mgl64.Vec2 `json:"extent"`
	Time    float64    `json:"time"`
	Camera  struct {
		Position mgl64.Vec3 `json:"position"`
		Forward  mgl64.Vec3 `json:"forward"`
		FOV      float64    `json:"fov"`
	} `json:"camera"`
	Strokes int `json:"strokes"`
	Prints  int `json:"prints"`
	Parties int `json:"parties"`
	Present int `json:"members_present"`

	Operations int             `json:"operations"` // in the journal
	Queue      []operationInfo `json:"queue"`      // the line in order, and then the faulted
}

type operationInfo struct {
	Key      string       `json:"key"`
	Provider string       `json:"provider"`
	Action   string       `json:"action"`
	Subject  string       `json:"subject"`
	Mode     queue.Mode   `json:"mode"`
	Time     float64      `json:"time"`
	Status   queue.Status `json:"status"`
	Applied  int          `json:"applied"`
	Members  int          `json:"members"`
	Blocker  string       `json:"blocker,omitempty"`
}

// isSave goes by the name too, so that a save which is damaged at its start is refused as one.
func isSave(file string) bool {
	return strings.HasSuffix(strings.ToLower(file), ".save") || world.IsSave(file)
}

func (c *infoCmd) describeSave(*environment) (description, error) {
	if c.Pixel.set {
		return nil, usageError(errors.New("--pixel is for elevation models; for a point of a save, use firn probe with --load"))
	}
	save, err := world.ReadSave(c.File)
	if err != nil {
		return nil, err
	}
	info, q := save.Info(), queue.New(nil)
	if err := q.Restore(info.Queue); err != nil {
		return nil, err
	}
	d := saveInfo{
		Version: world.SaveVersion, Scene: info.Scene, Extent: info.Terrain, Time: info.Time, Strokes: info.Strokes, Prints: info.Prints,
		Parties: info.Parties, Present: info.Present, Operations: q.Len(), Queue: []operationInfo{},
	}
	d.Camera.Position, d.Camera.Forward, d.Camera.FOV = info.Camera.Position, info.Camera.Forward, info.Camera.FOV
	list := func(o queue.Operation) bool {
		r := o.Request
		d.Queue = append(d.Queue, operationInfo{r.Key, r.Provider, r.Action, r.Subject, o.Receipt.Mode, o.Receipt.Time, o.Status, o.Applied, len(o.Plan), o.Blocker})
		return true
	}
	q.Line()(list)
	q.Faults()(list)
	return d, nil
}

func (d saveInfo) text() string {
	var text strings.Builder
	at := d.Camera.Position
	fmt.Fprintf(&text, "save\tversion %d\nscene\t%q\nterrain\t%.0f × %.0f m\ntime\t%.3f s\ncamera\t%.3f, %.3f, %.3f\n",
		d.Version, d.Scene, d.Extent[0], d.Extent[1], d.Time, at[0], at[1], at[2])
	fmt.Fprintf(&text, "edits\t%d strokes, %d prints\nparties\t%d, with %d members present\noperations\t%d, of which %d unfinished\n",
		d.Strokes, d.Prints, d.Parties, d.Present, d.Operations, len(d.Queue))
	for _, o := range d.Queue {
		fmt.Fprintf(&text, "%s\t%q: %s %q, %d of %d members applied", o.Status, o.Key, o.Action, o.Subject, o.Applied, o.Members)
		if o.Blocker != "" {
			fmt.Fprintf(&text, "; blocker %q", o.Blocker)
		}
		text.WriteByte('\n')
	}
	return text.String()
}
