package output

import (
	"os"
	"sync"
)

// temps are this process's temporary files.
var temps = struct {
	sync.Mutex
	paths map[string]bool
}{paths: map[string]bool{}}

func createTemp(path string) (*os.File, error) {
	temps.Lock()
	defer temps.Unlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		temps.paths[path] = true
	}
	return file, err
}

// removeTemp takes a file that may have been renamed since.
func removeTemp(path string) {
	temps.Lock()
	defer temps.Unlock()
	_ = os.Remove(path)
	delete(temps.paths, path)
}

// Halt removes the files that are being written, and calls exit while no other can be begun.
func Halt(exit func()) {
	temps.Lock()
	defer temps.Unlock()
	for path := range temps.paths {
		_ = os.Remove(path) // a leftover is hidden
	}
	exit()
}
