package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An opener returns the bytes of a file, unless there are more than most.
type opener func(path string, most int) ([]byte, error)

// readRegular looks before it opens, since opening a pipe blocks and opening a device may act on it.
func readRegular(path string, most int) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder, a device or a pipe; a model reads only plain files")
	case info.Size() > int64(most):
		return nil, fmt.Errorf("with its %d MiB the model's files pass the limit of %d MiB; simplify or split the model", info.Size()>>20, maxBytes>>20)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(f, data)
	return data, errors.Join(err, f.Close())
}

func (r *reader) readFile(path string) ([]byte, error) {
	data, err := r.open(path, maxBytes-r.allowance.bytes)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, failed.Err
	} else if err != nil {
		return nil, err
	}
	if r.allowance.bytes += len(data); !slices.Contains(r.model.Files, path) {
		r.model.Files = append(r.model.Files, path)
	}
	return data, nil
}

func isData(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

var (
	scheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+:`)
	drive  = regexp.MustCompile(`^[A-Za-z]:`)
	// Windows finds these in every folder.
	device = regexp.MustCompile(`(?i)(^|/)(con|prn|aux|nul|com[0-9]|lpt[0-9]|conin\$|conout\$)[ .:]*$`)
)

// spellings returns the relative paths that a URI may mean: as the specification reads it, and
// as it stands, since some writers encode nothing.
func spellings(uri string) ([]string, error) {
	paths := []string{uri}
	if decoded, err := url.PathUnescape(uri); err == nil && decoded != uri {
		paths = []string{decoded, uri}
	}
	for i := range paths {
		path, what := strings.ReplaceAll(paths[i], `\`, "/"), ""
		switch {
		case scheme.MatchString(path) || strings.HasPrefix(path, "//"):
			what = "a URL or a network path"
		case strings.HasPrefix(path, "/") || drive.MatchString(path):
			what = "an absolute path"
		case device.MatchString(path):
			what = "a device"
		case strings.ContainsRune(path, 0):
			what = "no file's name"
		}
		if what != "" {
			return nil, fmt.Errorf("%.200q is %s, and a model may refer to files by relative path only; put the file beside the model and name it so, or export a .glb", uri, what)
		}
		paths[i] = filepath.FromSlash(path)
	}
	return paths, nil
}

// checkURIs refuses a forbidden one before any is followed, even if nothing uses it.
func (r *reader) checkURIs() error {
	check := func(kind string, i int, uri string) error {
		if isData(uri) {
			return nil
		}
		if _, err := spellings(uri); err != nil {
			return fmt.Errorf("%s %d: %w", kind, i, err)
		}
		return nil
	}
	for i, b := range r.Buffers {
		if err := check("buffer", i, b.URI); err != nil {
			return err
		}
	}
	for i, image := range r.Images {
		if err := check("image", i, image.URI); err != nil {
			return err
		}
	}
	return nil
}

// fetch returns what a URI holds or names.
func (r *reader) fetch(uri string) (data []byte, err error) {
	if isData(uri) {
		return decodeData(uri)
	}
	paths, err := spellings(uri)
	for _, path := range paths {
		if data, err = r.readFile(filepath.Join(filepath.Dir(r.name), path)); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%.200q: %w; copy it to the model's folder", paths[0], err)
	} else if err != nil {
		return nil, fmt.Errorf("%.200q: %w", uri, err)
	}
	return data, nil
}

func decodeData(uri string) ([]byte, error) {
	head, body, found := strings.Cut(uri, ",")
	body, err := url.PathUnescape(body)
	if !found || err != nil {
		return nil, damaged("its data URI is malformed")
	}
	if !strings.HasSuffix(strings.ToLower(head), ";base64") {
		return []byte(body), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(body, "="))
	if err != nil {
		return nil, damaged("its data URI is not base64")
	}
	return data, nil
}

func (r *reader) buffer(at ref) ([]byte, error) {
	b, err := find(r.Buffers, at, "buffer")
	if err != nil {
		return nil, err
	}
	data := r.buffers[at.index()]
	switch {
	case data != nil:
	case b.URI != "":
		data, err = r.fetch(b.URI)
	case at.index() == 0:
		data = r.binary
	}
	if err == nil && len(data) < int(b.ByteLength) {
		err = damaged("it is cut short at %d of %d bytes", len(data), b.ByteLength)
	}
	if err != nil {
		return nil, fmt.Errorf("buffer %d: %w", at.index(), err)
	}
	r.buffers[at.index()] = data
	return data[:b.ByteLength], nil
}

// view returns a buffer view's bytes and its stride, which is 0 if it gives none.
func (r *reader) view(at ref) (data []byte, stride int, err error) {
	v, err := find(r.BufferViews, at, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if data = r.views[at.index()]; data != nil {
		return data, int(v.ByteStride), nil
	}
	where, packed := v.span, v.Extensions.Meshopt
	if packed != nil {
		where = packed.span
	}
	if data, err = r.buffer(where.Buffer); err != nil {
		return nil, 0, err
	}
	if end := int(where.ByteOffset + where.ByteLength); end > len(data) {
		return nil, 0, damaged("buffer view %d ends at byte %d of a buffer of %d", at.index(), end, len(data))
	}
	if data = data[where.ByteOffset:][:where.ByteLength]; packed != nil {
		if data, err = packed.unpack(data, &r.allowance); err != nil {
			return nil, 0, fmt.Errorf("buffer view %d: %w", at.index(), err)
		}
	}
	r.views[at.index()] = data
	return data, int(v.ByteStride), nil
}
