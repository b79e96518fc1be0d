package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/firn/firn/render"
)

type gpusCmd struct {
	JSON bool `help:"Print JSON."`
}

type listedDevice struct {
	Index    int      `json:"index"`
	Name     string   `json:"name"`
	Driver   string   `json:"driver"`
	Kind     string   `json:"kind"`
	Software bool     `json:"software"`
	Usable   bool     `json:"usable"`
	Missing  []string `json:"missing"`
}

func (c *gpusCmd) Run(env *environment) error {
	devices, err := render.Devices()
	if err != nil {
		return err
	}
	listed := make([]listedDevice, len(devices))
	for i, d := range devices {
		listed[i] = listedDevice{
			Index: d.Index, Name: d.Name, Driver: d.Driver, Kind: d.Kind, Software: d.Software,
			Usable: len(d.Missing) == 0, Missing: append([]string{}, d.Missing...),
		}
	}
	if c.JSON {
		return env.printJSON(listed)
	}
	_, err = io.WriteString(env.stdout, describeDevices(listed))
	return err
}

func describeDevices(devices []listedDevice) string {
	var text strings.Builder
	for _, d := range devices {
		verdict := "usable"
		if !d.Usable {
			verdict = "unusable: it lacks " + strings.Join(d.Missing, ", ")
		}
		fmt.Fprintf(&text, "%d  %s\n   %s, %s\n   %s\n", d.Index, d.Name, d.Kind, d.Driver, verdict)
	}
	return text.String()
}
