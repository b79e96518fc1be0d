package dem

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/firn/firn/assets/crs"
	"github.com/firn/firn/internal/calc"
	"github.com/firn/firn/internal/geotiff"
)

const byteOrderMark = "\ufeff"

// readSidecars adds what the files beside f say. As in GDAL, an .aux.xml overrides
// the file itself, and the others only fill in.
func (op *opener) readSidecars(f *file, r *raster) error {
	read := func(side *file, parse func(text string) error) error {
		if side == nil {
			return nil
		}
		r.files = append(r.files, side.onDisk)
		text, err := side.text()
		if err == nil {
			if err = parse(text); err != nil {
				err = fmt.Errorf("%s: %w", side.base(), err)
			}
		}
		return err
	}
	if ext := f.ext(); !r.placed() && len(ext) > 2 {
		if err := read(f.sidecar(f.stem(), ext[:2]+ext[len(ext)-1:]+"w", ext+"w", ".wld"), r.readWorldFile); err != nil {
			return err
		}
	}
	if r.place.System == nil {
		if err := read(f.sidecar(f.stem(), ".prj"), func(text string) error { op.readSystem(r, text); return nil }); err != nil {
			return err
		}
	}
	err := read(f.sidecar(f.base(), ".aux.xml"), func(text string) error { return op.readAuxiliary(r, text) })
	if err == nil && !r.placed() && r.content == colours {
		err = op.placeWebTile(f, r)
	}
	return err
}

// readSystem takes a system from well-known text. The ground can be drawn without one.
func (op *opener) readSystem(r *raster, text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	system, err := crs.ParseWKT(text)
	if err != nil {
		op.warn(r.name, "the coordinate system beside it is ignored: %v; set terrain.crs in a scene file", err)
		return
	}
	r.place.System = system
}

// parseNumber reads a number with a decimal point or comma, in any C library's spelling.
func parseNumber(word string) (float64, error) {
	word = strings.ToLower(strings.TrimSpace(word))
	if strings.HasPrefix(strings.TrimLeft(word, "+-"), "nan") || strings.Contains(word, ".#") || word == "null" {
		return math.NaN(), nil
	}
	v, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
	if err != nil && !math.IsInf(v, 0) {
		return 0, fmt.Errorf("%.40q is not a number", word)
	}
	return v, nil
}

func parseTransform(words []string) (t [6]float64, err error) {
	if len(words) < len(t) {
		return t, damaged("grid", "it has %d of its 6 numbers", len(words))
	}
	for n := range t {
		if t[n], err = parseNumber(words[n]); err != nil {
			return t, damaged("grid", "%v", err)
		}
	}
	return t, nil
}

// setTransform takes GDAL's six numbers.
func (r *raster) setTransform(t [6]float64) error {
	if math.Abs(t[2])+math.Abs(t[4]) > 1e-9*math.Abs(t[1]) {
		return unsupported("a rotated grid", warp)
	}
	return r.setGrid(t[0], t[3], t[1], t[5])
}

// readWorldFile reads Esri's six lines, which place the centre of the first cell.
func (r *raster) readWorldFile(text string) error {
	w, err := parseTransform(strings.Fields(text))
	if err != nil {
		return err
	}
	return r.setTransform([6]float64{w[4] - w[0]/2, w[0], w[2], w[5] - w[3]/2, w[1], w[3]})
}

// auxiliary is the part of GDAL's .aux.xml that bears on heights.
type auxiliary struct {
	System     string `xml:"SRS"`
	EsriSystem string `xml:"Metadata>GeodataXform>SpatialReference>WKT"`
	Transform  string `xml:"GeoTransform"`
	Bands      []struct {
		Number string `xml:"band,attr"`
		NoData string `xml:"NoDataValue"`
		Scale  string `xml:"Scale"`
		Offset string `xml:"Offset"`
		Unit   string `xml:"UnitType"`
	} `xml:"PAMRasterBand"`
}

func (op *opener) readAuxiliary(r *raster, text string) error {
	var aux auxiliary
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // all that we need is ASCII
	if err := decoder.Decode(&aux); err != nil && strings.TrimSpace(text) != "" {
		return damaged("sidecar", "%v", err)
	}
	op.readSystem(r, cmp.Or(aux.System, aux.EsriSystem))
	if aux.Transform != "" {
		t, err := parseTransform(strings.Split(aux.Transform, ","))
		if err == nil && t != [6]float64{0, 1, 0, 0, 0, 1} { // which stands for none
			err = r.setTransform(t)
		}
		if err != nil {
			return err
		}
	}
	for _, band := range aux.Bands {
		if band.Number != "1" || r.content == colours {
			continue
		}
		r.HasNoData = r.HasNoData || band.NoData != ""
		for into, word := range map[*float64]string{&r.NoData: band.NoData, &r.Scale: band.Scale, &r.Offset: band.Offset} {
			if word == "" {
				continue
			}
			var err error
			if *into, err = parseNumber(word); err != nil {
				return damaged("sidecar", "%v", err)
			}
		}
		if metres, ok := geotiff.UnitNamed(band.Unit); ok {
			r.heightUnit = metres
		}
	}
	if !calc.Finite(r.Scale+r.Offset) || r.Scale == 0 {
		return damaged("sidecar", "it gives a scale of %g and an offset of %g", r.Scale, r.Offset)
	}
	return nil
}
