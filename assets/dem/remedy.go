package dem

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/firn/firn/internal/geotiff"
	"github.com/firn/firn/internal/suggest"
)

// GDAL commands that make a file that can be read.
const (
	translate = "gdal_translate -co COMPRESS=DEFLATE"
	warp      = "gdalwarp -r cubic -ot Float32 -dstnodata -9999"
)

var errDamaged = errors.New("damaged")

// damaged reports a file that breaks its format.
func damaged(what, format string, args ...any) error {
	return fmt.Errorf("%w %s: %s", errDamaged, what, fmt.Sprintf(format, args...))
}

// unsupported reports a valid file that a GDAL command can make readable.
func unsupported(what, command string) error {
	return &geotiff.UnsupportedError{What: what, Command: command}
}

// explain adds the file's name and a remedy to an error.
func (f *file) explain(err error) error {
	if refusal, ok := errors.AsType[*geotiff.UnsupportedError](err); ok {
		return fmt.Errorf("%s: %w; convert it with: %s %s %s", f.name, err, refusal.Command, suggest.Path(f.gdal), suggest.Path(f.stem()+"-converted.tif"))
	}
	return explain(f.name, err)
}

func explain(name string, err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w; check the path and its permissions", name, system.Err)
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errDamaged) || errors.Is(err, geotiff.ErrDamaged):
		return fmt.Errorf("%s: %w; download or export it again", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
