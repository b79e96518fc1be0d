package geotiff

import (
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// readMeaning finds where the samples lie and what their values stand for.
func (im *Image) readMeaning(d *directory) error {
	keys := readGeoKeys(d)
	im.meaning = meaning{noData: math.NaN(), scale: 1}
	if err := im.readPlacement(d, keys); err != nil {
		return err
	}
	if im.System != Unplaced {
		if err := im.readSystem(d, keys); err != nil {
			return err
		}
	}
	if err := im.readHeightScale(d, keys); err != nil {
		return err
	}
	if im.sample.format != floating {
		im.Step = math.Abs(im.meaning.scale)
	}
	return im.readNoData(d)
}

// readHeightScale finds the scale, offset and unit of the values. GDAL's own
// metadata has the last word, as it does in GDAL.
func (im *Image) readHeightScale(d *directory, keys geoKeys) error {
	crs, unit := keys.code(keyVerticalCRS), keys.code(keyVerticalUnit)
	if unit == 0 && crs != 0 {
		unit = unitOfSystem(crs)
	}
	if unit != 0 {
		im.HeightUnit = unitLengths[unit]
		if scale, tie := d.doubles(tagPixelScale), d.doubles(tagTiepoints); len(scale) >= 3 && len(tie) >= 6 && scale[2] != 0 {
			im.meaning.scale, im.meaning.offset = scale[2], tie[5]-tie[2]*scale[2]
		}
	}

	var metadata struct {
		Items []struct {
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
		var err error
		switch value := strings.TrimSpace(item.Value); item.Role {
		case "scale":
			im.meaning.scale, err = strconv.ParseFloat(value, 64)
		case "offset":
			im.meaning.offset, err = strconv.ParseFloat(value, 64)
		case "unittype":
			if length, ok := unitNamed(value); ok {
				im.HeightUnit = length
			}
		}
		if err != nil {
			return damaged(fmt.Sprintf("its %s is %.40q", item.Role, item.Value))
		}
	}
	if m := im.meaning; !finite(m.scale+m.offset) || m.scale == 0 {
		return damaged(fmt.Sprintf("its values have a scale of %g and an offset of %g", m.scale, m.offset))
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
	if im.sample.format == floating {
		value = im.sample.rounded(value)
	}
	im.meaning.noData = value
	return nil
}
