package dem

import (
	"archive/zip"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/firn/firn/internal/suggest"
)

// deflateRatio is the most bytes that Deflate can make of one.
const deflateRatio = 1032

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
	archive, err := zip.NewReader(pathReader(f.path), f.size)
	if err != nil {
		return nil, archiveError(err)
	}
	if len(archive.File) > maxEntries {
		return nil, fmt.Errorf("it holds %d files, over the limit of %d; unpack the ones that you need", len(archive.File), maxEntries)
	}
	var members []*file
	byName := make(map[string]*file)
	for _, entry := range archive.File {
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
			name: f.name + "/" + suggest.Printable(inner), inner: inner, onDisk: f.name, gdal: "/vsizip/" + f.name + "/" + inner,
			size:   int64(entry.UncompressedSize64),
			stream: func() (io.ReadCloser, error) { return openMember(entry) },
			beside: func(base string) *file { return byName[path.Join(path.Dir(inner), base)] },
		}
		members, byName[path.Clean(inner)] = append(members, member), member
	}
	return members, nil
}

// A pathReader reads a file that it does not keep open.
type pathReader string

func (p pathReader) ReadAt(b []byte, offset int64) (int, error) {
	r, err := os.Open(string(p))
	if err != nil {
		return 0, err
	}
	defer func() { _ = r.Close() }() // it was only read
	return r.ReadAt(b, offset)
}

func openMember(entry *zip.File) (io.ReadCloser, error) {
	r, err := entry.Open()
	if err != nil {
		return nil, archiveError(err)
	}
	return unpacker{r, r}, nil
}

// hidden knows the files that systems leave among the user's, such as ._tile.tif.
func hidden(base string) bool { return strings.HasPrefix(base, ".") }
