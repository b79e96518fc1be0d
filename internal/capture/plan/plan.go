// Package plan decides which frames of a sequence a run writes, and which
// others it must render for them to come out the same in every run.
package plan

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/scene"
)

// MaxFrames is the longest sequence: its files are numbered with six digits.
const MaxFrames = scene.MaxFrames

// WarmUp is how many unwritten frames lead into a chunk. It is longer than the
// memory of automatic exposure, which therefore shows no step.
const WarmUp = 16

// Shard is one of several runs that share a sequence. The zero value has all of it.
type Shard struct{ index, count int }

// UnmarshalText reads I/N, with I counted from 0.
func (s *Shard) UnmarshalText(text []byte) error {
	i, n, _ := strings.Cut(string(text), "/")
	index, errIndex := strconv.Atoi(i)
	count, errCount := strconv.Atoi(n)
	if errIndex != nil || errCount != nil || index < 0 || index >= count {
		return fmt.Errorf("%q is not a shard; give I/N with I from 0 to N-1, such as 0/3", text)
	}
	*s = Shard{index, count}
	return nil
}

// Has reports whether a frame's chunk belongs to the shard.
func (s Shard) Has(frame, chunk int) bool {
	return s.count == 0 || frame/chunk%s.count == s.index
}

// History gives the frame at which a frame's history starts.
type History func(frame int) int

// Chunked starts afresh a little before each chunk of the given length.
func Chunked(chunk int) History {
	return func(frame int) int { return max(0, frame-frame%chunk-WarmUp) }
}

// Unbroken is the history of a frame that depends on all those before it.
func Unbroken(int) int { return 0 }

// Independent is the history of a frame that depends on no other.
func Independent(frame int) int { return frame }

// Span is an unbroken run of frames that starts from empty history.
type Span struct {
	First  int
	Writes []int // in order; the span ends with the last of them
}

// Length gives the number of frames to render.
func (s Span) Length() int { return s.Writes[len(s.Writes)-1] - s.First + 1 }

// Spans gives the least rendering that yields the frames, which are in order.
func Spans(frames []int, history History) []Span {
	var spans []Span
	for _, frame := range frames {
		if first := history(frame); spans == nil || spans[len(spans)-1].First != first {
			spans = append(spans, Span{First: first})
		}
		last := &spans[len(spans)-1]
		last.Writes = append(last.Writes, frame)
	}
	return spans
}
