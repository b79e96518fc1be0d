package gpu

// #include "commands.h"
import "C"

import (
	"bytes"
	"slices"
	"unsafe"
)

// A script is a list of the commands in commands.h. Go writes it, and C plays it into a command buffer.
type script []uint64

// newScript has room for twice a usual frame.
func newScript() script { return make(script, 0, 6<<10) }

func (s script) equal(other script) bool { return bytes.Equal(SliceBytes(s), SliceBytes(other)) }

// command appends a command that is zero but for its head, and some bytes after it.
// The result is valid until the next call.
func command[T any](s *script, kind C.uint32_t, tails ...[]byte) *T {
	var zero T
	at, size := len(*s), int(unsafe.Sizeof(zero))
	end := size
	for _, tail := range tails {
		end += len(tail)
	}
	words := (end + 7) / 8
	*s = slices.Grow(*s, words)[:at+words]
	room := SliceBytes((*s)[at:])
	clear(room[:size])
	(*s)[at+words-1] = 0 // so that equal commands have equal padding
	for _, tail := range tails {
		size += copy(room[size:], tail)
	}
	*commandAt[C.FirnHead](*s, at) = C.FirnHead{kind: kind, words: C.uint32_t(words)}
	return commandAt[T](*s, at)
}

func commandAt[T any](s script, at int) *T { return (*T)(unsafe.Pointer(&s[at])) }

func (s script) c() (*C.uint64_t, C.size_t) {
	return (*C.uint64_t)(unsafe.SliceData(s)), C.size_t(len(s))
}
