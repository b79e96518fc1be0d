// Package output writes files that are either whole or absent: each goes to a
// temporary name in its own folder and is then renamed.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	tempPrefix = ".firn-"
	tempSuffix = ".tmp"
	tempRandom = 10 // letters, which keep apart writers on different machines

	// tempNameBytes is how much of a file's name its temporary name repeats.
	// File systems commonly allow 255 bytes in all.
	tempNameBytes = 200

	// attempts is how often a write starts over because another process swept
	// its temporary file away.
	attempts = 5
)

// fill writes a temporary file's contents. Tests make it fail.
var fill = func(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return err
}

// Check finds out, before any work is done, whether path can be written.
func Check(path string) error {
	target, err := resolve(path)
	if err != nil {
		return explain(path, err)
	}
	temp, err := stage(target, []byte{0})
	if err != nil {
		return explain(path, err)
	}
	removeTemp(temp)
	return nil
}

// Write puts data at path, or leaves what was there untouched.
func Write(path string, data []byte) error {
	return explain(path, publish(path, data, os.Rename))
}

// Create is Write for a file that must not exist. Of several processes that
// race to create it, one wins and the rest get an error that is fs.ErrExist.
func Create(path string, data []byte) error {
	return explain(path, publish(path, data, func(temp, target string) error {
		err := os.Link(temp, target)
		if err == nil || errors.Is(err, fs.ErrExist) || swept(err) {
			return err
		}
		// The file system has no hard links, so a narrow race remains.
		if _, err := os.Lstat(target); err == nil {
			return fs.ErrExist
		}
		return os.Rename(temp, target)
	}))
}

// MakeFolder creates a folder and those above it.
func MakeFolder(path string) error {
	return explain(path, os.MkdirAll(path, 0o777))
}

// Sweep removes from dir the temporary files that killed processes left, for
// those final names that stale accepts. A process that is in fact still writing
// one of them loses nothing: it writes the file again.
func Sweep(dir string, stale func(name string) bool) {
	entries, _ := os.ReadDir(dir) // a leftover does no harm, so neither does an error
	for _, entry := range entries {
		rest, hasPrefix := strings.CutPrefix(entry.Name(), tempPrefix)
		rest, hasSuffix := strings.CutSuffix(rest, tempSuffix)
		random, name, _ := strings.Cut(rest, "-")
		if hasPrefix && hasSuffix && len(random) == tempRandom && stale(name) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func publish(path string, data []byte, move func(temp, target string) error) error {
	target, err := resolve(path)
	if err != nil {
		return err
	}
	for range attempts {
		var temp string
		if temp, err = stage(target, data); err == nil {
			err = move(temp, target)
			removeTemp(temp) // still there after a link or a failure
		}
		if !swept(err) {
			break
		}
	}
	return err
}

// swept reports whether a file vanished. NFS says so with ESTALE.
func swept(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ESTALE)
}

var errNotAFile = errors.New("it is a folder or a device")

// resolve follows symbolic links, so that the rename replaces the file and not
// the link. It refuses to replace anything but a plain file.
func resolve(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return path, nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errNotAFile
	case info.Mode().Perm()&0o222 == 0:
		return "", fs.ErrPermission // a rename would ignore the write protection
	}
	return filepath.EvalSymlinks(path)
}

// stage writes data to a new temporary file beside target.
func stage(target string, data []byte) (temp string, err error) {
	dir, name := filepath.Split(target)
	name = strings.ToValidUTF8(name[:min(len(name), tempNameBytes)], "")
	temp = dir + tempPrefix + rand.Text()[:tempRandom] + "-" + name + tempSuffix
	file, err := createTemp(temp)
	if err != nil {
		return "", err
	}
	err = fill(file, data)
	if closeErr := file.Close(); err == nil { // a network disk may report being full only now
		err = closeErr
	}
	if err != nil {
		removeTemp(temp)
		return "", err
	}
	return temp, nil
}

// explain drops the temporary name from an error and adds the remedy.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	remedy := "choose another place with -o, or for a save with --save"
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		remedy = "the disk is full, so free some space and run the same command again"
	case errors.Is(err, fs.ErrPermission):
		remedy = "change its permissions or its folder's, or " + remedy
	case errors.Is(err, fs.ErrNotExist):
		if _, statErr := os.Stat(filepath.Dir(path)); statErr != nil {
			remedy = fmt.Sprintf("create the folder %s, or %s", filepath.Dir(path), remedy)
		}
	}
	return fmt.Errorf("cannot write %s: %w; %s", path, err, remedy)
}
