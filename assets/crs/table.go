package crs

import (
	_ "embed"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"
)

// table is described at its top.
//
//go:embed epsg.txt
var table string

// starts gives the place in the table of the first line of each kind and code, such as "P2056".
var starts = sync.OnceValue(func() map[string]int {
	index, at := make(map[string]int, strings.Count(table, "\n")), 0
	for line := range strings.Lines(table) {
		if head, _, _ := strings.Cut(line, ","); index[head] == 0 {
			index[head] = at
		}
		at += len(line)
	}
	return index
})

// A row is a line of the table, after its kind and code.
type row []string

func (r row) number(i int) float64 {
	if i >= len(r) || r[i] == "" {
		return math.NaN()
	}
	v, _ := strconv.ParseFloat(r[i], 64) // the table is generated
	return v
}

func (r row) code(i int) int {
	code, _ := strconv.Atoi(r[i])
	return code
}

func (r row) region() region { return region{r.number(0), r.number(1), r.number(2), r.number(3)} }

// rows yields the lines that have a kind and a code. They stand together.
func rows(kind string, code int) iter.Seq[row] {
	return func(yield func(row) bool) {
		head := kind + strconv.Itoa(code)
		for line := range strings.Lines(table[starts()[head]:]) {
			rest, ok := strings.CutPrefix(strings.TrimSpace(line), head+",")
			if !ok || !yield(strings.Split(rest, ",")) {
				return
			}
		}
	}
}

func lookUp(kind string, code int) (row, bool) {
	for r := range rows(kind, code) {
		return r, true
	}
	return nil, false
}

// EPSG returns the projected, geographic or compound system that has a code in the EPSG
// dataset. It is never nil.
func EPSG(code int) *System {
	if r, ok := lookUp("K", code); ok {
		s := EPSG(r.code(0))
		s.heightUnit = verticalUnit(r.code(1))
		return s
	}
	s := &System{code: code, unit: 1}
	if !s.setGeographic(code) && !s.setProjected(code) {
		s.unsupported("its code is not in version %s of the EPSG dataset", tableVersion())
	}
	return s.finish()
}

func tableVersion() string {
	r, _ := lookUp("E", 0)
	return r[0]
}

func (s *System) setGeographic(code int) bool {
	r, ok := lookUp("G", code)
	if ok {
		s.geographic, s.unit = true, unitSize(r.code(1))
		s.datum, _ = datumByCode(r.code(0))
	}
	return ok
}

func (s *System) setProjected(code int) bool {
	r, ok := lookUp("P", code)
	if !ok {
		return false
	}
	s.setGeographic(r.code(0))
	s.geographic, s.unit = false, unitSize(r.code(1))
	if used := r[3:]; len(used) > 0 {
		s.datum.favour(used.region())
	}
	if !s.setConversion(r.code(2)) {
		s.unsupported("its axes do not point east and north")
	}
	return true
}

// usedIn finds where a projected system with no code is used, from one with a code that is the same
// in all else. Only systems whose datum has several shifts have that on record.
func (s *System) usedIn() (region, bool) {
	alike := func(a, b float64) bool { return math.Abs(a-b) <= 1e-7*max(1, math.Abs(a)) }
	datums := map[int]int{} // by geographic system
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "P") || strings.Count(line, ",") <= 3 {
			continue
		}
		r := row(strings.Split(strings.TrimSpace(line), ",")[1:])
		if datums[r.code(0)] == 0 {
			base, _ := lookUp("G", r.code(0))
			datums[r.code(0)] = base.code(0)
		}
		if datums[r.code(0)] != s.datum.code || math.Abs(unitSize(r.code(1))-s.unit) > 1e-8 {
			continue
		}
		var other System
		other.setConversion(r.code(2))
		other.parameters.complete(other.method)
		if other.method == s.method && slices.EqualFunc(other.parameters[:], s.parameters[:], alike) {
			return r[3:].region(), true
		}
	}
	return region{}, false
}

func (s *System) setConversion(code int) bool {
	r, ok := lookUp("C", code)
	if !ok {
		return false
	}
	if s.method = methodsByCode[r.code(0)]; s.method == "" {
		name, _ := lookUp("M", r.code(0))
		s.failMethod(strings.Join(name, ","))
	}
	for i := range s.parameters {
		s.parameters[i] = r.number(1 + i)
	}
	return true
}

func (s *System) failMethod(name string) {
	s.unsupported("the projection %.60q is not supported", name)
}

// unitSize returns a unit in metres or degrees, or 0.
func unitSize(code int) float64 {
	if r, ok := lookUp("U", code); ok {
		return r.number(0)
	}
	return 0
}

// verticalUnit returns the unit of a vertical system in metres.
func verticalUnit(code int) float64 {
	if r, ok := lookUp("V", code); ok {
		return unitSize(r.code(0))
	}
	return 1
}

func ellipsoidByCode(code int) ellipsoid {
	r, _ := lookUp("L", code)
	return flattened(r.number(0), r.number(1))
}

func datumByCode(code int) (datum, bool) {
	r, ok := lookUp("D", code)
	if !ok {
		return datum{}, false
	}
	d := datum{code: code, ellipsoid: ellipsoidByCode(r.code(0)), meridian: r.number(1), name: r[2]}
	for r := range rows("S", code) {
		d.shifts = append(d.shifts, readShift(r))
	}
	return d, true
}

func readShift(r row) shift {
	s := shift{region: r.region(), accuracy: r.number(4)}
	if r = r[5:]; len(r) <= len(s.helmert) {
		for i := range r {
			s.helmert[i] = r.number(i)
		}
		return s
	}
	s.lattice.columns = r.code(0)
	for i := 1; i < len(r); i += 2 {
		s.lattice.nodes = append(s.lattice.nodes, mgl64.Vec2{r.number(i), r.number(i + 1)}.Mul(1e-6))
	}
	return s
}

// datumNamed finds a datum by any name that EPSG or Esri has for it or for a geographic system on it.
func datumNamed(name string) (datum, bool) {
	name = simplified(strings.TrimPrefix(strings.TrimPrefix(name, "D_"), "GCS_"))
	at := strings.Index(table, " "+name+" ")
	if name == "" || at < 0 {
		return datum{}, false
	}
	line := table[strings.LastIndexByte(table[:at], '\n')+1 : at]
	head, _, _ := strings.Cut(line, ",")
	code, _ := strconv.Atoi(strings.TrimPrefix(head, "N"))
	return datumByCode(code)
}

// simplified keeps what all spellings of a name share.
func simplified(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '+' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
