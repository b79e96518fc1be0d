package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// reached hears the name of each step of Replace. Tests kill the process there.
var reached = func(string) {}

// Replace is Write for a file that cannot be made again. The data is on the disk before it takes
// the name, so that even a power cut leaves the old file or the new one. The file keeps its
// permissions, and what killed writers of it left behind is removed.
func Replace(path string, data []byte) error {
	return explain(path, publish(path, data, func(temp, target string) error {
		reached("written")
		if err := flush(temp); err != nil {
			return err
		}
		if old, err := os.Stat(target); err == nil {
			_ = os.Chmod(temp, old.Mode().Perm()) // some file systems have no permissions
		}
		reached("flushed")
		if err := os.Rename(temp, target); err != nil {
			return err
		}
		reached("renamed")
		dir, name := filepath.Dir(target), filepath.Base(target)
		if folder, err := os.Open(dir); err == nil {
			_, _ = folder.Sync(), folder.Close() // not every system can flush a folder
		}
		Sweep(dir, func(left string) bool {
			return left == name || len(name) > tempNameBytes && strings.HasPrefix(name, left)
		})
		return nil
	}))
}

func flush(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err = file.Sync(); errors.Is(err, errors.ErrUnsupported) || errors.Is(err, fs.ErrInvalid) {
		err = nil
	}
	return errors.Join(err, file.Close())
}
