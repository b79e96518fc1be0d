package gpu

// #include "binding.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// swapchain follows a window through resizes, minimising and the loss of its surface.
type swapchain struct {
	device *Device
	source SurfaceSource
	c      *C.FirnSwapchain // nil while there is none
	window image.Point      // the window's size when c was made
	vsync  bool
	stale  bool // c must be replaced
	lost   bool // and the surface too
}

// SetVSync says whether presentation waits for the display, as it does at first.
func (d *Device) SetVSync(on bool) {
	if s := d.swapchain; s != nil && s.vsync != on {
		s.vsync, s.stale = on, true
	}
}

// Present shows img, as it is at the end of the frame, stretched over the
// window. It must be RGBA8 and hold sRGB codes. A window that cannot take a picture just now gets none.
func (f *Frame) Present(img *Image) {
	switch {
	case f.device.swapchain == nil:
		f.failf("a headless device cannot present")
	case img == nil || img.format != RGBA8:
		f.failf("only an RGBA8 image can be presented")
	case f.err == nil:
		f.present = img
	}
}

// show blits and presents the picture of a submitted frame, and sees that its fence is signalled.
func (s *swapchain) show(f *Frame) error {
	d := s.device
	acquired, err := s.acquire(f)
	if !acquired {
		return cmp.Or(d.must("submitting a frame", C.firnSubmit(f.c, nil, 0, C.VK_TRUE)), err)
	}
	r := &f.present.r
	if err := d.must("submitting a frame", C.firnSubmitBlit(f.c, s.c, r.c.image, C.int32_t(r.Width), C.int32_t(r.Height))); err != nil {
		return err
	}
	return s.heed("presenting", C.firnPresent(d.vk, s.c))
}

// acquire reports whether it got an image to draw to.
func (s *swapchain) acquire(f *Frame) (bool, error) {
	window := image.Pt(s.source.FramebufferSize())
	if window.X <= 0 || window.Y <= 0 {
		return false, nil
	}
	// A swapchain that proves out of date is replaced at once, but only once: the window may still be moving.
	for range 2 {
		if s.c == nil || s.stale || window != s.window {
			if err := s.replace(window); err != nil || s.c == nil {
				return false, err
			}
		}
		result := C.firnAcquire(f.c, s.c)
		err := s.heed("acquiring a window image", result)
		if acquired := result == C.VK_SUCCESS || result == C.VK_SUBOPTIMAL_KHR; acquired || err != nil || !s.stale {
			return acquired, err
		}
	}
	return false, nil
}

// heed notes the results that ask for a new swapchain or surface, and returns the other failures.
func (s *swapchain) heed(doing string, result C.VkResult) error {
	switch result {
	case C.VK_SUBOPTIMAL_KHR, C.VK_ERROR_OUT_OF_DATE_KHR:
		s.stale = true
	case C.VK_ERROR_SURFACE_LOST_KHR:
		s.stale, s.lost = true, true
	case C.VK_ERROR_DEVICE_LOST:
		return s.device.must(doing, result)
	default:
		return check(doing, result)
	}
	return nil
}

// replace makes a new swapchain. It leaves none if the surface cannot have one just now.
func (s *swapchain) replace(window image.Point) error {
	d := s.device
	if err := d.must("waiting for the GPU", C.firnWaitIdle(d.vk)); err != nil {
		return err
	}
	s.destroy()
	if s.lost {
		C.firnDestroySurface(d.vk)
		if err := d.createSurface(s.source); err != nil {
			return err
		}
	}
	s.window, s.stale, s.lost = window, false, false
	var offer C.FirnSurfaceOffer
	switch result := C.firnQuerySurface(d.vk, &offer); {
	case result == C.VK_ERROR_UNKNOWN, result == C.VK_ERROR_INITIALIZATION_FAILED, result == C.VK_ERROR_INCOMPATIBLE_DISPLAY_KHR:
		return fmt.Errorf("%s cannot draw to this display (NVIDIA's driver needs /dev/nvidia-modeset for that, which containers often lack); "+
			"choose another device with --gpu, or use `firn capture`", d.offer.Name)
	case result < 0:
		return s.heed("asking about the window", result)
	}
	return s.create(&offer)
}

func (s *swapchain) create(offer *C.FirnSurfaceOffer) error {
	can := &offer.capabilities
	extent := can.currentExtent
	if extent.width == math.MaxUint32 { // the surface takes the swapchain's size
		extent.width = min(max(C.uint32_t(s.window.X), can.minImageExtent.width), can.maxImageExtent.width)
		extent.height = min(max(C.uint32_t(s.window.Y), can.minImageExtent.height), can.maxImageExtent.height)
	}
	if extent.width == 0 || extent.height == 0 {
		return nil
	}
	format, ok := plainFormat(offer.formats[:offer.formatCount])
	if !ok || can.supportedUsageFlags&C.VK_IMAGE_USAGE_TRANSFER_DST_BIT == 0 {
		return errors.New("this display takes no 8-bit sRGB pictures from the GPU; use a 24-bit display, or `firn capture`")
	}
	images := can.minImageCount + 1
	if can.maxImageCount != 0 {
		images = min(images, can.maxImageCount)
	}
	alpha := can.supportedCompositeAlpha & -can.supportedCompositeAlpha // the lowest bit, which is opaque where that is offered
	s.c = &C.FirnSwapchain{extent: extent}
	result := C.firnCreateSwapchain(s.device.vk, s.c, images, format, s.mode(offer.modes[:offer.modeCount]),
		can.currentTransform, C.VkCompositeAlphaFlagBitsKHR(alpha))
	if result < 0 {
		s.destroy()
	}
	return s.heed("making the swapchain", result)
}

// plainFormat picks a format to which a blit copies sRGB codes unchanged. An _SRGB one would encode them again.
func plainFormat(formats []C.VkSurfaceFormatKHR) (C.VkSurfaceFormatKHR, bool) {
	for _, f := range formats {
		if f.colorSpace == C.VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && (f.format == C.VK_FORMAT_B8G8R8A8_UNORM || f.format == C.VK_FORMAT_R8G8B8A8_UNORM) {
			return f, true
		}
	}
	return C.VkSurfaceFormatKHR{}, false
}

func (s *swapchain) mode(offered []C.VkPresentModeKHR) C.VkPresentModeKHR {
	for _, m := range []C.VkPresentModeKHR{C.VK_PRESENT_MODE_MAILBOX_KHR, C.VK_PRESENT_MODE_IMMEDIATE_KHR} {
		if !s.vsync && slices.Contains(offered, m) {
			return m
		}
	}
	return C.VK_PRESENT_MODE_FIFO_KHR
}

// destroy needs an idle device.
func (s *swapchain) destroy() {
	if s.c != nil {
		C.firnDestroySwapchain(s.device.vk, s.c)
		s.c = nil
	}
}
