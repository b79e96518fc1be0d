//go:build !nowindow

package window

/*
#include <stdint.h>

// The binding's own wrapper returns the address of a local variable in place of
// the handle, so this calls the GLFW that the binding links in.
int glfwCreateWindowSurface(void *instance, void *window, const void *allocator, uint64_t *surface);
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// InstanceExtensions names the Vulkan extensions that CreateSurface needs.
func (w *Window) InstanceExtensions() []string {
	if !glfw.VulkanSupported() {
		return nil
	}
	return w.glfw.GetRequiredInstanceExtensions()
}

// CreateSurface makes the window's VkSurfaceKHR for a VkInstance.
func (w *Window) CreateSurface(instance unsafe.Pointer) (uint64, error) {
	if len(w.InstanceExtensions()) == 0 {
		return 0, errors.New("no Vulkan driver here can draw to a window; `firn capture` renders without one")
	}
	var surface C.uint64_t
	if result := C.glfwCreateWindowSurface(instance, w.glfw.Handle(), nil, &surface); result != 0 {
		return 0, fmt.Errorf("the driver returned VkResult %d", int(result))
	}
	return uint64(surface), nil
}
