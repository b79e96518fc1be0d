package geotiff

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"math"
	"runtime"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/sync/errgroup"
)

// MaxEncoded is the most samples that [Layer.Encode] takes. Their file is made in memory.
const MaxEncoded = 1 << 28

const (
	encodedTile   = 256 // samples a side
	encodedNoData = -9999
)

// A Layer is a raster to be written.
type Layer struct {
	Width, Height int
	Georeference
	Name, Unit string // of the values
	// Read fills a window row by row, with NaN for no data. It is called from
	// several goroutines at once.
	Read func(window image.Rectangle, into []float32) error
}

// Encode returns a GeoTIFF of 32-bit floats, in Deflate tiles.
func (l Layer) Encode() ([]byte, error) {
	if l.Width < 1 || l.Height < 1 || max(l.Width, l.Height) > maxSide || l.Width*l.Height > MaxEncoded {
		return nil, fmt.Errorf("cannot write %d × %d samples; the limit is %d, and %d a side", l.Width, l.Height, MaxEncoded, maxSide)
	}
	tiles, err := l.encodeTiles()
	if err != nil {
		return nil, err
	}
	header := []byte("II*\x00....")
	var offsets, counts []uint32
	end := len(header)
	for _, tile := range tiles {
		offsets, counts, end = append(offsets, uint32(end)), append(counts, uint32(len(tile))), end+len(tile)
	}
	tags := l.tags()
	tags[tagTileOffsets], tags[tagTileByteCounts] = fieldOf(typeLong, offsets...), fieldOf(typeLong, counts...)
	return appendDirectory(slices.Concat(append([][]byte{header}, tiles...)...), tags), nil
}

func (l Layer) encodeTiles() ([][]byte, error) {
	across, down := (l.Width+encodedTile-1)/encodedTile, (l.Height+encodedTile-1)/encodedTile
	tiles := make([][]byte, across*down)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for n := range tiles {
		workers.Go(func() error {
			window := image.Rect(0, 0, encodedTile, encodedTile).Add(image.Pt(n%across, n/across).Mul(encodedTile))
			window = window.Intersect(image.Rect(0, 0, l.Width, l.Height))
			samples := make([]float32, window.Dx()*window.Dy())
			if err := l.Read(window, samples); err != nil {
				return err
			}
			var packed bytes.Buffer
			w := zlib.NewWriter(&packed)
			if _, err := w.Write(splitPlanes(samples, window.Dx())); err != nil {
				return err
			}
			err := w.Close()
			tiles[n] = packed.Bytes()
			return err
		})
	}
	return tiles, workers.Wait()
}

// splitPlanes pads rows of some width to a tile, and applies the floating-point predictor.
func splitPlanes(samples []float32, width int) []byte {
	const rowBytes = 4 * encodedTile
	tile := make([]byte, rowBytes*encodedTile)
	for n, v := range samples {
		if math.IsNaN(float64(v)) {
			v = encodedNoData
		}
		for plane := range 4 {
			tile[n/width*rowBytes+plane*encodedTile+n%width] = byte(math.Float32bits(v) >> (24 - 8*plane))
		}
	}
	for row := range slices.Chunk(tile, rowBytes) {
		for i := len(row) - 1; i > 0; i-- {
			row[i] -= row[i-1]
		}
	}
	return tile
}

// A field is the values of a tag.
type field struct {
	kind, count int
	data        []byte
}

func fieldOf[T byte | uint16 | uint32 | float64](kind int, values ...T) field {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // each of these types has a fixed size
	return field{kind, len(values), data}
}

func textField(text string) field { return fieldOf(typeASCII, []byte(text+"\x00")...) }

func (l Layer) tags() map[tag]field {
	const blackIsZero = 1
	short := func(v uint16) field { return fieldOf(typeShort, v) }
	item := func(name, role, text string) string {
		var escaped bytes.Buffer
		_ = xml.EscapeText(&escaped, []byte(text)) // into memory
		return fmt.Sprintf(`<Item name="%s" sample="0" role="%s">%s</Item>`, name, role, &escaped)
	}
	tags := map[tag]field{
		tagWidth: fieldOf(typeLong, uint32(l.Width)), tagHeight: fieldOf(typeLong, uint32(l.Height)),
		tagTileWidth: short(encodedTile), tagTileHeight: short(encodedTile),
		tagSamplesPerPixel: short(1), tagPlanar: short(1), tagPhotometric: short(blackIsZero),
		tagSampleFormat: short(floating), tagBitsPerSample: short(32), tagCompression: short(deflate), tagPredictor: short(bytePlanes),
		tagGDALNoData:   textField(strconv.Itoa(encodedNoData)),
		tagGDALMetadata: textField("<GDALMetadata>" + item("DESCRIPTION", "description", l.Name) + item("UNITTYPE", "unittype", l.Unit) + "</GDALMetadata>"),
	}
	switch {
	case l.DY < 0:
		tags[tagPixelScale], tags[tagTiepoints] = fieldOf(typeDouble, l.DX, -l.DY, 0), fieldOf(typeDouble, 0, 0, 0, l.X0, l.Y0, 0)
	case l.DY > 0:
		tags[tagTransformation] = fieldOf(typeDouble, l.DX, 0, 0, l.X0, 0, l.DY, 0, l.Y0, 0, 0, 0, 0, 0, 0, 0, 1)
	}
	if l.CRS != nil {
		keys := l.CRS.GeoKeys()
		tags[tagGeoKeys] = fieldOf(typeShort, keys.Directory...)
		if len(keys.Doubles) > 0 {
			tags[tagGeoDoubles] = fieldOf(typeDouble, keys.Doubles...)
		}
		if keys.Text != "" {
			tags[tagGeoText] = textField(keys.Text)
		}
	}
	return tags
}

// appendDirectory ends a file with its tags, and points its header at them.
func appendDirectory(out []byte, tags map[tag]field) []byte {
	order := binary.LittleEndian
	align := func() uint32 {
		out = append(out, make([]byte, len(out)%2)...)
		return uint32(len(out))
	}
	entries := order.AppendUint16(nil, uint16(len(tags)))
	for _, id := range slices.Sorted(maps.Keys(tags)) {
		f := tags[id]
		entries = order.AppendUint32(order.AppendUint16(order.AppendUint16(entries, uint16(id)), uint16(f.kind)), uint32(f.count))
		if len(f.data) <= 4 {
			entries = append(append(entries, f.data...), make([]byte, 4-len(f.data))...)
			continue
		}
		entries = order.AppendUint32(entries, align())
		out = append(out, f.data...)
	}
	start := align()
	order.PutUint32(out[4:], start)
	return order.AppendUint32(append(out, entries...), 0)
}
