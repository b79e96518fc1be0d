package plan

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func TestKeep(t *testing.T) {
	for _, c := range []struct {
		text string
		want []int // of 10 frames; nil is an error
		end  int   // 0 is open
	}{
		{"4, 2,4", []int{2, 4}, 5},
		{"0:9:3", []int{0, 3, 6}, 9},
		{"0:600:4", []int{0, 4, 8}, 600},
		{"7:,1", []int{1, 7, 8, 9}, 0},
		{"::5", []int{0, 5}, 0},
		{"10", nil, 11},
		{"2,12:20", nil, 20},
	} {
		var k Keep
		if err := k.UnmarshalText([]byte(c.text)); err != nil {
			t.Fatal(err)
		}
		if got, err := k.Frames(10); !slices.Equal(got, c.want) || (err != nil) != (c.want == nil) {
			t.Errorf("%q keeps %v (%v), want %v", c.text, got, err, c.want)
		}
		if end, ok := k.End(); end != c.end || ok != (c.end > 0) {
			t.Errorf("%q ends at %d (%v), want %d", c.text, end, ok, c.end)
		}
	}
	if got, _ := (Keep{}).Frames(3); !slices.Equal(got, []int{0, 1, 2}) {
		t.Errorf("the zero Keep keeps %v", got)
	}
	for _, text := range []string{"", "1,", "-1", "a", "1.5", "5:5", "0:9:0", "1:2:3:4", "1000000", "0:99999999999999999999"} {
		if new(Keep).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestEachChunkHasOneShard(t *testing.T) {
	const chunk, count = 4, 3
	for frame := range 30 {
		for index := range count {
			var s Shard
			if err := s.UnmarshalText(fmt.Appendf(nil, "%d/%d", index, count)); err != nil {
				t.Fatal(err)
			}
			if want := "000011112222"[frame%12] == byte('0'+index); s.Has(frame, chunk) != want {
				t.Errorf("shard %d has frame %d: %v, want %v", index, frame, !want, want)
			}
		}
	}
	for _, text := range []string{"", "1", "3/3", "-1/3", "0/0", "a/b", "0/3/4"} {
		if new(Shard).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestSpansSkipWhatNoFrameNeeds(t *testing.T) {
	frames := []int{2, 4, 240, 250, 800}
	for name, c := range map[string]struct {
		history History
		want    []Span
	}{
		"chunks":       {Chunked(240), []Span{{0, []int{2, 4}}, {224, []int{240, 250}}, {704, []int{800}}}},
		"short chunks": {Chunked(3), []Span{{0, []int{2, 4}}, {224, []int{240}}, {233, []int{250}}, {782, []int{800}}}},
		"unbroken":     {Unbroken, []Span{{0, frames}}},
		"independent":  {Independent, []Span{{2, []int{2}}, {4, []int{4}}, {240, []int{240}}, {250, []int{250}}, {800, []int{800}}}},
	} {
		if got := Spans(frames, c.history); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
	if got := (Span{224, []int{240, 250}}).Length(); got != 27 {
		t.Errorf("frames 224 to 250 count as %d", got)
	}
}
