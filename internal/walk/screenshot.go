package walk

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/firn/firn/internal/capture/encode"
	"github.com/firn/firn/internal/output"
)

// saveScreenshot writes a picture to the first of firn-0001.png, firn-0002.png
// and so on that dir does not hold, and returns its path.
func saveScreenshot(dir string, picture *image.RGBA) (string, error) {
	data := new(encode.Encoder).PNG(picture)
	for n := 1; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("firn-%04d.png", n))
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		// Another process may have taken the name since.
		if err := output.Create(path, data); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
