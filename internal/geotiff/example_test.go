package geotiff_test

import (
	"bytes"
	"fmt"
	"image"
	"log"

	"github.com/firn/firn/internal/geotiff"
)

func Example() {
	file, err := geotiff.Layer{Width: 2, Height: 2, Read: func(_ image.Rectangle, into []float32) error {
		copy(into, []float32{1, 2, 3, 4})
		return nil
	}}.Encode()
	if err != nil {
		log.Fatal(err)
	}
	from, column := bytes.NewReader(file), make([]float32, 2)
	raster, err := geotiff.Parse(from, from.Size())
	if err == nil {
		err = raster.Read(from, image.Rect(1, 0, 2, 2), column)
	}
	fmt.Println(column, err)
	// Output: [2 4] <nil>
}
