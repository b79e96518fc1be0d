// Package manifest reads and writes the record of a sequence: the settings
// that made it, and each of its files with a hash.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// Name is the manifest's file name inside a sequence's folder.
const Name = "manifest.json"

// Version is the format that this package reads and writes.
const Version = 1

// The variants that other samplers are measured against.
const (
	Reference = "reference"
	Wide      = "wide"
)

// Kind says what a file holds.
type Kind string

// The kinds of file.
const (
	Picture Kind = "picture"
	AOV     Kind = "aov"
	Camera  Kind = "camera"
)

// Manifest describes a sequence.
type Manifest struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Files    []File   `json:"files,omitempty"`
}

// File is one file of one frame.
type File struct {
	Frame   int     `json:"frame"`
	Time    float64 `json:"time"` // s
	Variant string  `json:"variant"`
	Kind    Kind    `json:"kind"`
	View    string  `json:"view"` // the view's or the AOV's name, or "camera"
	Path    string  `json:"path"` // relative to the folder, with slashes
	SHA256  string  `json:"sha256"`
}

// Hash gives the value of File.SHA256 for a file's contents.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Read loads a manifest. Every path in the result lies inside its folder.
func Read(path string) (*Manifest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	damaged := func(err error) error {
		return fmt.Errorf("%s is not a Firn manifest (%w); move it away and run firn sequence again", path, err)
	}
	// Another version may not fit our types, so read its number alone first.
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(err)
	}
	if head.Version > Version {
		return nil, fmt.Errorf("%s has format version %d, and this Firn reads version %d; use a newer Firn", path, head.Version, Version)
	}
	if head.Version != Version {
		return nil, damaged(fmt.Errorf("its version is %d", head.Version))
	}
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, damaged(err)
	}
	for _, file := range m.Files {
		if !filepath.IsLocal(filepath.FromSlash(file.Path)) {
			return nil, damaged(fmt.Errorf("the path %q leads out of the folder", file.Path))
		}
	}
	return &m, nil
}

// Encode gives the file's contents.
func (m *Manifest) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}
