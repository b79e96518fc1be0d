package measure

import (
	"bytes"
	"context"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"math"
	"slices"

	"github.com/firn/firn/internal/capture/manifest"
)

//go:embed report.html report.css report.js
var reportFiles embed.FS

// A report embeds the pictures of at most maxStills frames. It stops adding
// frames past stillBudget bytes, so that the page opens quickly.
const (
	maxStills   = 24
	stillBudget = 48 << 20
)

// page is what the template shows. html/template escapes all of it, but for
// the fields of its own types, which hold nothing that a user wrote.
type page struct {
	*Sequence
	Scene, Dir  string
	Settings    manifest.Settings
	MaskVariant string
	LastFrame   int
	Sections    []section
	Coverage    *figure
	Layers      []string
	Right       int // the layer first shown right of the slider
	Stills      []still
	Style       template.CSS
	Script      template.JS
}

type section struct {
	Title   string
	Rows    []row
	Figures []*figure
}

type row struct {
	Name, Colour  string
	Whole, Masked []string
}

// still holds one frame's pictures, in the order of page.Layers.
type still struct {
	Frame    int
	Time     string
	Pictures []template.URL
}

func dataURL(mediaType string, data []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data))
}

// Report gives one HTML page that needs no other file.
func (s *Sequence) Report(ctx context.Context) ([]byte, error) {
	f := s.folder
	p := page{
		Sequence: s, Scene: f.settings.Values["scene"], Dir: f.dir, MaskVariant: f.maskVariant,
		Settings:  f.settings,
		LastFrame: s.Frames[len(s.Frames)-1].Frame,
		Layers:    s.layers(),
		Right:     len(s.Variants) - 1,
	}
	var err error
	if p.Sections, err = s.sections(); err != nil {
		return nil, err
	}
	if s.Mask != "" {
		coverage := func(m Measures) float64 { return 100 * *m.Coverage }
		if p.Coverage, err = s.plot("Share of the frame in the mask, %", true, []curve{coverage}); err != nil {
			return nil, err
		}
	}
	if p.Stills, err = s.stills(ctx); err != nil {
		return nil, err
	}
	style, _ := reportFiles.ReadFile("report.css") // embedded, so present
	script, _ := reportFiles.ReadFile("report.js")
	p.Style, p.Script = template.CSS(style), template.JS(script)

	var html bytes.Buffer
	err = template.Must(template.ParseFS(reportFiles, "report.html")).Execute(&html, p)
	return html.Bytes(), err
}

// charts lists the plots of each topic.
var charts = []struct {
	caption      string
	masked, flip bool
}{
	{"FLIP, whole frame", false, true},
	{"FLIP, inside the mask", true, true},
	{"PSNR in dB, whole frame", false, false},
	{"PSNR in dB, inside the mask", true, false},
}

func (c comparison) curve(masked, flip bool) curve {
	return func(m Measures) float64 {
		metrics := c.of(m).Whole
		if masked {
			metrics = c.of(m).Masked
		}
		switch {
		case metrics == nil:
			return math.NaN()
		case flip:
			return metrics.FLIP
		}
		return float64(metrics.PSNR)
	}
}

func (s *Sequence) sections() ([]section, error) {
	var sections []section
	for _, t := range s.topics() {
		sec := section{Title: t.Title}
		for i, c := range t.comparisons {
			total, colour := c.of(s.Summary), curveColour(i)
			hex := fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B)
			sec.Rows = append(sec.Rows, row{c.Name, hex, total.Whole.cells(), total.Masked.cells()})
		}
		for _, chart := range charts {
			var curves []curve
			for _, c := range t.comparisons {
				curves = append(curves, c.curve(chart.masked, chart.flip))
			}
			fig, err := s.plot(chart.caption, chart.flip, curves)
			if err != nil {
				return nil, err
			}
			if fig != nil {
				sec.Figures = append(sec.Figures, fig)
			}
		}
		sections = append(sections, sec)
	}
	return sections, nil
}

// layers names the pictures that still gives.
func (s *Sequence) layers() []string {
	names := slices.Clone(s.Variants)
	for _, variant := range s.folder.judged() {
		names = append(names, "FLIP of "+variant)
	}
	if s.Mask != "" {
		names = append(names, s.Mask+" mask")
	}
	return names
}

func (s *Sequence) still(frame Frame) (still, error) {
	f := s.folder
	out := still{Frame: frame.Frame, Time: fmt.Sprintf("%.3f", frame.Time)}
	embedFile := func(variant, view string) error {
		_, data, err := f.read(pictureKey{frame.Frame, variant, view})
		out.Pictures = append(out.Pictures, dataURL("image/png", data))
		return err
	}
	for _, variant := range s.Variants {
		if err := embedFile(variant, finalView); err != nil {
			return out, err
		}
	}
	loaded, err := f.load(frame.Frame, s.Variants)
	if err != nil {
		return out, err
	}
	for _, variant := range f.judged() {
		errorMap := subtract(loaded.finals[variant], loaded.finals[f.reference]).errorMap(nil)
		out.Pictures = append(out.Pictures, dataURL("image/png", errorMap))
	}
	if s.Mask != "" {
		err = embedFile(f.maskVariant, f.maskView)
	}
	return out, err
}

// stills embeds the last frame, the worst and the first, and then keeps
// halving the widest gap.
func (s *Sequence) stills(ctx context.Context) ([]still, error) {
	chosen := map[int]still{} // by index into s.Frames
	queue := []int{len(s.Frames) - 1, s.worstFrame(), 0}
	for size := 0; size < stillBudget && len(chosen) < min(maxStills, len(s.Frames)); queue = queue[1:] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(queue) == 0 {
			queue = append(queue, middleOfWidestGap(slices.Sorted(maps.Keys(chosen))))
		}
		if _, ok := chosen[queue[0]]; ok {
			continue
		}
		one, err := s.still(s.Frames[queue[0]])
		if err != nil {
			return nil, err
		}
		chosen[queue[0]] = one
		for _, url := range one.Pictures {
			size += len(url)
		}
	}
	return slices.SortedFunc(maps.Values(chosen), func(a, b still) int { return a.Frame - b.Frame }), nil
}

// worstFrame gives the index of the frame at which any variant has its largest error.
func (s *Sequence) worstFrame() (worst int) {
	largest := 0.0
	for i, frame := range s.Frames {
		for _, r := range frame.Error {
			if r.Whole.FLIP > largest {
				worst, largest = i, r.Whole.FLIP
			}
		}
	}
	return worst
}

func middleOfWidestGap(sorted []int) (middle int) {
	widest := 0
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; gap > widest {
			widest, middle = gap, sorted[i-1]+gap/2
		}
	}
	return middle
}
