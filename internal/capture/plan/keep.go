package plan

import (
	"fmt"
	"strconv"
	"strings"
)

// Keep chooses the frames to write. The zero value keeps them all.
type Keep struct{ ranges []frameRange }

// frameRange holds first, first+step, ... up to but not including end.
type frameRange struct {
	first, end, step int
}

const openEnd = -1

// UnmarshalText reads a comma-separated list of frames and of ranges
// FIRST:END[:STEP], in which any part may be left empty.
func (k *Keep) UnmarshalText(text []byte) error {
	var ranges []frameRange
	for item := range strings.SplitSeq(string(text), ",") {
		r, ok := parseRange(strings.TrimSpace(item))
		if !ok {
			return fmt.Errorf("%q selects no frames; list frames below %d, such as 2,4, or ranges FIRST:END:STEP, such as 0:600:10", item, MaxFrames)
		}
		ranges = append(ranges, r)
	}
	k.ranges = ranges
	return nil
}

func parseRange(item string) (r frameRange, ok bool) {
	parts := strings.Split(item, ":")
	values := []int{0, openEnd, 1}
	if item == "" || len(parts) > len(values) {
		return r, false
	}
	for i, part := range parts {
		if part == "" {
			continue
		}
		v, err := strconv.Atoi(part)
		if err != nil || v < 0 || v > MaxFrames {
			return r, false
		}
		values[i] = v
	}
	r = frameRange{values[0], values[1], values[2]}
	if len(parts) == 1 {
		r.end = r.first + 1
	}
	return r, r.step > 0 && r.first < MaxFrames && (r.end == openEnd || r.end > r.first)
}

// End gives the number of frames that k reaches over, if it has an end.
func (k Keep) End() (frames int, ok bool) {
	for _, r := range k.ranges {
		if r.end == openEnd {
			return 0, false
		}
		frames = max(frames, r.end)
	}
	return frames, k.ranges != nil
}

// Frames lists, in order, the frames that are kept of a sequence of count. A
// range stops at the end of the sequence, but may not start beyond it.
func (k Keep) Frames(count int) ([]int, error) {
	kept := make([]bool, count)
	for _, r := range k.ranges {
		if r.first >= count {
			return nil, fmt.Errorf("--keep names frame %d, but the frames are 0 to %d; keep those, or make the sequence longer", r.first, count-1)
		}
		for n := r.first; n < count && (r.end == openEnd || n < r.end); n += r.step {
			kept[n] = true
		}
	}
	var frames []int
	for n := range count {
		if kept[n] || k.ranges == nil {
			frames = append(frames, n)
		}
	}
	return frames, nil
}
