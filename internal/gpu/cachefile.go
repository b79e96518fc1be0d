package gpu

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"os"
	"path/filepath"
)

// Drivers never drop the pipelines of older shaders, so a cache that grows past this starts again.
const maxCacheBytes = 64 << 20

// cacheFile keeps a driver's pipeline cache behind its SHA-256, since drivers may crash on damaged data.
type cacheFile struct {
	path string // "" if the user has no cache folder
	sum  [sha256.Size]byte
}

func cacheFileFor(driver string) cacheFile {
	dir, err := os.UserCacheDir()
	if err != nil {
		return cacheFile{}
	}
	return cacheFile{path: filepath.Join(dir, "firn", "pipelines-"+driver+".bin")}
}

// load returns what was saved, or nil if that is missing or damaged.
func (c *cacheFile) load() []byte {
	file, err := os.ReadFile(c.path)
	if err != nil || len(file) < sha256.Size {
		return nil
	}
	data := file[sha256.Size:]
	sum := sha256.Sum256(data)
	if !bytes.Equal(sum[:], file[:sha256.Size]) {
		return nil
	}
	c.sum = sum
	return data
}

// save replaces the file in one step, so that processes which run side by side never see a part of it.
func (c *cacheFile) save(data []byte) error {
	sum := sha256.Sum256(data)
	if c.path == "" || sum == c.sum {
		return nil
	}
	if len(data) > maxCacheBytes {
		return os.Remove(c.path)
	}
	dir := filepath.Dir(c.path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, "pipelines-*.tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(append(sum[:], data...))
	if err = cmp.Or(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), c.path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
	}
	return err
}
