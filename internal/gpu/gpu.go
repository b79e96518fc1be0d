// Package gpu is the only package that sees Vulkan. It opens a device, owns its
// memory and pipelines, and records frames in which each command declares what
// it reads and writes, from which the barriers follow.
//
//	s := device.Scope("snow")
//	tiles, cull := s.Buffer("tiles", size), s.Compute(shader)
//	if err := s.Err(); err != nil { ... }
//
//	f, err := device.Begin()
//	f.Pass("snow_cull")
//	f.Compute(cull, gpu.Read(tiles), gpu.Write(draws)).Over(patches)
//	ticket, err := f.Submit()
//
// A Device and all that it makes belong to one goroutine at a time.
package gpu

/*
#cgo linux LDFLAGS: -ldl
#include "binding.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

// Errors that a caller can act on, to be matched with errors.Is.
var (
	ErrOutOfMemory = errors.New("out of device memory")
	ErrTooLarge    = errors.New("too large for this device")
	ErrDeviceLost  = errors.New("the GPU was lost")
	ErrLeak        = errors.New("some Vulkan objects were never destroyed")
	ErrValidation  = errors.New("the Vulkan validation layer reported")
)

var resultTexts = map[C.VkResult]string{
	C.VK_ERROR_OUT_OF_HOST_MEMORY:       "the driver is out of host memory",
	C.VK_ERROR_INITIALIZATION_FAILED:    "the driver could not initialize",
	C.VK_ERROR_MEMORY_MAP_FAILED:        "the driver could not map memory",
	C.VK_ERROR_LAYER_NOT_PRESENT:        "a layer could not be loaded",
	C.VK_ERROR_EXTENSION_NOT_PRESENT:    "the driver lacks an extension",
	C.VK_ERROR_FEATURE_NOT_PRESENT:      "the driver lacks a feature",
	C.VK_ERROR_INCOMPATIBLE_DRIVER:      "no compatible driver",
	C.VK_ERROR_TOO_MANY_OBJECTS:         "too many objects for the driver",
	C.VK_ERROR_SURFACE_LOST_KHR:         "the window's surface was lost",
	C.VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: "the window is in use",
	C.VK_ERROR_INCOMPATIBLE_DISPLAY_KHR: "the device cannot draw to this display",
}

// check turns the result of doing something into an error. Vulkan's positive codes are successes.
func check(doing string, result C.VkResult) error {
	switch {
	case result >= 0:
		return nil
	case result == C.VK_ERROR_OUT_OF_DEVICE_MEMORY:
		return fmt.Errorf("%s: %w; lower --size, --quality or --snow-budget", doing, ErrOutOfMemory)
	case result == C.VK_ERROR_DEVICE_LOST:
		return fmt.Errorf("%s: %w; run again, and lower --size or --quality if it recurs", doing, ErrDeviceLost)
	case resultTexts[result] != "":
		return fmt.Errorf("%s: %s", doing, resultTexts[result])
	}
	return fmt.Errorf("%s: the driver returned VkResult %d", doing, int(result))
}

// Bytes returns the memory of *v, which must hold no pointers.
func Bytes[T any](v *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v))
}

// SliceBytes returns the memory of the elements of s, which must hold no pointers.
func SliceBytes[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(element))
}

// View returns the contents of a read-back buffer as a slice of T, on the terms of Buffer.Bytes.
func View[T any](b *Buffer) []T {
	var element T
	bytes := b.Bytes()
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), uintptr(len(bytes))/unsafe.Sizeof(element))
}

// cStrings holds copies of Go strings in C memory until free.
type cStrings []*C.char

func (c *cStrings) add(texts ...string) *C.char {
	var last *C.char
	for _, s := range texts {
		last = C.CString(s)
		*c = append(*c, last)
	}
	return last
}

func (c *cStrings) free() {
	for _, s := range *c {
		C.free(unsafe.Pointer(s))
	}
}

func vkBool(b bool) C.VkBool32 {
	if b {
		return C.VK_TRUE
	}
	return C.VK_FALSE
}
