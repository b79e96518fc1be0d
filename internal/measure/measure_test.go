package measure

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/firn/firn/internal/capture/manifest"
)

// The test pictures have 4×3 tiles, the last column and row of them partial.
var screen = image.Rect(0, 0, 120, 80)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q in it", err, want)
	}
}

// patched is a grey PNG with a rectangle of another grey.
func patched(t *testing.T, bounds image.Rectangle, ground uint8, patch image.Rectangle, grey uint8) []byte {
	t.Helper()
	img := image.NewGray(bounds)
	draw.Draw(img, bounds, image.NewUniform(color.Gray{ground}), image.Point{}, draw.Src)
	draw.Draw(img, patch, image.NewUniform(color.Gray{grey}), image.Point{}, draw.Src)
	var file bytes.Buffer
	must(t, png.Encode(&file, img))
	return file.Bytes()
}

func save(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, data, 0o666))
	return path
}

func decode(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	p, err := decodePicture("result", data)
	must(t, err)
	return p.pixels
}

func TestCompare(t *testing.T) {
	dir := t.TempDir()
	quarter, half := image.Rect(0, 0, 30, 80), image.Rect(0, 0, 60, 80)
	a := save(t, dir, "a.png", patched(t, screen, 100, quarter, 100))
	b := save(t, dir, "b.png", patched(t, screen, 100, quarter, 151))
	mask := save(t, dir, "mask.png", patched(t, screen, 0, half, 1))

	whole, err := Compare(a, b, "")
	must(t, err)
	near(t, "changed", whole.Changed, 0.25)
	near(t, "PSNR", float64(whole.PSNR), 20) // a quarter of (51/255)² is 0.01

	masked, err := Compare(a, b, mask)
	must(t, err)
	near(t, "coverage", masked.Coverage, 0.5)
	near(t, "masked changed", masked.Changed, 0.5)
	near(t, "masked FLIP", masked.FLIP, 2*whole.FLIP)

	errorMap, black := decode(t, whole.ErrorMap()), color.RGBA{A: 255}
	if errorMap.Rect != screen || errorMap.RGBAAt(10, 40) == black || errorMap.RGBAAt(100, 40) != black {
		t.Errorf("the error map is %v in the patch and %v outside", errorMap.At(10, 40), errorMap.At(100, 40))
	}

	same, err := Compare(a, a, "")
	must(t, err)
	text, err := json.Marshal(same)
	must(t, err)
	if want := `{"changed":0,"psnr":null,"mse":0,"flip":0,"pixels":9600,"coverage":1}`; string(text) != want {
		t.Errorf("equal pictures give %s, want %s", text, want)
	}
}

func TestCompareRefuses(t *testing.T) {
	dir := t.TempDir()
	data := patched(t, screen, 0, screen, 0)
	a := save(t, dir, "a.png", data)
	small := save(t, dir, "small.png", patched(t, image.Rect(0, 0, 8, 8), 9, screen, 9))
	for _, c := range []struct{ b, mask, want string }{
		{small, "", "same --size"},
		{a, small, "same --size"},
		{a, a, "selects no pixel"},
		{filepath.Join(dir, "missing.png"), "", "missing.png: no such file"},
		{save(t, dir, "text.png", []byte("hello")), "", "not a PNG"},
		{save(t, dir, "cut.png", data[:len(data)-20]), "", "damaged"},
	} {
		_, err := Compare(a, c.b, c.mask)
		wantError(t, err, c.want)
	}
}

// In the test sequences, frame n of the reference is flat grey of 100+n. The
// other variants add an offset inside the spot, which is all that the masks
// cover. Frame 0's masks are empty.
var (
	spot    = image.Rect(70, 40, 86, 56) // inside the tile at 64, 32
	offsets = map[string]uint8{"native": 17, "ris": 51, "wide": 3}
)

const spotShare = 16.0 * 16 / (120 * 80)

