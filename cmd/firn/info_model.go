package main

import (
	"errors"
	"fmt"

	"github.com/firn/firn/internal/gltf"
)

type modelInfo struct {
	Triangles int `json:"triangles"` // as drawn, with every instance counted
	Lights    int `json:"lights"`    // points and spots
	Bounds    struct {
		Min [3]float64 `json:"min"`
		Max [3]float64 `json:"max"`
	} `json:"bounds"`
	Meshes    int      `json:"meshes"`
	Instances int      `json:"instances"`
	Materials int      `json:"materials"`
	Emissive  int      `json:"emissive_materials"`
	Textures  int      `json:"textures"`
	Files     []string `json:"files"`
}

func (c *infoCmd) describeModel(env *environment) (description, error) {
	if c.Pixel.set {
		return nil, usageError(errors.New("--pixel is for elevation models; leave it out"))
	}
	m, err := gltf.Read(c.File)
	if err != nil {
		return nil, err
	}
	for _, warning := range m.Warnings {
		env.warn(warning)
	}
	d := modelInfo{
		Triangles: m.Triangles, Lights: len(m.Lights), Meshes: len(m.Meshes), Instances: len(m.Placements),
		Materials: len(m.Materials), Textures: m.Textures, Files: m.Files,
	}
	d.Bounds.Min, d.Bounds.Max = m.Bounds.Min, m.Bounds.Max
	for _, material := range m.Materials {
		if material.Emission.Len() > 0 {
			d.Emissive++
		}
	}
	return d, nil
}

func (d modelInfo) text() string {
	lo, hi := d.Bounds.Min, d.Bounds.Max
	return fmt.Sprintf("triangles\t%d\nmeshes\t%d, in %d places\nmaterials\t%d, of which %d glow\ntextures\t%d\nlights\t%d\n",
		d.Triangles, d.Meshes, d.Instances, d.Materials, d.Emissive, d.Textures, d.Lights) +
		fmt.Sprintf("size\t%.4g × %.4g × %.4g\nbounds\tx %.7g to %.7g, y %.7g to %.7g, z %.7g to %.7g\nfiles\t%d\n",
			hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2], lo[0], hi[0], lo[1], hi[1], lo[2], hi[2], len(d.Files))
}
