package main

import (
	"bytes"
	"fmt"
	"math"
)

// plot draws luminance error against sampling time as SVG, on logarithmic axes.
// The first result is native, and the rest are ris.
func plot(results []*result) []byte {
	const left, right, top, bottom = 70.0, 620.0, 20.0, 310.0
	across := axisOver(results, 2, left, right, func(r *result) float64 { return r.sampling })
	up := axisOver(results, 10, bottom, top, func(r *result) float64 { return r.score[luminanceError] })

	var b bytes.Buffer
	b.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 360" font-family="sans-serif" font-size="13" text-anchor="middle">` + "\n")
	b.WriteString(`<rect width="640" height="360" fill="white"/>` + "\n")
	for _, ms := range across.ticks() {
		fmt.Fprintf(&b, `<path d="M%.1f %gV%g" stroke="#ddd"/><text x="%.1[1]f" y="328">%.4[4]g</text>`+"\n", across.at(ms), top, bottom, ms)
	}
	for _, e := range up.ticks() {
		fmt.Fprintf(&b, `<path d="M%g %.1fH%g" stroke="#ddd"/><text x="48" y="%.1[2]f" dy="4">%.4[4]g</text>`+"\n", left, up.at(e), right, e)
	}
	b.WriteString(`<text x="345" y="350">Sampling time, ms</text>` + "\n")
	b.WriteString(`<text transform="translate(18 165) rotate(-90)">Relative luminance MSE</text>` + "\n")
	for i, r := range results {
		x, y, colour := across.at(r.sampling), up.at(r.score[luminanceError]), "#d55e00"
		label := map[int]string{0: "native", len(results) - 1: "ris"}[i]
		if i == 0 {
			colour = "#0072b2"
		}
		fmt.Fprintf(&b, `<g fill="%s"><circle cx="%.1f" cy="%.1f" r="5"><title>%s</title></circle><text x="%.1[2]f" y="%.1[3]f" dy="-10">%[5]s</text></g>`+"\n",
			colour, x, y, r.name, label)
	}
	b.WriteString("</svg>\n")
	return b.Bytes()
}

// An axis runs over whole powers of its base.
type axis struct{ base, low, high, from, to float64 }

func axisOver(results []*result, base, from, to float64, value func(*result) float64) axis {
	a := axis{base, math.Inf(1), math.Inf(-1), from, to}
	for _, r := range results {
		power := math.Floor(a.log(value(r)))
		a.low, a.high = min(a.low, power), max(a.high, power+1)
	}
	return a
}

func (a axis) log(x float64) float64 { return math.Log(max(x, 1e-9)) / math.Log(a.base) }

func (a axis) at(x float64) float64 { return a.from + (a.to-a.from)*(a.log(x)-a.low)/(a.high-a.low) }

func (a axis) ticks() (values []float64) {
	for power := a.low; power <= a.high; power++ {
		values = append(values, math.Pow(a.base, power))
	}
	return values
}
