package capture

import (
	"fmt"
	"time"

	"github.com/firn/firn/internal/capture/manifest"
)

// Summary says what one run of a sequence did. A frame counts once for each variant.
type Summary struct {
	written  int           // frames of which a file was written
	present  int           // frames that were whole already
	rendered int           // frames drawn, written or not
	elapsed  time.Duration // from the first frame drawn to the last file written
	missing  int           // files left to other shards; at 0 the manifest was written
}

// String gives one line for the frames and one for the folder.
func (s Summary) String() string {
	text := fmt.Sprintf("frames: %d written, %d already there, %d rendered", s.written, s.present, s.rendered)
	if s.written > 0 {
		text += fmt.Sprintf("; %.2f s, %.2f frames per second", s.elapsed.Seconds(), float64(s.written)/s.elapsed.Seconds())
	}
	if s.missing > 0 {
		return text + fmt.Sprintf("\nfiles left to other shards: %d; the last shard writes %s", s.missing, manifest.Name)
	}
	return text + "\ncomplete: wrote " + manifest.Name
}
