package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/firn/firn/internal/clitest"
	"github.com/firn/firn/render/world"
)

// ran is what a command printed, and the files that it left in its working folder.
type ran struct {
	status         int
	stdout, stderr string
	files          map[string][]byte
}

func (r ran) String() string {
	return fmt.Sprintf("status %d, %q, %s%s%s", r.status, slices.Sorted(maps.Keys(r.files)), r.stderr, r.stdout, r.files["out.camera.json"])
}

// runIn runs the real binary in a folder of its own.
func runIn(t *testing.T, env []string, args ...string) ran {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := clitest.Command(t, env, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &stdout, &stderr
	_ = cmd.Run() // the status tells
	r := ran{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String(), map[string][]byte{}}
	for _, entry := range must(os.ReadDir(cmd.Dir)) {
		r.files[entry.Name()] = must(os.ReadFile(filepath.Join(cmd.Dir, entry.Name())))
	}
	return r
}

func decoded[T any](data []byte) (v T) {
	_ = json.Unmarshal(data, &v) // what is missing or broken stays zero, and fails its check
	return v
}

type cameraFile struct {
	Frame, Width, Height int
	Time                 float64
	Intrinsics           struct{ FY float64 }
	Pose                 struct{ Position, Forward, Up vec }
	DepthScale           float64 `json:"depth_scale"`
}

func (r ran) camera() cameraFile { return decoded[cameraFile](r.files["out.camera.json"]) }

// pixel returns the channels of an AOV at a place, after checking its type and shape.
func (r ran) pixel(aov, kind string, channels, x, y int) (v vec) {
	data, c := r.files["out."+aov+".npy"], r.camera()
	shape := fmt.Sprintf("(%d, %d, %d)", c.Height, c.Width, channels)
	if channels == 1 {
		shape = fmt.Sprintf("(%d, %d)", c.Height, c.Width)
	}
	header, values, _ := bytes.Cut(data, []byte(" \n"))
	if y >= c.Height || !bytes.Contains(header, []byte(shape)) || !bytes.Contains(header, []byte(kind+"'")) {
		return vec{math.NaN()}
	}
	for i := range channels {
		switch n := (y*c.Width+x)*channels + i; kind {
		case "u1":
			v[i] = float64(values[n])
		case "u4":
			v[i] = float64(binary.LittleEndian.Uint32(values[4*n:]))
		default:
			v[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(values[4*n:])))
		}
	}
	return v
}

// Seen from 10 m above the snow, at 90° on 21 rows, the middle pixel is at the origin. A white lamp
// hangs 4 m over it and 3 m to the east, a ball lies to the west and a hut to the east.
const clayYard = `
render = { size = "16x9", quality = "low", snow-budget = 6, frames = 1, aov = "depth", clay = true, bounces = 0, route = "run" }
terrain.size = 64
snow = { depth = 0.5, relief = 0, wind.speed = 0 }
sky.model = "none"
lamp = [{ position = [3, 4.5, 0], candela = 200 }]
body = [{ shape = "sphere", position = [-6, 0], size = 3, class = "ball" }, { position = [6, 0], size = 2, class = "building" }]
`

// The run goes north at 6 m/s, and its last frame, at 0.6 s, is over the origin.
var fileEffects = effects[ran]{
	"--size=31x21": func(got, _ ran) bool {
		picture, _ := png.DecodeConfig(bytes.NewReader(got.files["out.png"]))
		return picture.Width == 31 && picture.Height == 21
	},
	"--camera=0,10.5,3.6": func(got, _ ran) bool { return got.camera().Pose.Position.Sub(vec{0, 10.5, 0}).Len() < 0.001 },
	"--look-at=0,0,3.6": func(got, _ ran) bool {
		return got.camera().Pose.Forward.Sub(vec{0, -1, 0}).Len() < 1e-6 && got.camera().Pose.Up.Sub(vec{0, 0, -1}).Len() < 1e-6
	},
	"--fov=90":    func(got, _ ran) bool { return near(got.camera().Intrinsics.FY, 10.5, 1e-6) },
	"--frames=4":  func(got, _ ran) bool { return got.camera().Frame == 3 },
	"--fps=30":    func(got, _ ran) bool { return near(got.camera().Time, 0.5+3.0/30, 1e-9) },
	"--start=0.5": func(got, _ ran) bool { return near(got.camera().Time, 0.5+3.0/30, 1e-9) },
	"--save=end.save": func(got, _ ran) bool {
		save, err := world.DecodeSave(got.files["end.save"])
		return err == nil && near(save.Info().Time, 0.6, 0.02)
	},
	"--aov=depth,position,normal,motion,albedo,snow,radiance,id,class": func(got, _ ran) bool {
		const lit = 0.8 / math.Pi * 200 * (4.0 / 5) / 25
		middle := func(aov string, want ...float64) bool {
			return got.pixel(aov, "f4", len(want), 15, 10).Sub(vec(append(want, 0, 0)[:3])).Len() < 0.005
		}
		labels := decoded[struct {
			Classes, Objects []struct{ Name, Class string }
		}](got.files["labels.json"])
		id, class := got.pixel("id", "u4", 1, 8, 10)[0], got.pixel("class", "u1", 1, 8, 10)[0]
		return middle("depth", 10) && middle("position", 0, 0.5, 0) && middle("normal", 0, 1, 0) && middle("albedo", 0.8, 0.8, 0.8) &&
			middle("snow", 0.5) && middle("motion", 0, -10.5*(6.0/30)/10) &&
			got.pixel("radiance", "f4", 3, 15, 10).Sub(vec{lit, lit, lit}).Len() < 0.15*lit &&
			id == 2 && labels.Objects[2].Class == "ball" && labels.Classes[int(class)].Name == "ball" && got.pixel("class", "u1", 1, 22, 10)[0] == 4 &&
			fmt.Sprint(labels.Classes[:8]) == "[{sky } {snow } {track } {rock } {building } {tree } {person } {lamp }]"
	},
}

