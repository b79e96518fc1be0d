package capture

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/firn/firn/assets"
	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/render"
)

// record gives all that decides the bytes of the sequence's files. Length,
// --keep and --shard only choose among those files, so they are not in it.
// Files are named without their folder, which differs between machines.
func (s *sequence) record(r *render.Renderer) (manifest.Settings, error) {
	values := map[string]string{
		"scene":    filepath.Base(s.Scene),
		"firn":     version(),
		"device":   r.Device().Name,
		"driver":   r.Device().Driver,
		"variants": strings.Join(names(s.Variants), ","),
		"views":    strings.Join(names(s.Views), ","),
	}
	resolved, running := s.Settings, r.Settings()
	resolved.Quality, resolved.Raster, resolved.SnowPath = running.Quality, running.Raster, running.SnowPath
	for _, setting := range scene.Declarations() {
		// The device is recorded by name, and neither validation nor the pace of streaming changes a pixel.
		if !slices.Contains([]string{"gpu", "validate", "frames", "duration"}, setting.Name) && !setting.Paces() {
			values[setting.Name] = setting.Get(resolved)
		}
	}

	inputs := map[string]string{}
	if text, builtIn := assets.Scene(s.Scene); builtIn {
		inputs[s.Scene] = manifest.Hash(text)
	}
	if s.shots == nil {
		values["chunk"] = strconv.Itoa(s.chunk)
	} else {
		values["shots"], values["settle"] = filepath.Base(s.Shots), strconv.Itoa(s.settle)
		inputs[filepath.Base(s.Shots)] = s.shotsHash
	}
	for _, path := range s.World.Inputs {
		hash, err := hashFile(path)
		if err != nil {
			return manifest.Settings{}, err
		}
		name := filepath.Base(path)
		for n := 2; inputs[name] != ""; n++ {
			name = fmt.Sprintf("%s (%d)", filepath.Base(path), n)
		}
		inputs[name] = hash
	}
	return manifest.Settings{Values: values, Inputs: inputs}, nil
}

// version names the commit that the binary was built from, if Go recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "unknown"
}

// hashFile streams, since an elevation model may be larger than memory.
func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
