package dem

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A file is a run of bytes on disk, in a zip archive or under gzip. It is opened
// anew for each use.
type file struct {
	name   string // as the user knows it
	inner  string // with slashes, and without the ending that gzip adds
	onDisk string // the file that holds it, as the user knows it
	gdal   string // what GDAL calls it
	size   int64

	path   string                        // absolute; empty for a packed file
	stream func() (io.ReadCloser, error) // reads it from the start
	beside func(base string) *file       // finds another in its folder, or nil
}

func (f *file) base() string { return path.Base(f.inner) }
func (f *file) ext() string  { return strings.ToLower(path.Ext(f.inner)) }
func (f *file) stem() string { return strings.TrimSuffix(f.base(), path.Ext(f.inner)) }

// packed reports whether the file can only be read from its start.
func (f *file) packed() bool { return f.path == "" }

// sidecar returns the first file beside f that is named start + ending, in lower
// or upper case.
func (f *file) sidecar(start string, endings ...string) *file {
	for _, ending := range endings {
		for _, spelling := range []string{ending, strings.ToUpper(ending)} {
			if found := f.beside(start + spelling); found != nil {
				return found
			}
		}
	}
	return nil
}

// read gives use the bytes in order.
func (f *file) read(use func(io.Reader) error) error {
	r, err := f.stream()
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }() // it was only read
	return use(r)
}

// head returns the first n bytes, or all if there are fewer.
func (f *file) head(n int64) (b []byte, err error) {
	err = f.read(func(r io.Reader) error {
		b, err = io.ReadAll(io.LimitReader(r, n))
		return err
	})
	return b, err
}

// text returns all of a sidecar.
func (f *file) text() (string, error) {
	if f.size > maxSidecarBytes {
		return "", fmt.Errorf("%s has %d bytes, over the limit of %d; remove it", f.name, f.size, maxSidecarBytes)
	}
	b, err := f.head(maxSidecarBytes)
	return strings.TrimPrefix(string(b), byteOrderMark), err
}

// readAt gives use the bytes in any order. A packed file is unpacked into memory.
func (f *file) readAt(use func(io.ReaderAt) error) error {
	if !f.packed() {
		r, err := os.Open(f.path)
		if err != nil {
			return err
		}
		defer func() { _ = r.Close() }() // it was only read
		return use(r)
	}
	if f.size > maxUnpackedBytes {
		return fmt.Errorf("it unpacks to %d MiB, over the limit of %d; unpack it first", f.size>>20, maxUnpackedBytes>>20)
	}
	// The byte past the end makes the archive check its sum.
	b, err := f.head(f.size + 1)
	if err != nil {
		return err
	}
	if int64(len(b)) != f.size {
		return damaged("archive", "it unpacks to %d bytes and not %d", len(b), f.size)
	}
	return use(bytes.NewReader(b))
}

// onDisk finds a regular file.
func onDisk(name string) (*file, error) {
	stat, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !stat.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file; name an elevation file or a folder of them")
	}
	absolute, err := filepath.Abs(name)
	return &file{
		name: name, inner: filepath.ToSlash(absolute), onDisk: name, gdal: name, size: stat.Size(), path: absolute,
		stream: func() (io.ReadCloser, error) { return os.Open(absolute) },
		beside: func(base string) *file {
			found, _ := onDisk(filepath.Join(filepath.Dir(name), base)) // most have none
			return found
		},
	}, err
}
