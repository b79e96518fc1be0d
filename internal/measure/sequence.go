package measure

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Sequence is the error of a sequence over time.
type Sequence struct {
	Variants  []string `json:"variants"`
	Reference string   `json:"reference"` // "reference", else "wide", else ""
	Mask      string   `json:"mask"`      // "disocclusion", else "rejection", else ""
	Summary   Measures `json:"summary"`   // over the pixels of all frames together
	Frames    []Frame  `json:"frames"`

	folder *Folder
}

// Frame holds the measures of one frame.
type Frame struct {
	Frame int     `json:"frame"`
	Time  float64 `json:"time"`
	Measures
}

// Measures holds every comparison of one frame, or of all of them.
type Measures struct {
	Coverage   *float64          `json:"coverage"`   // share of pixels in the mask; nil if there is no mask
	Error      map[string]Region `json:"error"`      // against the reference, by variant
	Change     map[string]Region `json:"change"`     // from the frame before, by variant
	Difference map[string]Region `json:"difference"` // between variants, by "first-second"
}

// Region is one comparison, over the whole frame and inside the mask.
type Region struct {
	Whole  *Metrics `json:"whole"`
	Masked *Metrics `json:"masked"` // nil if the mask is missing or empty

	whole, masked tally
}

func newMeasures() Measures {
	return Measures{Error: map[string]Region{}, Change: map[string]Region{}, Difference: map[string]Region{}}
}

func newRegion(whole, masked tally) Region {
	return Region{whole.metrics(), masked.metrics(), whole, masked}
}

func measureRegion(a, b *picture, m mask) Region {
	d := subtract(a, b)
	if m == nil {
		return newRegion(d.tally(nil), tally{})
	}
	return newRegion(d.tally(nil), d.tally(m))
}

// pool adds the pixels of each region to the region of the same name in totals.
func pool(totals, regions map[string]Region) {
	for name, r := range regions {
		total := totals[name]
		total.whole.add(r.whole)
		total.masked.add(r.masked)
		totals[name] = newRegion(total.whole, total.masked)
	}
}

func pairName(a, b string) string { return a + "-" + b }

// Sequence measures every frame, and calls step after each. It holds two
// frames in memory at a time.
func (f *Folder) Sequence(ctx context.Context, step func()) (*Sequence, error) {
	s := &Sequence{Variants: f.variants, Reference: f.reference, Mask: f.maskView, Summary: newMeasures(), folder: f}
	unrelated := f.settings.Values["shots"] != ""
	var before *loadedFrame
	var coverage float64
	for _, number := range f.frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frame, err := f.load(number, f.variants)
		if err != nil {
			return nil, err
		}
		m, err := f.measure(frame, before)
		if err != nil {
			return nil, err
		}
		s.Frames = append(s.Frames, Frame{number, frame.time, m})
		pool(s.Summary.Error, m.Error)
		pool(s.Summary.Change, m.Change)
		pool(s.Summary.Difference, m.Difference)
		if m.Coverage != nil {
			coverage += *m.Coverage
			s.Summary.Coverage = new(coverage / float64(len(s.Frames)))
		}
		if !unrelated {
			before = frame
		}
		step()
	}
	return s, nil
}

func (f *Folder) measure(frame, before *loadedFrame) (Measures, error) {
	m := newMeasures()
	if frame.mask != nil {
		m.Coverage = new(frame.mask.coverage())
	}
	for i, a := range f.variants {
		for _, b := range f.variants[i+1:] {
			r := measureRegion(frame.finals[a], frame.finals[b], frame.mask)
			m.Difference[pairName(a, b)] = r
			switch f.reference {
			case a:
				m.Error[b] = r
			case b:
				m.Error[a] = r
			}
		}
		if before != nil {
			if err := sameSize(before.finals[a], frame.finals[a]); err != nil {
				return m, err
			}
			m.Change[a] = measureRegion(before.finals[a], frame.finals[a], frame.mask)
		}
	}
	return m, nil
}

// comparison is one line of a table, or one curve of a plot.
type comparison struct {
	Name string
	of   func(Measures) Region
}

// topic is one of the three kinds of comparison.
type topic struct {
	Title       string
	short       string
	comparisons []comparison
}

// topics lists the comparisons that were made, in reading order.
func (s *Sequence) topics() []topic {
	var pairs []string
	for i, a := range s.Variants {
		for _, b := range s.Variants[i+1:] {
			if a != s.Reference && b != s.Reference { // those are the errors
				pairs = append(pairs, pairName(a, b))
			}
		}
	}
	var topics []topic
	add := func(title, short string, names []string, regions func(Measures) map[string]Region) {
		t := topic{Title: title, short: short}
		for _, name := range names {
			if _, ok := regions(s.Summary)[name]; ok {
				t.comparisons = append(t.comparisons, comparison{name, func(m Measures) Region { return regions(m)[name] }})
			}
		}
		if t.comparisons != nil {
			topics = append(topics, t)
		}
	}
	add("Error against "+s.Reference, "error", s.Variants, func(m Measures) map[string]Region { return m.Error })
	add("Change from the frame before", "change", s.Variants, func(m Measures) map[string]Region { return m.Change })
	add("Difference between variants", "difference", pairs, func(m Measures) map[string]Region { return m.Difference })
	return topics
}

// cells gives changed, PSNR and FLIP as text.
func (m *Metrics) cells() []string {
	if m == nil {
		return []string{"-", "-", "-"}
	}
	return []string{fmt.Sprintf("%.4f", m.Changed), m.PSNR.String(), fmt.Sprintf("%.4f", m.FLIP)}
}

// WriteText prints a table for a person to read: each frame, then all together.
func (s *Sequence) WriteText(w io.Writer) error {
	topics := s.topics()
	if topics == nil {
		_, err := fmt.Fprintln(w, "There is nothing to compare: capture more --variants, or frames that follow one another.")
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	header := "frame\tmeasure\tof\tchanged\tpsnr\tflip"
	if s.Mask != "" {
		header += "\tcoverage\tmasked changed\tmasked psnr\tmasked flip"
	}
	fmt.Fprintln(table, header)
	rows := func(label string, m Measures) {
		for _, t := range topics {
			for _, c := range t.comparisons {
				r := c.of(m)
				if r.Whole == nil {
					continue
				}
				cells := append([]string{label, t.short, c.Name}, r.Whole.cells()...)
				if m.Coverage != nil {
					cells = append(append(cells, fmt.Sprintf("%.4f", *m.Coverage)), r.Masked.cells()...)
				}
				fmt.Fprintln(table, strings.Join(cells, "\t"))
			}
		}
	}
	for _, frame := range s.Frames {
		rows(fmt.Sprint(frame.Frame), frame.Measures)
	}
	rows("all", s.Summary)
	if s.Reference != "" {
		fmt.Fprintf(table, "\nError is against %s.", s.Reference)
	} else {
		fmt.Fprint(table, "\nThere is no error without reference or wide among the --variants.")
	}
	if s.Mask != "" {
		fmt.Fprintf(table, " The mask is the %s view of %s.", s.Mask, s.folder.maskVariant)
	}
	fmt.Fprintln(table)
	return table.Flush()
}
