package dem

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// deflateRatio is the most bytes that Deflate can make of one.
const deflateRatio = 1032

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

// unpacker reads from an archive, and blames it for what goes wrong.
type unpacker struct {
	r io.Reader
	io.Closer
}

func (u unpacker) Read(b []byte) (int, error) {
	n, err := u.r.Read(b)
	if err != io.EOF { //nolint:errorlint // a reader's end is never wrapped
		err = archiveError(err)
	}
	return n, err
}

func archiveError(err error) error {
	if _, system := errors.AsType[*fs.PathError](err); err == nil || system {
		return err
	}
	if errors.Is(err, zip.ErrAlgorithm) {
		return errors.New("its kind of compression is not supported; unpack it first")
	}
	return damaged("archive", "%v", err)
}

// gunzip returns what f holds.
func gunzip(f *file) (*file, error) {
	var trailer [4]byte // the size, modulo 2³²
	if err := f.readAt(func(r io.ReaderAt) error {
		_, err := r.ReadAt(trailer[:], max(0, f.size-4))
		return err
	}); err != nil {
		return nil, archiveError(err)
	}
	inside := *f
	inside.inner, inside.gdal, inside.path = strings.TrimSuffix(f.inner, path.Ext(f.inner)), "/vsigzip/"+f.gdal, ""
	inside.size = int64(binary.LittleEndian.Uint32(trailer[:]))
	if inside.size/deflateRatio > f.size {
		return nil, damaged("archive", "it is cut short")
	}
	inside.stream = func() (io.ReadCloser, error) {
		outer, err := f.stream()
		if err != nil {
			return nil, err
		}
		r, err := gzip.NewReader(outer)
		if err != nil {
			return nil, errors.Join(archiveError(err), outer.Close())
		}
		return unpacker{r, outer}, nil
	}
	return &inside, nil
}

// unzip lists the files in an archive.
func unzip(f *file) ([]*file, error) {
	archive, err := zip.OpenReader(f.path)
	if err != nil {
		return nil, archiveError(err)
	}
	defer func() { _ = archive.Close() }() // it was only read
	if len(archive.File) > maxEntries {
		return nil, fmt.Errorf("it holds %d files, over the limit of %d; unpack the ones that you need", len(archive.File), maxEntries)
	}
	var members []*file
	byName := make(map[string]*file)
	for n, entry := range archive.File {
		inner := strings.ReplaceAll(entry.Name, `\`, "/")
		const encrypted = 1
		switch {
		case strings.HasSuffix(inner, "/") || hidden(path.Base(inner)):
			continue
		case entry.Flags&encrypted != 0:
			return nil, errors.New("it is encrypted; unpack it first")
		case entry.UncompressedSize64/deflateRatio > uint64(f.size):
			return nil, damaged("archive", "%q claims %d bytes", inner, entry.UncompressedSize64)
		}
		member := &file{
			name: f.name + "/" + printable(inner), inner: inner, onDisk: f.name, gdal: "/vsizip/" + f.name + "/" + inner,
			size:   int64(entry.UncompressedSize64),
			stream: func() (io.ReadCloser, error) { return openMember(f.path, n) },
			beside: func(base string) *file { return byName[path.Join(path.Dir(inner), base)] },
		}
		members, byName[path.Clean(inner)] = append(members, member), member
	}
	return members, nil
}

func openMember(archivePath string, n int) (io.ReadCloser, error) {
	archive, err := zip.OpenReader(archivePath)
	if err != nil {
		return nil, archiveError(err)
	}
	var r io.Reader
	if err = zip.ErrFormat; n < len(archive.File) {
		r, err = archive.File[n].Open()
	}
	if err != nil {
		return nil, errors.Join(archiveError(err), archive.Close())
	}
	return unpacker{r, archive}, nil
}

// hidden knows the files that systems leave among the user's, such as ._tile.tif.
func hidden(base string) bool { return strings.HasPrefix(base, ".") }
