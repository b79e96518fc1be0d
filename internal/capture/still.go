package capture

import (
	"path/filepath"
	"strings"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/output"
	"github.com/firn/firn/render"
)

// WriteBeside writes the AOVs of a picture that is already at path, with its camera file and
// labels, and releases it. The picture holds those that [AOVs] lists.
func (job Job) WriteBeside(path string, picture *render.Picture, frame render.Frame, earthRadius float64) error {
	kinds := layout{aovs: aovsOf(job.Settings)}
	shot := captured{picture, describeCamera(frame, job.Settings.Size, earthRadius), kinds.targets(strings.TrimSuffix(path, filepath.Ext(path)))}
	if err := kinds.save(new(encode.Encoder), shot, output.Write); err != nil {
		return err
	}
	return job.writeLabels(filepath.Dir(path))
}
