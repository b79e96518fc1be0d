package walk

import (
	"fmt"
	"os"
	"regexp"

	"github.com/firn/firn/internal/suggest"
)

// Beyond either of these, the user hears of the saves that Firn has made unasked.
const (
	manySaves     = 100
	manySaveBytes = 256 << 20
)

// unasked matches the names of rescues and of views' saves, but not those of quick saves.
var unasked = regexp.MustCompile(`-(\d{8}-\d{6}(-\d+)?|view-[0-9a-f]{8})\.save$`)

// warnOfOldSaves leaves the pruning to the user: any of these files may be the only copy of some
// edits, or be named by a command that the user has kept.
func (s *session) warnOfOldSaves() {
	folder, err := savesFolder()
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed is not counted
	count, bytes := 0, int64(0)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && unasked.MatchString(entry.Name()) {
			count, bytes = count+1, bytes+info.Size()
		}
	}
	if count > manySaves || bytes > manySaveBytes {
		s.Warn(fmt.Sprintf("%s holds %d saves of earlier walks and views, %.1f MiB in all; Firn never removes one, so delete those that you no longer need",
			suggest.Path(folder), count, float64(bytes)/(1<<20)))
	}
}