func writeSequence(t *testing.T, sceneName string, frames int, variants []string, masks ...string) *Folder {
	t.Helper()
	dir := t.TempDir()
	m := manifest.Manifest{Version: manifest.Version, Settings: manifest.Settings{
		Values: map[string]string{"scene": sceneName}, Inputs: map[string]string{sceneName: "00"},
	}}
	for n := range frames {
		for i, variant := range variants {
			add := func(view string, data []byte) {
				name := fmt.Sprintf("%d-%d-%s.png", n, i, view)
				save(t, dir, name, data)
				m.Files = append(m.Files, manifest.File{
					Frame: n, Time: float64(n) / 4, Variant: variant, Kind: manifest.Picture,
					View: view, Path: name, SHA256: manifest.Hash(data),
				})
			}
			add("final", patched(t, screen, uint8(100+n), spot, uint8(100+n)+offsets[variant]))
			for _, view := range masks {
				add(view, patched(t, screen, 0, spot, uint8(min(n, 1))))
			}
		}
	}
	data, err := m.Encode()
	must(t, err)
	save(t, dir, manifest.Name, data)
	folder, err := OpenFolder(dir)
	must(t, err)
	return folder
}

func TestSequence(t *testing.T) {
	folder := writeSequence(t, "x", 3, []string{"native", "ris", "reference"}, "disocclusion")
	steps := 0
	s, err := folder.Sequence(t.Context(), func() { steps++ })
	must(t, err)
	if steps != 3 || len(s.Frames) != 3 {
		t.Fatalf("%d steps and %d frames, want 3", steps, len(s.Frames))
	}
	if first := s.Frames[0]; len(first.Change) != 0 || first.Error["ris"].Masked != nil || *first.Coverage != 0 {
		t.Errorf("frame 0, with no frame before it and an empty mask, has %+v", first)
	}
	last := s.Frames[2]
	near(t, "time", last.Time, 0.5)
	near(t, "coverage", *last.Coverage, spotShare)
	near(t, "error of ris", last.Error["ris"].Whole.MSE, 0.04*spotShare)
	near(t, "masked error of ris", last.Error["ris"].Masked.MSE, 0.04)
	near(t, "masked error of native", last.Error["native"].Masked.MSE, 1.0/(15*15))
	near(t, "masked difference", last.Difference["native-ris"].Masked.MSE, 4.0/(15*15))
	near(t, "change", last.Change["native"].Whole.MSE, 1.0/(255*255))
	near(t, "mean coverage", *s.Summary.Coverage, spotShare*2/3)
	near(t, "pooled masked pixels", float64(s.Summary.Error["ris"].Masked.Pixels), 2*16*16)

	var text strings.Builder
	must(t, s.WriteText(&text))
	if !regexp.MustCompile(`all +error +ris +0.0267 +29.72 .* 0.0178 +1.0000 +13.98`).MatchString(text.String()) {
		t.Errorf("the table lacks the pooled error of ris:\n%s", text.String())
	}
}

func TestReferenceAndMaskFallBack(t *testing.T) {
	for _, c := range []struct {
		variants, masks []string
		reference, mask string
	}{
		{[]string{"native", "wide", "reference"}, []string{"rejection", "disocclusion"}, "reference", "disocclusion"},
		{[]string{"wide", "native"}, []string{"rejection"}, "wide", "rejection"},
		{[]string{"native"}, nil, "", ""},
	} {
		s, err := writeSequence(t, "x", 1, c.variants, c.masks...).Sequence(t.Context(), func() {})
		must(t, err)
		_, hasError := s.Summary.Error["native"]
		if s.Reference != c.reference || s.Mask != c.mask || hasError != (c.reference != "") {
			t.Errorf("%v with %v: reference %q, mask %q, error %v", c.variants, c.masks, s.Reference, s.Mask, hasError)
		}
		_, err = s.Report(t.Context())
		must(t, err)
	}
}

