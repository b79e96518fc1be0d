package geotiff

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/firn/firn/internal/calc"
)

// A Meaning relates the numbers in a file to the values that they stand for.
type Meaning struct {
	// HasNoData reports whether the file names a number that marks voids.
	HasNoData bool
	// NoData is that number, or else NaN.
	NoData float64
	// A value is its number times Scale, plus Offset.
	Scale, Offset float64
}

// Plain returns the meaning of numbers that stand for themselves.
func Plain() Meaning { return Meaning{NoData: math.NaN(), Scale: 1} }

func (m Meaning) of(stored float64) float32 {
	if stored == m.NoData {
		return float32(math.NaN())
	}
	return float32(stored*m.Scale + m.Offset)
}

// readMeaning finds what the values stand for.
func (im *Image) readMeaning(d *directory) error {
	im.Meaning = Plain()
	if err := im.readHeightScale(d); err != nil {
		return err
	}
	return im.readNoData(d)
}

// readHeightScale finds the scale, offset and unit of the values. GDAL's own
// metadata has the last word, as it does in GDAL.
func (im *Image) readHeightScale(d *directory) error {
	if im.CRS != nil && calc.Finite(im.CRS.HeightUnit()) && im.CRS.HeightUnit() > 0 {
		im.HeightUnit = im.CRS.HeightUnit()
		if scale, tie := d.doubles(tagPixelScale), d.doubles(tagTiepoints); len(scale) >= 3 && len(tie) >= 6 && scale[2] != 0 {
			im.Scale, im.Offset = scale[2], tie[5]-tie[2]*scale[2]
		}
	}

	var metadata struct {
		Items []struct {
			Band  int    `xml:"sample,attr"`
			Role  string `xml:"role,attr"`
			Value string `xml:",chardata"`
		} `xml:"Item"`
	}
	if text := d.text(tagGDALMetadata); strings.Contains(text, "role=") {
		if err := xml.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), &metadata); err != nil {
			return damaged("its metadata: " + err.Error())
		}
	}
	for _, item := range metadata.Items {
		if item.Band != 0 {
			continue
		}
		var err error
		switch value := strings.TrimSpace(item.Value); item.Role {
		case "scale":
			im.Scale, err = strconv.ParseFloat(value, 64)
		case "offset":
			im.Offset, err = strconv.ParseFloat(value, 64)
		case "unittype":
			if length, ok := UnitNamed(value); ok {
				im.HeightUnit = length
			}
		}
		if err != nil {
			return damaged(fmt.Sprintf("its %s is %.40q", item.Role, item.Value))
		}
	}
	if m := im.Meaning; !calc.Finite(m.Scale+m.Offset) || m.Scale == 0 {
		return damaged(fmt.Sprintf("its values have a scale of %g and an offset of %g", m.Scale, m.Offset))
	}
	return nil
}

func (im *Image) readNoData(d *directory) error {
	text := strings.ToLower(strings.TrimSpace(d.text(tagGDALNoData)))
	if text == "" {
		return nil
	}
	im.HasNoData = true
	// C libraries spell these in many ways, and neither is a height anyway.
	if strings.Contains(text, "nan") || strings.Contains(text, "#") {
		return nil
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil && !math.IsInf(value, 0) {
		return damaged(fmt.Sprintf("its no-data value is %.40q", text))
	}
	im.NoData = value
	return nil
}
