package scene

import (
	"fmt"
	"strings"
	"testing"
)

func TestEveryDebugViewHasALegend(t *testing.T) {
	for _, view := range Views() {
		legend := view.Legend()
		if !strings.HasSuffix(legend.About, ".") || len(legend.Keys) < 2 && view != ViewFinal {
			t.Errorf("%v needs a sentence and two or more keys; it has %+v", view, legend)
		}
		for _, k := range legend.Keys {
			if k.Meaning == "" || k.Color.A != 255 {
				t.Errorf("%v has a key with no meaning or no colour: %+v", view, k)
			}
		}
	}
}

func tableOfViews() string {
	table := "| Number | Name | Shows | Colours |\n|---|---|---|---|\n"
	for _, view := range Views() {
		legend, joint := view.Legend(), "; "
		if legend.Blends {
			joint = " → "
		}
		var keys []string
		for _, k := range legend.Keys {
			keys = append(keys, fmt.Sprintf("`%d,%d,%d` %s", k.Color.R, k.Color.G, k.Color.B, k.Meaning))
		}
		table += fmt.Sprintf("| %d | `%v` | %s | %s |\n", view, view, legend.About, strings.Join(keys, joint))
	}
	return table
}

func TestTheManualListsEveryView(t *testing.T) {
	keepTable(t, "docs/debug-views.md", tableOfViews())
}
