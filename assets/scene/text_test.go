package scene

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/encoding/unicode"
)

const typed = `# Hütte
[terrain]
file = "dem/new/tile.tif"
[snow]
depth = 1.0
wind = { from = 300.0, speed = 8.0 }
[sky]
time = 2026-01-15T16:40:00
[[body]]
class = "a # b"
position = [4.0, -9.0]
`

// Each habit changes the text and not the scene, alone or with any others.
func TestAsPeopleTypeIt(t *testing.T) {
	swap := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	habits := []func(string) string{
		swap(".0", ""),
		swap("/", `\`),
		swap("/", `\\`),
		swap(`"dem/new/tile.tif"`, `'dem\new\tile.tif'`),
		swap(`"dem`, `"./dem`),
		swap("2026-01-15T16:40:00", `"2026-01-15 16:40"`),
		swap("T16:40:00", " 16:40"),
		swap(" = ", "\u00a0=\t"),
		swap("]\n", "] # it's \"so\" \\ [\n"),
		swap("[snow]", "\uFEFF[snow]"),
		swap("ü", "\xfc"),
		swap("\n", "\r\n"),
		swap("\r\n", "\r"),
		func(text string) string { return "\uFEFF" + strings.TrimSpace(text) + "\x1a" },
		func(text string) string {
			wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
			return wide
		},
	}
	want := mustParse(t, "s.toml", typed)
	for seed := range uint64(300) {
		dice, text := rand.New(rand.NewPCG(seed, 0)), typed
		for i, habit := range habits {
			if seed == uint64(i) || seed >= uint64(len(habits)) && dice.IntN(3) == 0 {
				text = habit(text)
			}
		}
		if got, err := Parse("s.toml", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %q gives %+v, %v", seed, text, got, err)
		}
	}
}

func TestPaths(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	for written, want := range map[string]string{
		`"users\übersicht.tif"`:     "site/users/übersicht.tif",
		`"Bob's\tiles\"`:            "site/Bob's/tiles",
		`"caf\u00e9.tif"`:           "site/café.tif",
		`"..\a.tif"`:                "a.tif",
		`"a \"range\".tif"`:         `site/a "range".tif`,
		`"~/a.tif"`:                 "/home/me/a.tif",
		"[\n\"n\\1.tif\", 'b.tif']": "site/n/1.tif",
	} {
		if got := mustParse(t, "site/s.toml", "[terrain]\nfile = "+written).Terrain.File; got != filepath.FromSlash(want) {
			t.Errorf("%s gives %q, want %q", written, got, want)
		}
	}
	if got := mustParse(t, "s.toml", `body = [{ class = "a\"b\tc" }]`).Bodies[0].Class; got != "a\"b\tc" {
		t.Errorf("text that is no path became %q", got)
	}
}

func TestSlipsAndLimits(t *testing.T) {
	var keys strings.Builder
	for i := range 100000 {
		fmt.Fprintf(&keys, "k%d = 1\n", i)
	}
	for _, c := range []struct {
		text string
		line int
		says string
	}{
		{"[terrain]\nfile = \"C:\\Users\\me\\dem.tif\"", 2, `on a Windows drive, which this system has none of; copy it beside the scene file, and write "dem.tif"`},
		{"[terrain]\nfile = dem.tif", 2, "put the text in quotes"},
		{"[terrain]\nfile = \"dem.tif", 2, "close the quotes"},
		{"[terrain]\npath = 'dem.tif'", 2, `did you mean "file"?`},
		{"```toml\n[snow]", 1, "backticks"},
		{"[snow]\ndepth ＝ 1", 2, "full-width"},
		{"[snow]\ndepth = '1'", 2, "remove its quotes"},
		{"[Snow]", 1, `did you mean "snow"?`},
		{"[snow]\ndepth: 1", 2, "no colon"},
		{"[snow]\ndepth = .5", 2, "a digit on each side"},
		{"[snow]\ndepth = 40cm", 2, "leave out the unit"},
		{"[snow]\ndepth = 1\n[snow]", 3, "keep one"},
		{"[snow]\n// deep", 2, "with #"},
		{"[sky]\nsun = 200, 12", 2, "square brackets"},
		{"[sky]\ntime = 15.01.2026 16:40", 2, "write a time like"},
		{"[render]\nsize = 1280x720", 2, `"1280x720"`},
		{"[[prop]]\nlevel = True", 2, "small letters"},
		{"[camera]\r\rposition = [0, 1", 3, "not valid TOML"},
		{"\na = " + strings.Repeat("[", 1e6), 2, "deeper than 16"},
		{strings.Repeat("a.", 1e6), 1, "deeper than 16"},
		{"a = '" + strings.Repeat("x", 1e6), 1, "over 4096 bytes"},
		{"a = [" + strings.Repeat("0,", maxValues), 1, "over 4194304 values"},
		{strings.Repeat("x", 1e6), 1, "over 4096 bytes"},
		{`"\u001b[2J" = 1`, 1, `"\x1b[2J": unknown key`},
		{keys.String(), 257, "over 256 keys"},
		{"line = [{ name = 'a', around = [0, 0], turns = 1000 }]\n" + strings.Repeat("[[tube]]\npoints = 'a'\n", 1000), 174, "over 2097152 points"},
	} {
		_, err := Parse("s.toml", []byte(c.text))
		if err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("s.toml:%d: ", c.line)) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.50q: got %v, want line %d and %q", c.text, err, c.line, c.says)
		}
	}
}

func FuzzParse(f *testing.F) {
	m := withTerrains(f)
	writeFiles(f, map[string]string{"a.gpx": trackThrough(m, []mgl64.Vec2{{0, 0}, {50, 9}, {700, 0}}, []mgl64.Vec2{{0, 100}})})
	for _, text := range []string{
		sample, typed,
		"lamp = [{along = [[0, 0], {x = 1}], kelvin = 0x7d0}]\n[[body]]\n[body.position]\nbase = []",
		onLambert + "camera.position = { " + tyrolPoint + ", base = { east = 167300, north = 352900 } }",
		onLambert + "line = [{ name = 'l', points = '.\\a.gpx', smooth = true }]\nroute = [{ name = 'r', points = 'l', loop = true }]\n" +
			"prop = [{ kind = 'fence', along = 'r', stretch = [9, 900], offset = [1, -1] }]\nscatter = [{ kind = 'pine', count = 1, area = 'l' }]",
		"sky.location = [47, 10]\nroute = [{ name = 'r', points = [{ lat = 47, lon = 10 }, [1, 2]] }]\nparty = [{ route = 'r' }]\nedit = [{ kind = 'carve', path = 'r' }]",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sc, err := Parse("s.toml", data)
		if err == nil {
			err = sc.Settings.Check()
		}
		if _, located := errors.AsType[*Error](err); err != nil && !located {
			t.Fatal(err)
		}
	})
}
