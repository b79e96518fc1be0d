package capture_test

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"path/filepath"
	"slices"
	"testing"

	"github.com/firn/firn/internal/clitest"
)

const furnishedYard = yard + `
[[prop]]
kind = "rock"
position = [3.0, 1.0]
height = 1.5
class = "cairn"
`

type labels struct {
	Classes []struct {
		ID   int
		Name string
	}
	Objects []struct {
		ID          int
		Name, Class string
	}
}

// readLabelNPY reads a .npy file of uint8 or uint32.
func readLabelNPY(t *testing.T, bytesEach int, path ...string) (values []int) {
	t.Helper()
	data := read(t, path...)
	for value := range slices.Chunk(data[10+binary.LittleEndian.Uint16(data[8:]):], bytesEach) {
		values = append(values, int(binary.LittleEndian.Uint32(append(slices.Clone(value), 0, 0, 0))))
	}
	return values
}

func TestLabelsAreTheSameInEveryShard(t *testing.T) {
	t.Parallel()
	scene, dirs := save(t, "yard.toml", furnishedYard), [2]string{t.TempDir(), t.TempDir()}
	common := []string{"--aov=id,class", "--sampler=ris", "--bounces=0"}
	for i, dir := range dirs {
		firn(t, append([]string{"sequence", scene, "-o", dir, "--frames=2", "--chunk=1", "--fps=2", "--shard=" + []string{"0/2", "1/2"}[i]}, common...)...)
	}
	if string(read(t, dirs[0], "labels.json")) != string(read(t, dirs[1], "labels.json")) {
		t.Error("the shards name their labels differently")
	}
	var names labels
	must(t, json.Unmarshal(read(t, dirs[0], "labels.json"), &names))
	for i, frame := range []string{"000000", "000001"} {
		ids, classes := readLabelNPY(t, 4, dirs[i], frame+".id.npy"), readLabelNPY(t, 1, dirs[i], frame+".class.npy")
		var seen []string
		for pixel, id := range ids {
			object, class := names.Objects[id], names.Classes[classes[pixel]]
			if object.ID != id || class.ID != classes[pixel] || object.Class != class.Name {
				t.Fatalf("frame %s: pixel %d shows %+v as %+v", frame, pixel, object, class)
			}
			seen = append(seen, object.Name+"/"+class.Name)
		}
		slices.Sort(seen)
		if got, want := slices.Compact(seen), []string{"box 1/body", "rock 1/cairn", "sky/sky", "snow/snow"}; !slices.Equal(got, want) {
			t.Errorf("frame %s shows %q, want %q", frame, got, want)
		}
	}

	// Another scene's picture in the same folder takes over the names, and says so.
	other := save(t, "other.toml", furnishedYard+"[[prop]]\nkind = \"rock\"\nposition = [0.0, 12.0]\n")
	_, stderr, _ := clitest.Run(t, append([]string{"capture", other, "-o", filepath.Join(dirs[0], "a.png"), "--frames=1", "--aov-format=png16"}, common...)...)
	wantText(t, stderr, "labels.json held other labels")
	codes := readPNG(t, dirs[0], "a.id.png").(*image.Gray16)
	for pixel, id := range readLabelNPY(t, 4, dirs[0], "000000.id.npy") {
		if code := codes.Gray16At(pixel%codes.Rect.Dx(), pixel/codes.Rect.Dx()).Y; int(code) != id {
			t.Fatalf("pixel %d has id %d and code %d", pixel, id, code)
		}
	}
}

func TestPNG16RefusesIDsThatDoNotFit(t *testing.T) {
	t.Parallel()
	scene := save(t, "forest.toml", "[terrain]\nkind = \"flat\"\nsize = 4000.0\n[[scatter]]\nkind = \"rock\"\nvariants = 1\ncount = 70000\n")
	refused(t, 2, "png16 holds them only to 65535; use --aov-format npy or exr",
		"capture", scene, noDevice, "-o", filepath.Join(t.TempDir(), "a.png"), "--aov=id", "--aov-format=png16")
}
