package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/firn/firn/internal/measure/flip"
)

// A score is a picture's error.
type score struct{ psnr, flip float64 }

// judge returns the function that scores pictures against a truth.
func (f film) judge(truth picture) func(picture) score {
	want := f.develop(truth)
	return func(p picture) score {
		got, squares := f.develop(p), 0.0
		for i, code := range got.Pix {
			off := (float64(code) - float64(want.Pix[i])) / 255
			squares += off * off
		}
		return score{-10 * math.Log10(squares/float64(len(p))), flip.Mean(want, got)}
	}
}

// noise returns the PSNR of the mean of two independent pictures, whose error is half their difference.
func (f film) noise(halves [2]picture) float64 {
	return f.judge(halves[0])(halves[1]).psnr + 20*math.Log10(2)
}

// samplesFor returns the least whole number of samples that brings an error down to a level, with
// a power law between laps. It is 0 if no lap gets there.
func (r *runner) samplesFor(level float64, errorOf func(score) float64) float64 {
	i := slices.IndexFunc(r.laps, func(l lap) bool { return errorOf(l.score) <= level })
	if i < 0 {
		return 0
	}
	if i == 0 {
		return float64(r.laps[0].samples)
	}
	a, b := r.laps[i-1], r.laps[i]
	share := math.Log(errorOf(a.score)/level) / math.Log(errorOf(a.score)/errorOf(b.score))
	return math.Ceil(float64(a.samples) * math.Pow(float64(b.samples)/float64(a.samples), share))
}

func printRow(out io.Writer, label string, runners []runner, cell func(*runner) string) {
	fmt.Fprint(out, "| ", label)
	for i := range runners {
		fmt.Fprint(out, " | ", cell(&runners[i]))
	}
	fmt.Fprintln(out, " |")
}

func printHead(out io.Writer, label string, runners []runner) {
	printRow(out, label, runners, func(r *runner) string { return r.name })
	fmt.Fprintln(out, strings.Repeat("|---", len(runners)+1)+"|")
}

// printLevels prints the time to each level of error that any runner reaches.
func printLevels(out io.Writer, runners []runner) {
	printHead(out, "Seconds (CPU seconds)", runners)
	printRow(out, "Set-up", runners, func(r *runner) string { return r.setUp.format(1) })
	printRow(out, "One frame or sample", runners, func(r *runner) string { return r.sample.format(3) })
	level := func(label string, limit float64, errorOf func(score) float64) {
		if !slices.ContainsFunc(runners, func(r runner) bool { return r.samplesFor(limit, errorOf) > 0 }) {
			return
		}
		printRow(out, label, runners, func(r *runner) string {
			if samples := r.samplesFor(limit, errorOf); samples > 0 {
				return r.sample.times(samples).format(2)
			}
			return "not reached"
		})
	}
	amplitude := func(psnr float64) float64 { return math.Pow(10, -psnr/20) }
	for _, psnr := range []float64{20, 23, 26, 28, 30, 33} {
		level(fmt.Sprintf("To PSNR %g dB", psnr), amplitude(psnr), func(s score) float64 { return amplitude(s.psnr) })
	}
	for _, limit := range []float64{0.15, 0.1, 0.08, 0.06, 0.04} {
		level(fmt.Sprintf("To FLIP %g", limit), limit, func(s score) float64 { return s.flip })
	}
	fmt.Fprintln(out)
}

func printLaps(out io.Writer, runners []runner) {
	printHead(out, "PSNR and FLIP after", runners)
	longest := slices.MaxFunc(runners, func(a, b runner) int { return len(a.laps) - len(b.laps) })
	for i, l := range longest.laps {
		printRow(out, fmt.Sprint(l.samples), runners, func(r *runner) string {
			if i >= len(r.laps) {
				return ""
			}
			return fmt.Sprintf("%.1f, %.3f", r.laps[i].psnr, r.laps[i].flip)
		})
	}
	fmt.Fprintln(out)
}
