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
