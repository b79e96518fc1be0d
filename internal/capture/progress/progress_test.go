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
		time.Sleep(time.Minute) // a slow start does not count
		for range 25 {
			time.Sleep(time.Second)
			bar.Add(4)
		}
		bar.Close()
		if want := "rendering: 4%\nrendering: 44%, about 14s left\nrendering: 84%, about 4s left\n"; log.String() != want {
			t.Errorf("the log is %q, want %q", log.String(), want)
		}
	})
}
