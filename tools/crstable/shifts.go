package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// An operation is a way from a datum to WGS 84, as projinfo lists it.
type operation struct {
	Region struct {
		West  float64 `json:"west_longitude"`
		South float64 `json:"south_latitude"`
		East  float64 `json:"east_longitude"`
		North float64 `json:"north_latitude"`
	} `json:"bbox"`
	Accuracy string `json:"accuracy"`
	Area     string `json:"area"`
	pipeline string
}

var (
	listed = regexp.MustCompile(`(.*)\n+PROJ string:\n(\+.*)\n+PROJJSON:\n(.*)`)
	// Only its summary gives the accuracy of an operation that joins several.
	statedAccuracy = regexp.MustCompile(`, ([\d.]+) m, `)
	offsetStep     = regexp.MustCompile(`\+proj=geogoffset \+dlat=(\S+) \+dlon=(\S+)`)
	meridianStep   = regexp.MustCompile(`\+inv \+proj=longlat \S+ \+pm=(-?[\d.]+)`)
)

// shifts returns the fields of a geographic system's shifts, in the order in which PROJ prefers them.
// Meridian is its prime one, in degrees.
func shifts(system string, meridian float64) (lines [][]string) {
	var ops []operation
	text := run("", "projinfo", "-s", system, "-t", "EPSG:4326", "--spatial-test", "intersects",
		"--grid-check", "discard_missing", "--hide-ballpark", "--single-line", "-o", "PROJ,PROJJSON")
	for _, match := range listed.FindAllSubmatch(text, -1) {
		op := operation{pipeline: string(match[2])}
		if stated := statedAccuracy.FindSubmatch(match[1]); stated != nil {
			op.Accuracy = string(stated[1])
		}
		if err := json.Unmarshal(match[3], &op); err != nil {
			log.Fatalf("%s: %v", system, err)
		}
		if op.Region.East < op.Region.West {
			op.Region.East += 360
		}
		ops = append(ops, op)
	}
	if len(ops) == 0 {
		return nil
	}
	// Where no region holds a place, PROJ takes the first that needs no grid.
	last := ops[max(0, slices.IndexFunc(ops, func(op operation) bool { return !op.needsGrid() }))]
	slices.SortStableFunc(ops, func(a, b operation) int { return cmp.Compare(a.rank(), b.rank()) })
	for _, op := range append(ops, last) {
		r := op.Region
		fields := []string{decimal(r.West, 2), decimal(r.South, 2), decimal(r.East, 2), decimal(r.North, 2), decimal(op.rank(), 2)}
		switch {
		case op.needsGrid():
			fields = append(fields, op.lattice(system)...)
		case offsetStep.MatchString(op.pipeline):
			fields = append(fields, op.offset()...)
		default:
			fields = append(fields, op.helmert(meridian)...)
		}
		lines = append(lines, fields)
	}
	for n := len(lines); n > 1 && slices.Equal(lines[n-1][5:], lines[n-2][5:]); n-- {
		lines = lines[:n-1]
	}
	return lines
}

func (op operation) needsGrid() bool { return strings.Contains(op.pipeline, "+grids=") }

// rank is the accuracy in metres. Snow lies on land, so a shift for the sea comes last.
func (op operation) rank() float64 {
	const worst = 9999
	metres, err := strconv.ParseFloat(op.Accuracy, 64)
	if err != nil || strings.Contains(op.Area, "- offshore") {
		return worst
	}
	return metres
}

// helmert adds up the steps of the pipeline. They are small enough for that.
func (op operation) helmert(meridian float64) (fields []string) {
	const arcsecond = math.Pi / 180 / 3600
	var move, turn mgl64.Vec3
	var scale float64
	// An old survey may have been wrong about its prime meridian, which turns it about the Earth's axis.
	if match := meridianStep.FindStringSubmatch(op.pipeline); match != nil {
		turn[2] = (parse(match[1]) - meridian) * 3600
	}
	for step := range strings.SplitSeq(op.pipeline, "+step") {
		if !strings.Contains(step, "+proj=helmert") && !strings.Contains(step, "+proj=molobadekas") {
			continue
		}
		v := map[string]float64{}
		for word := range strings.FieldsSeq(step) {
			key, value, _ := strings.Cut(word[1:], "=")
			v[key], _ = strconv.ParseFloat(value, 64) // words that are no numbers are not looked up
		}
		r := mgl64.Vec3{v["rx"], v["ry"], v["rz"]}
		if strings.Contains(step, "coordinate_frame") {
			r = r.Mul(-1)
		}
		pivot := mgl64.Vec3{v["px"], v["py"], v["pz"]}
		m := mgl64.Vec3{v["x"], v["y"], v["z"]}.Sub(r.Mul(arcsecond).Cross(pivot)).Sub(pivot.Mul(v["s"] / 1e6))
		sign := 1.0
		if strings.Contains(step, "+inv ") {
			sign = -1
		}
		move, turn, scale = move.Add(m.Mul(sign)), turn.Add(r.Mul(sign)), scale+sign*v["s"]
	}
	for _, v := range slices.Concat(move[:], turn[:], []float64{scale}) {
		fields = append(fields, decimal(v, 3))
	}
	for len(fields) > 1 && fields[len(fields)-1] == "0" {
		fields = fields[:len(fields)-1]
	}
	return fields
}

// offset gives a shift by so many arcseconds of latitude and longitude as a lattice of equal nodes.
func (op operation) offset() []string {
	match := offsetStep.FindStringSubmatch(op.pipeline)
	node := []string{decimal(parse(match[1])/3600*1e6, 0), decimal(parse(match[2])/3600*1e6, 0)}
	return append([]string{"2"}, slices.Repeat(node, 4)...)
}

// lattice samples a shift that is given by a grid.
func (op operation) lattice(system string) []string {
	const step, inset = 0.4, 1e-6 // degrees
	r := op.Region
	across, up := math.Ceil((r.East-r.West)/step), math.Ceil((r.North-r.South)/step)
	var nodes []mgl64.Vec2
	var input strings.Builder
	for j := 0.0; j <= up; j++ {
		for i := 0.0; i <= across; i++ {
			lon := r.West + inset + (r.East-r.West-2*inset)*i/across
			lat := r.South + inset + (r.North-r.South-2*inset)*j/up
			nodes = append(nodes, mgl64.Vec2{lon, lat})
			fmt.Fprintln(&input, lon, lat)
		}
	}
	moved := strings.Fields(string(run(input.String(), "gdaltransform", "-s_srs", system, "-t_srs", "EPSG:4326", "-output_xy")))
	fields := []string{decimal(across+1, 0)}
	for n, node := range nodes {
		fields = append(fields, decimal((parse(moved[2*n+1])-node[1])*1e6, 0), decimal((parse(moved[2*n])-node[0])*1e6, 0))
	}
	return fields
}
