package trace

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestEventsAreWrittenAsTheFormatAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "trace.json")
		f, err := Create(path)
		if err != nil {
			t.Fatal(err)
		}
		now := time.Now()
		f.Span("worker 1", `a "page"`, now.Add(time.Millisecond), now.Add(2500*time.Microsecond))
		f.Span("worker 1", "brief", now.Add(time.Second), now.Add(time.Second))
		f.Count("backlog", now, 0)
		if err := f.Close(func(s string) { t.Error(s) }); err != nil {
			t.Fatal(err)
		}
		const want = `[
{"name":"process_name","ph":"M","ts":0,"pid":1,"tid":0,"args":{"name":"firn"}},
{"name":"thread_name","ph":"M","ts":0,"pid":1,"tid":1,"args":{"name":"worker 1"}},
{"name":"a \"page\"","ph":"X","ts":1000,"dur":1500,"pid":1,"tid":1},
{"name":"brief","ph":"X","ts":1000000,"dur":0,"pid":1,"tid":1},
{"name":"backlog","ph":"C","ts":0,"pid":1,"tid":0,"args":{"value":0}}
]
`
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("got %s (%v)", got, err)
		}
	})
}
