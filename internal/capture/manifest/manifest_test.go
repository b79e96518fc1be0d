package manifest

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, text string) (*Manifest, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), Name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestRoundTrip(t *testing.T) {
	want := &Manifest{
		Version: Version,
		Settings: Settings{
			Values: map[string]string{
				"seed": "18446744073709551615", "clay": "true", "camera": "", "fov": "-0.5",
				"route": "null", "scene": `"<a>".toml`, "driver": "22.3.6", "device": "007",
			},
			Inputs: map[string]string{"valley.tif": Hash(nil)},
		},
		Files: []File{{3, 0.05, "native", Picture, "final", "native/000003.png", Hash([]byte("x"))}},
	}
	data, err := want.Encode()
	if err != nil {
		t.Fatal(err)
	}
	for _, typed := range []string{`"seed": 18446744073709551615`, `"clay": true`, `"camera": null`} {
		if !strings.Contains(string(data), typed) {
			t.Errorf("%s is not in\n%s", typed, data)
		}
	}
	if got, err := read(t, string(data)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read back %+v, %v; want %+v", got, err, want)
	}
}

func TestDifferencesNameEachSetting(t *testing.T) {
	was := Settings{map[string]string{"seed": "1", "size": "8x8", "time": ""}, map[string]string{"a": "1", "b": "2"}}
	now := Settings{map[string]string{"seed": "2", "size": "8x8", "aov": "depth"}, map[string]string{"a": "3", "c": "2"}}
	want := []string{
		"aov was unset and is now depth", "seed was 1 and is now 2",
		"the input a has changed", "the input b is no longer read", "the input c is new",
	}
	if got := was.Differences(now); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadRefuses(t *testing.T) {
	for text, want := range map[string]string{
		``:                                     "not a Firn manifest",
		`{"name": "a web app"}`:                "not a Firn manifest",
		`{"version": 1, "settings": []}`:       "not a Firn manifest",
		`{"version": 2, "files": "elsewhere"}`: "newer Firn",
		`{"version": 1, "files": [{"path": "../a.png"}]}`: "leads out of the folder",
		`{"version": 1, "files": [{"path": "/a.png"}]}`:   "leads out of the folder",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q in it", text, err, want)
		}
	}
}
