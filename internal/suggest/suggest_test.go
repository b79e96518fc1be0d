package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"depth", "relief", "look_at", "fall"}
	for word, want := range map[string]string{"dpeth": "depth", "DEPTH": "depth", "look-at": "look_at", "fal": "fall", "releifs": "relief"} {
		if got, likely := Nearest(word, names); got != want || !likely {
			t.Errorf("%q suggests %q (likely: %v), want %q", word, got, likely, want)
		}
	}
	if got, likely := Nearest("temperature", names); likely {
		t.Errorf("temperature was taken for %q", got)
	}
	if _, likely := Nearest("a", nil); likely {
		t.Error("found a name among none")
	}
}

func TestOneOf(t *testing.T) {
	for n, want := range []string{"", "a", "a or b", "a, b or c"} {
		if got := OneOf([]string{"a", "b", "c"}[:n]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
