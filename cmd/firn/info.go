package main

import (
	"fmt"
	"image"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/firn/firn/internal/gltf"
	"github.com/firn/firn/internal/gpx"
)

type infoCmd struct {
	File string `arg:"" help:"An elevation model or a folder of tiles, a glTF model, a GPX route, a save, a scene file or a built-in scene."`
	tileArgs
	Pixel pixelFlag `placeholder:"COL,ROW" help:"Also print this sample of an elevation model, counted from 0,0 in the north-west."`
	JSON  bool      `help:"Print JSON."`
}

type pixelFlag struct {
	at  image.Point
	set bool
}

// Decode reads COL,ROW.
func (p *pixelFlag) Decode(ctx *kong.DecodeContext) error {
	text, err := popValue(ctx)
	if err != nil {
		return err
	}
	first, second, _ := strings.Cut(text, ",")
	column, columnErr := strconv.ParseUint(strings.TrimSpace(first), 10, 31)
	row, rowErr := strconv.ParseUint(strings.TrimSpace(second), 10, 31)
	if columnErr != nil || rowErr != nil {
		return usageError(fmt.Errorf("%q is not a pixel; give COL,ROW as whole numbers from 0, such as 120,45", text))
	}
	*p = pixelFlag{image.Pt(int(column), int(row)), true}
	return nil
}

// A description is what info prints. Its text has a tab after each line's label.
type description interface{ text() string }

func (c *infoCmd) Run(env *environment) error {
	if err := c.check(c.File); err != nil {
		return err
	}
	describe := c.describeScene
	if isTerrain(c.File) {
		describe = c.describeElevation
	}
	if gltf.IsFile(c.File) {
		describe = c.describeModel
	}
	if gpx.IsFile(c.File) {
		describe = c.describeRoute
	}
	if isSave(c.File) {
		describe = c.describeSave
	}
	d, err := describe(env)
	if err != nil {
		return err
	}
	if c.JSON {
		return env.printJSON(d)
	}
	table := tabwriter.NewWriter(env.stdout, 0, 0, 2, ' ', 0)
	if _, err := table.Write([]byte(d.text())); err != nil {
		return err
	}
	return table.Flush()
}
