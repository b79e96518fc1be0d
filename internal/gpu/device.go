package gpu

// #include "binding.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// Config says which device to open, and how.
type Config struct {
	GPU      string        // an index or part of a name; "" picks the best
	Validate bool          // validation and synchronization validation; a missing layer is an error
	Surface  SurfaceSource // nil when headless
	Warn     func(string)  // may be nil
	Without  Features      // optional features to mask off
}

// SurfaceSource is a window that Vulkan can draw to.
type SurfaceSource interface {
	// InstanceExtensions names the extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance.
	CreateSurface(instance unsafe.Pointer) (uint64, error)
	// FramebufferSize is in pixels, and zero while the window is minimised.
	FramebufferSize() (width, height int)
}

var errClosed = errors.New("the GPU device is closed")

// Device is an open GPU with one queue.
type Device struct {
	*instance
	offer  offer
	broken error // once set, no frame begins

	fetchesTexels bool // shaders read their readonly buffers as texels
	barriers      int  // recorded so far, by all frames
	destroyed     int  // resources so far

	ledger    ledger
	fresh     []Resource  // yet to be zeroed
	doomed    []*resource // freed, but used by a frame in flight
	samplers  [D32 + 1]C.VkSampler
	pipelines map[pipelineKey]*Pipeline
	compilers compilers
	cache     cacheFile
	swapchain *swapchain // nil when headless

	frames              [FramesInFlight]*Frame
	recording           *Frame
	submitted, finished Ticket
	onFinished          func(Ticket, *Timings)
	pace                pace
	ranLong             bool        // the last frame with an indirect dispatch did, or none has finished
	dispatches          [8]Dispatch // a ring, which keeps them off the heap
	started             uint
	descriptors         [C.FIRN_MAX_DESCRIPTORS]C.FirnDescriptor // of the last of them

	traffic *Traffic // nil unless it is being counted

	failAllocation func(owner, name string) bool
	validates      bool
	dropBarriers   bool // the negative control of barrier derivation
}

// Open opens the device that c asks for.
func Open(c Config) (*Device, error) {
	in, err := newInstance(loaderName(), c)
	if err != nil {
		return nil, err
	}
	d := &Device{instance: in, validates: c.Validate, pipelines: map[pipelineKey]*Pipeline{}}
	if err := d.open(c); err != nil {
		err = errors.Join(err, d.release())
		d.destroy()
		return nil, err
	}
	return d, nil
}

func (d *Device) open(c Config) error {
	offers := d.offers()
	devices := infos(offers)
	chosen, err := choose(devices, c.GPU)
	if err != nil {
		return err
	}
	if unusable := passedOver(devices); chosen.Software && c.GPU == "" && len(unusable) > 0 && c.Warn != nil {
		c.Warn("rendering in software, which is slow: device " + summary(unusable) + "; a newer driver may help")
	}
	d.offer = offers[chosen.Index]
	d.offer.Features.Atomics64 = d.offer.Features.Atomics64 && !c.Without.Atomics64
	d.offer.Features.IndirectCount = d.offer.Features.IndirectCount && !c.Without.IndirectCount
	d.compilers = compilers{eager: !d.offer.Software, turns: make(chan struct{}, runtime.GOMAXPROCS(0))}
	d.pace, d.ranLong = firstPace(d.offer.Info), true
	d.fetchesTexels = d.offer.favoursTexels()
	if err := d.createDevice(c); err != nil {
		return err
	}
	for f := RGBA8; f <= D32; f++ {
		d.samplers[f] = d.vk.nearest
		if f.filtered() {
			d.samplers[f] = d.vk.linear
		}
	}
	if c.Surface != nil {
		d.swapchain = &swapchain{device: d, source: c.Surface, vsync: true}
	}
	for slot := range d.frames {
		if d.frames[slot], err = newFrame(d, slot); err != nil {
			return err
		}
	}
	return d.openCache()
}

func (d *Device) createDevice(c Config) error {
	var extensions cStrings
	defer extensions.free()
	extensions.add("VK_KHR_push_descriptor")
	if c.Surface != nil {
		extensions.add("VK_KHR_swapchain")
	}
	if d.offer.c.portability != 0 {
		extensions.add("VK_KHR_portability_subset")
	}
	return check("opening "+d.offer.Name, C.firnCreateDevice(d.vk, C.uint32_t(d.offer.Index), C.uint32_t(d.offer.c.family),
		d.offer.enabled(c.Validate), &extensions[0], C.uint32_t(len(extensions))))
}

// Info describes the device, less the features that Config.Without masked off.
func (d *Device) Info() Info { return d.offer.Info }

// Broken reports whether the device has failed for good, so that only a new one can go on.
func (d *Device) Broken() bool { return d.broken != nil && d.vk != nil }

// Finish waits for every frame, and returns the validation messages that no call has returned yet.
func (d *Device) Finish() error {
	if d.vk == nil {
		return errClosed
	}
	return cmp.Or(d.submitAbandoned(), d.Wait(d.submitted), d.report())
}

// ValidationMessages returns the latest validation messages from number first
// on, reported as errors or not, and the number that the next one will have.
func (d *Device) ValidationMessages(first int) (messages []string, next int) {
	return d.messagesSince(first)
}

// Close waits for the device, saves the pipeline cache and frees everything,
// scopes included. It returns outstanding validation messages. A second call does nothing.
func (d *Device) Close() error {
	if d.vk == nil {
		return nil
	}
	err := d.Finish()
	d.compilers.busy.Wait()
	if d.broken == nil {
		d.saveCache()
	}
	d.broken = errClosed
	err = cmp.Or(errors.Join(err, d.release()), d.report())
	d.destroy()
	return err
}

// release destroys the logical device and all that was made from it.
func (d *Device) release() error {
	if d.vk.device == nil {
		return nil
	}
	C.firnWaitIdle(d.vk)
	if d.swapchain != nil {
		d.swapchain.destroy()
	}
	for _, f := range d.frames {
		if f != nil {
			f.destroy()
		}
	}
	for _, p := range d.pipelines {
		C.firnDestroyPipeline(d.vk, &p.c)
	}
	for len(d.ledger.live) > 0 {
		d.destroyResource(d.ledger.live[0])
	}
	C.firnDestroyDevice(d.vk)
	if d.vk.objects != 0 {
		return fmt.Errorf("%w: %d of them; please report this", ErrLeak, d.vk.objects)
	}
	return nil
}

// name labels an object for validation messages and frame debuggers.
func (d *Device) name(kind C.VkObjectType, handle C.uint64_t, name string) {
	var text cStrings
	defer text.free()
	C.firnName(d.vk, kind, handle, text.add(name))
}
