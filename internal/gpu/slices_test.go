package gpu

import (
	"testing"

	"github.com/firn/firn/shaders"
)

func TestThePaceStartsSlowAndFollowsTheLastFrame(t *testing.T) {
	first, software := firstPace(Info{}), firstPace(Info{Software: true})
	fast := first.after(1e12, 5)
	if first != slowestPace || fast != 2e11 || fast.after(1e12, 500) != 2e9 || fast.after(0, 1) != fast || fast.after(1, 1) != slowestPace {
		t.Errorf("the pace went from %g to %g", first, fast)
	}
	if software.after(1e9, 1000) != software || software < 1e30 {
		t.Error("a software device's frames are cut")
	}
}

func TestAShaderThatCountsItsWorkgroupsIsNotCut(t *testing.T) {
	for name, cut := range map[string]bool{"gputest/add.comp": true, "lib/random_probe.comp": false} {
		sh, p := shaders.Load(name), &Pipeline{}
		m, err := reflectModule(sh.Code, nil)
		if p.weigh(sh, m); err != nil || (p.c.flags != 0) != cut {
			t.Errorf("%s: flags %d, %v", name, p.c.flags, err)
		}
	}
}

func TestOnlyALongFrameReadsSizesBack(t *testing.T) {
	const work = 1e12
	d := &Device{pace: slowestPace, ranLong: true}
	for _, c := range []struct {
		after    string
		indirect bool
		ms, soon float64 // of the finished frame, and the next one's work so far
		want     bool
	}{
		{"setting up", false, 1, 0, true},
		{"a quick frame", true, 100, work, false},
		{"the picture grew", true, 100, 3 * work, true},
		{"a long frame", true, 300, 0, true},
	} {
		d.learn(slicing{total: work, indirect: c.indirect}, c.ms)
		if f := (Frame{device: d, slices: slicing{total: c.soon}}); f.mayRunLong() != c.want {
			t.Errorf("after %s, reading back is %v", c.after, !c.want)
		}
	}
	if f := (Frame{device: &Device{pace: noWatchdog, ranLong: true}}); f.mayRunLong() {
		t.Error("a software device reads sizes back")
	}
}
