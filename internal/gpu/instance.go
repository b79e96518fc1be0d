package gpu

// #include "binding.h"
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"
)

const (
	validationLayer = "VK_LAYER_KHRONOS_validation"
	driverRemedy    = "install your GPU's Vulkan driver, or Mesa's software one (Debian and Ubuntu: apt install mesa-vulkan-drivers)"
)

var errNoValidation = errors.New("the Vulkan validation layer is not installed; " +
	"install it (Debian and Ubuntu: apt install vulkan-validationlayers) or leave out --validate")

func loaderName() string {
	switch runtime.GOOS {
	case "windows":
		return "vulkan-1.dll"
	case "darwin":
		return "libvulkan.1.dylib"
	}
	return "libvulkan.so.1"
}

// instance is a Vulkan instance with its validation messages.
type instance struct {
	vk       *C.FirnVulkan
	reported int // messages that have been returned as errors
}

// drivers keeps the drivers loaded in a process that opens device after device. The loader
// unloads them with the last instance, and NVIDIA's stops working after some 30 such rounds.
var drivers struct {
	sync.Mutex
	opened int
	keeper *instance // never destroyed
}

func keepDrivers(loader string) {
	const harmless = 3 // so that a command which opens one or two pays nothing
	drivers.Lock()
	defer drivers.Unlock()
	if drivers.opened++; drivers.opened <= harmless || drivers.keeper != nil {
		return
	}
	drivers.keeper = &instance{vk: (*C.FirnVulkan)(C.calloc(1, C.sizeof_FirnVulkan))}
	if drivers.keeper.create(loader, Config{}) != nil { // the caller's own instance will say why
		drivers.keeper.destroy()
		drivers.keeper = nil
	}
}

func newInstance(loader string, c Config) (*instance, error) {
	keepDrivers(loader)
	in := &instance{vk: (*C.FirnVulkan)(C.calloc(1, C.sizeof_FirnVulkan))}
	in.vk.fault = takeFault().c()
	err := in.create(loader, c)
	if err == nil && c.Surface != nil {
		err = in.createSurface(c.Surface)
	}
	if err != nil {
		in.destroy()
		return nil, err
	}
	return in, nil
}

func (in *instance) create(loader string, c Config) error {
	var names, extensions cStrings
	defer names.free()
	defer extensions.free()
	if C.firnLoad(in.vk, names.add(loader)) == 0 {
		return fmt.Errorf("cannot open the Vulkan loader %s; install it (Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)", loader)
	}
	prepareEnvironment(c.Validate)

	var layer *C.char
	if c.Validate {
		if layer = names.add(validationLayer); C.firnHasLayer(in.vk, layer) == 0 {
			return errNoValidation
		}
		extensions.add("VK_EXT_validation_features")
	}
	const debugUtils, portability = "VK_EXT_debug_utils", "VK_KHR_portability_enumeration"
	if c.Validate || C.firnHasExtension(in.vk, names.add(debugUtils)) != 0 {
		extensions.add(debugUtils)
		in.vk.labels = C.VK_TRUE
	}
	var flags C.VkInstanceCreateFlags
	if C.firnHasExtension(in.vk, names.add(portability)) != 0 {
		extensions.add(portability)
		flags = C.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR
	}
	if c.Surface != nil {
		extensions.add(c.Surface.InstanceExtensions()...)
	}

	switch result := C.firnCreateInstance(in.vk, flags, layer, unsafe.SliceData(extensions), C.uint32_t(len(extensions))); {
	case result == C.VK_ERROR_LAYER_NOT_PRESENT && c.Validate:
		return errNoValidation
	case result == C.VK_ERROR_INCOMPATIBLE_DRIVER, result == C.VK_ERROR_INITIALIZATION_FAILED, result >= 0 && in.vk.physicalCount == 0:
		return errors.New("no Vulkan device was found; " + driverRemedy)
	default:
		return check("starting Vulkan", result)
	}
}

// prepareEnvironment sets the variables that layers read, unless the user has.
func prepareEnvironment(validate bool) {
	setDefault := func(name string) {
		if _, set := os.LookupEnv(name); !set {
			_ = os.Setenv(name, "1") // fails only for a malformed name
		}
	}
	if validate {
		// Without it, newer layers ignore what shaders access.
		setDefault("VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC")
	}
	if os.Getenv("XDG_RUNTIME_DIR") == "" && os.Getenv("MESA_VK_DEVICE_SELECT") == "" {
		// Mesa's device-ordering layer looks for Wayland, and prints an error outside a desktop.
		setDefault("NODEVICE_SELECT")
	}
}

func (in *instance) createSurface(source SurfaceSource) error {
	surface, err := source.CreateSurface(unsafe.Pointer(in.vk.instance))
	if err != nil {
		return fmt.Errorf("making the window's Vulkan surface: %w", err)
	}
	in.vk.surface = C.VkSurfaceKHR(surface)
	return nil
}

func (in *instance) destroy() {
	C.firnDestroyInstance(in.vk)
	C.free(unsafe.Pointer(in.vk))
	in.vk = nil
}

// messagesSince returns the kept validation messages from number first on, and how many there were in all.
func (in *instance) messagesSince(first int) (messages []string, total int) {
	total = int(in.vk.messageCount)
	for n := max(first, total-C.FIRN_MAX_MESSAGES); n < total; n++ {
		messages = append(messages, C.GoString(&in.vk.messages[n%C.FIRN_MAX_MESSAGES][0]))
	}
	return messages, total
}

// report returns the validation messages that came since the last call, as one error.
func (in *instance) report() error {
	messages, total := in.messagesSince(in.reported)
	count := total - in.reported
	in.reported = total
	switch count {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("%w: %s", ErrValidation, messages[0])
	}
	return fmt.Errorf("%w %d faults, among them: %s", ErrValidation, count, messages[0])
}
