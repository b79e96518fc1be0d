package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/firn/firn/internal/capture/progress"
	"github.com/firn/firn/internal/measure"
	"github.com/firn/firn/internal/output"
)

type measureCmd struct {
	Compare  measureCompareCmd  `cmd:"" help:"Give the changed pixels, PSNR and FLIP of two pictures."`
	Sequence measureSequenceCmd `cmd:"" help:"Give the error of a sequence's variants, frame by frame."`
	Pressure measurePressureCmd `cmd:"" help:"Rank screen tiles by their error inside the mask."`
}

type measureCompareCmd struct {
	A      string `arg:"" name:"A.png" help:"One picture."`
	B      string `arg:"" name:"B.png" help:"The other."`
	Mask   string `placeholder:"M.png" help:"Count only the pixels at which this picture is not black."`
	Output string `short:"o" placeholder:"FILE.png" help:"Write the error map."`
	JSON   bool   `help:"Print JSON."`
}

func (c *measureCompareCmd) Run(env *environment) error {
	if err := checkOutput(c.Output, ".png", c.A, c.B, c.Mask); err != nil {
		return err
	}
	result, err := measure.Compare(c.A, c.B, c.Mask)
	if err != nil {
		return err
	}
	if c.Output != "" {
		if err := output.Write(c.Output, result.ErrorMap()); err != nil {
			return err
		}
	}
	return printMeasured(env, result, c.JSON)
}

type measureSequenceCmd struct {
	Dir    string `arg:"" help:"A folder that firn sequence wrote."`
	Output string `short:"o" placeholder:"FILE.html" help:"Write a report: one page with plots and a slider between variants."`
	JSON   bool   `help:"Print JSON."`
}

func (c *measureSequenceCmd) Run(env *environment) error {
	folder, bar, err := openMeasured(env, c.Dir, c.Output, ".html")
	if err != nil {
		return err
	}
	result, err := folder.Sequence(env.ctx, func() { bar.Add(1) })
	bar.Close()
	if err != nil {
		return err
	}
	if c.Output != "" {
		page, err := result.Report(env.ctx)
		if err != nil {
			return err
		}
		if err := output.Write(c.Output, page); err != nil {
			return err
		}
	}
	return printMeasured(env, result, c.JSON)
}

type measurePressureCmd struct {
	Dir     string `arg:"" help:"A folder that firn sequence wrote, with reference or wide among its variants."`
	Variant string `placeholder:"NAME" help:"The variant to judge. Default: the first."`
	Output  string `short:"o" placeholder:"FILE.png" help:"Write the heat map."`
	JSON    bool   `help:"Print JSON."`
}

func (c *measurePressureCmd) Run(env *environment) error {
	folder, bar, err := openMeasured(env, c.Dir, c.Output, ".png")
	if err != nil {
		return err
	}
	result, err := folder.Pressure(env.ctx, c.Variant, func() { bar.Add(1) })
	bar.Close()
	if err != nil {
		return err
	}
	if result.Mask == "" {
		env.warn("the sequence has no mask, so every pixel counts; capture it with --views final,disocclusion")
	}
	if c.Output != "" {
		if err := output.Write(c.Output, result.HeatMap()); err != nil {
			return err
		}
	}
	return printMeasured(env, result, c.JSON)
}

func openMeasured(env *environment, dir, out, extension string) (*measure.Folder, *progress.Bar, error) {
	folder, err := measure.OpenFolder(dir)
	if err != nil {
		return nil, nil, err
	}
	if err := checkOutput(out, extension, folder.Paths()...); err != nil {
		return nil, nil, err
	}
	return folder, progress.New(env.stderr, "measuring", int64(folder.Frames())), nil
}

// checkOutput makes sure, before the work, that -o can be written and replaces no input.
func checkOutput(path, extension string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		return usageError(fmt.Errorf("-o %s: give a name that ends in %s", path, extension))
	}
	if out, err := os.Stat(path); err == nil && slices.ContainsFunc(inputs, func(input string) bool {
		in, err := os.Stat(input)
		return err == nil && os.SameFile(in, out)
	}) {
		return usageError(fmt.Errorf("-o %s is one of the pictures being measured; give another name", path))
	}
	return output.Check(path)
}

func printMeasured(env *environment, result interface{ WriteText(io.Writer) error }, asJSON bool) error {
	if asJSON {
		return env.printJSON(result)
	}
	return result.WriteText(env.stdout)
}
