package capture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
	"github.com/firn/firn/render/world"
)

// labelsName is the file that names the numbers of the id and class AOVs.
const labelsName = "labels.json"

type labelsFile struct {
	Version int           `json:"version"`
	Classes []labelClass  `json:"classes"`
	Objects []labelObject `json:"objects"`
	Ranges  []labelRange  `json:"ranges,omitempty"`
}

// A labelRange names the props of a rule that come in pages, and are too many to list.
type labelRange struct {
	First uint32 `json:"first"`
	Last  uint32 `json:"last"`
	Name  string `json:"name"`
	Class string `json:"class"`
}

type labelClass struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

type labelObject struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Class string `json:"class"`
}

// writeLabels puts a world's labels in a folder, unless they are there already:
// so shards do not keep replacing the file under each other.
func (job Job) writeLabels(dir string) error {
	if !slices.ContainsFunc(AOVs(job.Settings), render.AOV.IsLabel) {
		return nil
	}
	data, err := encodeLabels(job.World)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, labelsName)
	if earlier, err := os.ReadFile(path); err == nil {
		if bytes.Equal(earlier, data) {
			return nil
		}
		if job.Warn != nil {
			job.Warn(fmt.Sprintf("%s held other labels, and is replaced; give each scene's captures a folder of their own", path))
		}
	}
	return output.Write(path, data)
}

// encodeLabels gives each entry one line, since a forest has many.
func encodeLabels(w *world.World) ([]byte, error) {
	file := labelsFile{Version: 1}
	for id, name := range w.Classes() {
		file.Classes = append(file.Classes, labelClass{id, name})
	}
	for id, object := range w.Objects() {
		file.Objects = append(file.Objects, labelObject{id, object.Name, object.Class})
	}
	for _, stand := range w.Stands() {
		file.Ranges = slices.Compact(append(file.Ranges, labelRange{stand.FirstID, stand.LastID, stand.Object.Name, stand.Object.Class}))
	}
	data, err := json.Marshal(file)
	// A quote inside a name is escaped, so this matches only the start of an entry.
	return append(bytes.ReplaceAll(data, []byte(`{"id":`), []byte("\n"+`{"id":`)), '\n'), err
}
