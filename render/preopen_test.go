package render

import (
	"testing"

	"github.com/firn/firn/assets/scene"
)

func TestADeviceOpenedAheadIsTakenOnlyIfItFits(t *testing.T) {
	for _, c := range []struct {
		early, late string
		taken       bool
	}{{"", "", true}, {"", "0", false}, {"no such device", "", false}} {
		Preopen(scene.Settings{GPU: c.early})
		early := spare.Load()
		d, err := open(Options{Settings: scene.Settings{GPU: c.late}, Warn: func(string) {}})
		if err != nil {
			t.Fatal(err)
		}
		if taken := d == early.device; taken != c.taken || spare.Load() != nil {
			t.Errorf("%+v: taken is %v", c, taken)
		}
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	}
}
