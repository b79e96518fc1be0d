package capture

import (
	"slices"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/render"
)

// layout says which files each written frame has.
type layout struct {
	views []scene.View
	plain scene.View // the view whose file has no name between stem and extension
	aovs  aovs
}

// target is one file of a frame.
type target struct {
	path  string
	kind  manifest.Kind
	name  string
	index int // into the picture's views or AOVs
}

// targets lists a frame's files, the views first.
func (l layout) targets(stem string) []target {
	var targets []target
	for i, view := range l.views {
		path := stem + "." + view.String() + ".png"
		if view == l.plain {
			path = stem + ".png"
		}
		targets = append(targets, target{path, manifest.Picture, view.String(), i})
	}
	for i, aov := range l.aovs.names {
		targets = append(targets, target{stem + "." + string(aov) + l.aovs.extension(), manifest.AOV, string(aov), i})
	}
	if len(l.aovs.names) > 0 {
		targets = append(targets, target{path: stem + ".camera.json", kind: manifest.Camera, name: "camera"})
	}
	return targets
}

// bytesPerPixel is the most that a frame takes in memory.
func (l layout) bytesPerPixel() int {
	const view, aov = 4, 3 * 4
	return view*len(l.views) + aov*len(l.aovs.names)
}

// save writes a frame's files and releases its picture.
func (l layout) save(e *encode.Encoder, frame captured, write func(path string, data []byte) error) (err error) {
	defer frame.picture.Release()
	if depth := slices.Index(l.aovs.names, render.AOVDepth); depth >= 0 && l.aovs.format == scene.FormatPNG16 {
		frame.camera.DepthScale = l.aovs.depthScale(frame.picture.AOVs[depth].Data)
	}
	for _, t := range frame.targets {
		var data []byte
		switch t.kind {
		case manifest.Picture:
			data = e.PNG(frame.picture.Views[t.index])
		case manifest.AOV:
			data = l.aovs.encode(e, frame.picture.AOVs[t.index], frame.camera.DepthScale)
		case manifest.Camera:
			if data, err = frame.camera.encode(); err != nil {
				return err
			}
		}
		if err := write(t.path, data); err != nil {
			return err
		}
	}
	return nil
}
