package gpu

import (
	"testing"

	"pgregory.net/rapid"
)

var (
	computeRead  = touch{reach: reach{stageCompute, readShader}}
	computeWrite = touch{reach: reach{stageCompute, readShader | writeShader}}
	vertexRead   = touch{reach: reach{stageVertex, readUniform}}
	copyTo       = touch{reach: transferWrite}
	sampled      = touch{computeRead.reach, layoutGeneral}
	copiedFrom   = touch{transferRead, layoutGeneral}
	drawnTo      = touch{reach{stageColor, writeColor}, layoutColor}
)

func TestBetween(t *testing.T) {
	for _, c := range []struct {
		name string
		past []touch
		next touch
		want *barrier
	}{
		{"first write", nil, copyTo, nil},
		{"first read", nil, computeRead, nil},
		{"read after write", []touch{copyTo}, computeRead, &barrier{src: transferWrite, dst: computeRead.reach}},
		{"the same read again", []touch{copyTo, computeRead}, computeRead, nil},
		{"a read in another stage", []touch{copyTo, computeRead}, vertexRead, &barrier{src: transferWrite, dst: computeRead.with(vertexRead.reach)}},
		{"write after read", []touch{computeRead}, copyTo, &barrier{src: reach{stages: stageCompute}, dst: transferWrite}},
		{"write after write", []touch{computeWrite}, computeWrite, &barrier{src: reach{stageCompute, writeShader}, dst: computeWrite.reach}},
		{"first use of an image", nil, drawnTo, &barrier{dst: drawnTo.reach, to: layoutColor}},
		{"sampling what was drawn", []touch{drawnTo}, sampled, &barrier{drawnTo.reach, sampled.reach, layoutColor, layoutGeneral}},
		{"a read waits for a change of layout", []touch{drawnTo, sampled}, copiedFrom,
			&barrier{reach{stages: stageCompute}, sampled.with(transferRead), layoutGeneral, layoutGeneral}},
	} {
		var h history
		for _, past := range c.past {
			h = h.after(past)
		}
		got, needed := between(h, c.next)
		if needed != (c.want != nil) || needed && got != *c.want {
			t.Errorf("%s: got %+v (needed: %v), want %+v", c.name, got, needed, c.want)
		}
	}
}

// The oracle looks at the whole sequence, where between has only a history.
func TestEveryHazardHasABarrier(t *testing.T) {
	kinds := []touch{computeRead, computeWrite, vertexRead, copyTo, {reach: transferRead}, {reach: indirectRead}, {reach: reach{stageCompute, readUniform}}}
	rapid.Check(t, func(t *rapid.T) {
		touches := rapid.SliceOfN(rapid.SampledFrom(kinds), 1, 12).Draw(t, "touches")
		barriers := make([]barrier, len(touches)) // the one before each touch
		var h history
		for i, next := range touches {
			if b, needed := between(h, next); needed {
				barriers[i] = b
			}
			h = h.after(next)
			// Order is transitive, so it is enough to look back to the last write.
			for j := i - 1; j >= 0; j-- {
				earlier := touches[j]
				if (earlier.writes() || next.writes()) && !separated(earlier, next, barriers[j+1:i+1]) {
					t.Fatalf("nothing separates touch %d from touch %d", j, i)
				}
				if earlier.writes() {
					break
				}
			}
		}
	})
}

func separated(earlier, later touch, barriers []barrier) bool {
	for _, b := range barriers {
		if b.src.covers(reach{earlier.stages, earlier.access & anyWrite}) && b.dst.covers(later.reach) {
			return true
		}
	}
	return false
}

func TestSpansRefuseOverlap(t *testing.T) {
	var list spans
	for _, c := range []struct {
		s    span
		want bool
	}{{span{8, 12}, true}, {span{0, 4}, true}, {span{4, 8}, true}, {span{11, 20}, false}, {span{1, 2}, false}, {span{12, 13}, true}, {span{0, 99}, false}} {
		if got := list.add(c.s); got != c.want {
			t.Errorf("adding %v to %v gave %v", c.s, list, got)
		}
	}
}

func TestElapsedSurvivesAWrappedCounter(t *testing.T) {
	for _, c := range []struct {
		from, to uint64
		bits     uint
		want     uint64
	}{{5, 12, 64, 7}, {1<<36 - 3, 4, 36, 7}, {1<<64 - 3, 4, 64, 7}, {12, 11, 36, 0}} {
		if got := elapsed(c.from, c.to, c.bits); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
