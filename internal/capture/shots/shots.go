// Package shots makes and reads lists of unrelated pictures of one scene: one
// JSON object a line, each with its own camera, time, snow and seed.
package shots

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/suggest"
)

// keys are the settings that a shot may give, spelt as their flags but with
// underscores.
var keys = []string{"camera", "look_at", "fov", "time", "start", "snow_depth", "seed"}

// Shot is one line of a list.
type Shot struct {
	Line     int // from 1
	Settings scene.Settings
}

// Parse reads a list. What a shot leaves out is as in base. Name is for errors.
func Parse(name string, data []byte, base scene.Settings) ([]Shot, error) {
	var list []Shot
	number := 0
	// PowerShell redirects to UTF-16.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", name, err)
	}
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		settings, err := parseLine(line, base)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number, err)
		}
		list = append(list, Shot{number, settings})
	}
	if list == nil {
		return nil, fmt.Errorf("%s holds no shots; make some with firn shots --count N", name)
	}
	return list, nil
}

func parseLine(line []byte, s scene.Settings) (scene.Settings, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(line, &fields) != nil || fields == nil {
		return s, errors.New("this is not a JSON object; write each shot on one line, as firn shots does")
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains(keys, key) {
			return s, fmt.Errorf("%q is not a key of a shot; use %s", key, suggest.OneOf(keys))
		}
		if string(fields[key]) == "null" {
			continue
		}
		setting, _ := scene.Declaration(strings.ReplaceAll(key, "_", "-"))
		if _, err := setting.Set(&s, flagText(fields[key])); err != nil {
			return s, fmt.Errorf("%s: %w", key, err)
		}
	}
	if s.Camera.Set && s.Camera == s.LookAt {
		return s, errors.New("camera and look_at are the same point; move one of them")
	}
	return s, nil
}

// flagText spells a string, a number or a list of numbers as a flag takes it.
func flagText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	return strings.TrimSuffix(strings.TrimPrefix(string(value), "["), "]")
}
