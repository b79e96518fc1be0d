package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/testfiles"
	"github.com/firn/firn/render/world"
)

func TestTheSceneOfTheTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	text, folder := string(regexp.MustCompile("(?s)```toml\n(.*?)```").FindSubmatch(page)[1]), t.TempDir()
	if lines := strings.Count(text, "\n"); lines >= 30 {
		t.Errorf("the scene has %d lines", lines)
	}
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	t.Run("generated", func(t *testing.T) { check(t, folder, text) })
	t.Run("real", func(t *testing.T) {
		check(t, folder, strings.Replace(text, "mountain.tif", testfiles.Path(t, "dem/tyrol_mal_5m.tif"), 1))
	})
}

func check(t *testing.T, folder, text string) {
	sc, err := scene.Parse(filepath.Join(folder, "night.toml"), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	w, err := world.New(sc, sc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	// 41 floodlights along 896 m, and the lodge's three lamps.
	if len(w.Warnings) > 0 || len(w.Lamps) != 44 || w.Sky.Sun.Y() > -0.15 {
		t.Errorf("got %d lamps, the sun at %v and the warnings %q", len(w.Lamps), w.Sky.Sun, w.Warnings)
	}
	s := sc.Settings
	s.Route, s.Altitude, s.Speed = "piste", 25, 20
	route, err := w.Route(s)
	if err != nil {
		t.Fatal(err)
	}
	seconds, _ := route.Duration()
	first, last, lodge := route.At(0).Position, route.At(seconds).Position, w.Props[0].Position
	if math.Round(seconds) != 45 || first.Y()-last.Y() < 100 || last.Sub(lodge).Len() > 120 {
		t.Errorf("the flight takes %.1f s from %v to %v, and the lodge is at %v", seconds, first, last, lodge)
	}
}
