package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALogGetsALineWithTheTimeLeftEveryTenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		bar := New(&log, "rendering", 100)
		for range 25 {
			time.Sleep(time.Second)
			bar.Add(4)
		}
		bar.Close()
		if want := "rendering: 40%, about 15s left\nrendering: 80%, about 5s left\n"; log.String() != want {
			t.Errorf("the log is %q, want %q", log.String(), want)
		}
	})
}