func TestPressure(t *testing.T) {
	folder := writeSequence(t, "x", 3, []string{"native", "ris", "reference"}, "disocclusion")
	p, err := folder.Pressure(t.Context(), "ris", func() {})
	must(t, err)
	if worst := p.Tiles[0]; len(p.Tiles) != 12 || worst.X != 64 || worst.Y != 32 || worst.Pixels != 2*16*16 || worst.Share != 1 {
		t.Errorf("the worst of %d tiles is %+v", len(p.Tiles), worst)
	}
	s, err := folder.Sequence(t.Context(), func() {})
	must(t, err)
	masked := s.Summary.Error["ris"].Masked
	near(t, "total error", p.Error, masked.FLIP*float64(masked.Pixels))
	near(t, "top tenth of frame 0", p.Frames[0].TopTenth, 0)

	heatMap := decode(t, p.HeatMap())
	if hot, cold := heatMap.RGBAAt(80, 48), heatMap.RGBAAt(16, 16); heatMap.Rect != screen || hot.G < 200 || cold.G > 40 {
		t.Errorf("the heat map is %v in the worst tile and %v elsewhere", hot, cold)
	}

	_, err = folder.Pressure(t.Context(), "reference", func() {})
	wantError(t, err, "--variant native or ris")
	_, err = writeSequence(t, "x", 1, []string{"native", "ris"}).Pressure(t.Context(), "", func() {})
	wantError(t, err, "--variants native,reference")
}

func TestPressureIsCheckedAgainstTheError(t *testing.T) {
	variants := []string{"native", "reference"}
	p, err := writeSequence(t, "x", 3, variants, "disocclusion").Pressure(t.Context(), "", func() {})
	must(t, err)
	if p.Forecast != nil {
		t.Errorf("a folder with no pressure view has the forecast %+v", p.Forecast)
	}
	// The view is blank on frame 0, and marks the one tile with an error on the others.
	p, err = writeSequence(t, "x", 3, variants, "pressure").Pressure(t.Context(), "", func() {})
	must(t, err)
	near(t, "the best share", p.Forecast.Best, 1)
	near(t, "the caught share", p.Forecast.Caught, 1-p.Frames[0].Error/p.Error)
}

func TestTopTenthRoundsUp(t *testing.T) {
	tiles := make([]Tile, 11)
	for i := range tiles {
		tiles[i].Error = float64(i)
	}
	near(t, "the share of the two worst of eleven", rank(tiles).TopTenth, 19.0/55)
}

func TestReportIsSelfContainedAndKeepsNamesAsText(t *testing.T) {
	const name = `</title><b id="x">&{{.}}</script>`
	s, err := writeSequence(t, name, maxStills+2, []string{name, "reference"}, "disocclusion").Sequence(t.Context(), func() {})
	must(t, err)
	data, err := s.Report(t.Context())
	must(t, err)
	html := string(data)
	if strings.Contains(html, "<b id") || !strings.Contains(html, "<h1>&lt;/title&gt;&lt;b id=&#34;x&#34;&gt;&amp;{{.}}&lt;/script&gt;</h1>") {
		t.Error("the name did not stay text")
	}
	for _, link := range regexp.MustCompile(`(src|href)="[^"]{0,11}`).FindAllString(html, -1) {
		if link != `src="data:image/` {
			t.Errorf("the page refers to %s", link)
		}
	}
	if got := strings.Count(html, `<template class="still"`); got != maxStills {
		t.Errorf("the page holds %d frames, want %d", got, maxStills)
	}
	if got, want := strings.Count(html, "data:image/png"), maxStills*len(s.layers()); got != want {
		t.Errorf("the page holds %d pictures, want %d", got, want)
	}
	if strings.Contains(html, "ZgotmplZ") {
		t.Error("html/template refused one of the page's own values")
	}
}

func TestABrokenFolderIsRefused(t *testing.T) {
	_, err := OpenFolder(t.TempDir())
	wantError(t, err, "has no manifest.json")

	folder := writeSequence(t, "x", 2, []string{"native", "wide"})
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := folder.Sequence(stopped, func() {}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled measurement gives %v", err)
	}
	path := save(t, folder.dir, "1-0-final.png", patched(t, screen, 1, spot, 2))
	_, err = folder.Sequence(t.Context(), func() {})
	wantError(t, err, "does not have the hash")
	must(t, os.Remove(path))
	_, err = folder.Sequence(t.Context(), func() {})
	wantError(t, err, "run firn sequence")
}