var moreFileEffects = effects[ran]{
	"--duration=0.05":    func(got, _ ran) bool { return got.camera().Frame == 2 },
	"--aov-format=png16": func(got, _ ran) bool { return got.files["out.depth.png"] != nil && got.files["out.depth.npy"] == nil },
	"--depth-scale=0.01": func(got, control ran) bool {
		codes, _ := png.Decode(bytes.NewReader(got.files["out.depth.png"]))
		grey, ok := codes.(*image.Gray16)
		return ok && got.camera().DepthScale == 0.01 && near(float64(grey.Gray16At(8, 8).Y)/100, control.pixel("depth", "f4", 1, 8, 8)[0], 0.01)
	},
}

var deviceEffects = effects[ran]{
	"--gpu=abacus": func(got, _ ran) bool { return got.status == 1 && strings.Contains(got.stderr, "abacus") },
	"--validate": func(got, _ ran) bool {
		return got.status == 1 && strings.Contains(got.stderr, "vulkan-validationlayers")
	},
}

func TestFlagsThatChangeTheFiles(t *testing.T) {
	site := sceneFile(t, clayYard)
	noLayers := []string{"VK_LAYER_PATH=" + t.TempDir(), "FIRN_VALIDATE="}
	capture := func(flags []string) ran {
		return runIn(t, noLayers, append([]string{"capture", site, "-o", "out.png"}, flags...)...)
	}
	control := capture(nil)
	if control.status != 0 || control.stdout != "" || len(control.files) != 3 || control.camera().Frame != 0 {
		t.Fatalf("the scene's own frames and aov give %v", control)
	}
	fileEffects.tryTogether(t, capture, control)
	moreFileEffects.tryTogether(t, capture, control)
	deviceEffects.tryEach(t, func(flags []string) ran {
		if len(flags) == 0 {
			return control
		}
		return capture(flags)
	})
}

func writes(name, start string) func(got, _ ran) bool {
	return func(got, _ ran) bool {
		return bytes.Contains(got.files[name][:min(20, len(got.files[name]))], []byte(start))
	}
}

func prints(keys ...string) func(got, _ ran) bool {
	return func(got, _ ran) bool {
		object := decoded[map[string]json.RawMessage]([]byte(got.stdout))
		return !slices.ContainsFunc(keys, func(key string) bool { return object[key] == nil })
	}
}

func differs(got, control ran) bool {
	return got.status == 0 && control.status == 0 && got.stdout != control.stdout
}

// printEffects are those of the commands that need no device. V1 is the folder of fixtures.
var printEffects = map[string]effects[ran]{
	"probe": {
		"--json":             func(got, _ ran) bool { return len(decoded[[]probed]([]byte(got.stdout))) == 1 },
		"--load=V1/dug.save": differs,
	},
	"shots": {"--seed=1": differs},
	"measure compare": {
		"--json": prints("changed", "psnr", "flip"), "--output=a.png": writes("a.png", "PNG"),
		"--mask=V1/run/native/000002.disocclusion.png": differs,
	},
	"measure sequence": {"--json": prints("frames", "summary"), "--output=a.html": writes("a.html", "html")},
	"measure pressure": {"--json": prints("tiles"), "--output=a.png": writes("a.png", "PNG"), "--variant=ris": differs},
}

func TestFlagsOfCommandsThatNeedNoDevice(t *testing.T) {
	arguments := map[string]string{
		"probe": "V1/ground.toml --at=0,20", "shots": "V1/ground.toml --count=1", "measure sequence": "V1/run", "measure pressure": "V1/run",
		"measure compare": "V1/run/native/000002.png V1/run/ris/000002.png",
	}
	for command, e := range printEffects {
		e.tryEach(t, func(flags []string) ran {
			args := slices.Concat(strings.Fields(command+" "+arguments[command]), flags)
			for i := range args {
				args[i] = strings.Replace(args[i], "V1/", version1("")+"/", 1)
			}
			return runIn(t, noDrivers(t), args...)
		})
	}
}
