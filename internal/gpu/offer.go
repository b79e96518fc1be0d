package gpu

// #include "binding.h"
import "C"

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
)

// Features are the abilities that Firn can do without.
type Features struct {
	Atomics64     bool // 64-bit integers in shaders, and atomics on them in buffers
	IndirectCount bool // draws whose number comes from a buffer
}

// Limits are the largest sizes that a device takes.
type Limits struct {
	StorageBuffer int64  // bytes in a buffer that shaders use
	UniformBuffer int    // bytes of a buffer that a uniform block reaches
	Allocation    int64  // bytes in one resource
	Allocations   int    // resources at once
	Memory        int64  // bytes in the largest device-local heap
	Image         int    // pixels along a side
	Groups        [3]int // workgroups in a dispatch, per axis
	Invocations   int    // in a workgroup
	SharedMemory  int    // bytes per workgroup
	Draws         int    // in one indirect draw
	Subgroup      int    // invocations in a subgroup
}

// Info describes a device.
type Info struct {
	Index    int
	Name     string
	Driver   string // name and version
	Kind     string // discrete, integrated, virtual, other or software
	UUID     string // in hexadecimal; the same from run to run
	Software bool
	Features Features
	Limits   Limits
	Missing  []string // what it lacks of Firn's requirements; empty if it is usable
}

// feature names one flag of Vulkan's feature structs.
type feature struct {
	name string
	in   func(*C.FirnFeatures) *C.VkBool32
}

// requiredFeatures and requiredLimits are all that Firn asks of a Vulkan 1.3
// device, beside a queue and the formats of formatTable.
var requiredFeatures = []feature{
	{"multiDrawIndirect", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v10.multiDrawIndirect }},
	{"drawIndirectFirstInstance", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v10.drawIndirectFirstInstance }},
	{"uniformBufferStandardLayout", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v12.uniformBufferStandardLayout }},
	{"maintenance4", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v13.maintenance4 }},
	{"synchronization2", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v13.synchronization2 }},
	{"dynamicRendering", func(f *C.FirnFeatures) *C.VkBool32 { return &f.v13.dynamicRendering }},
}

var requiredLimits = []struct {
	name  string
	least C.uint32_t
	in    func(*C.FirnOffer) C.uint32_t
}{
	{"maxPushDescriptors (VK_KHR_push_descriptor)", C.FIRN_MAX_DESCRIPTORS, func(o *C.FirnOffer) C.uint32_t { return o.maxPushDescriptors }},
	{"maxPerStageDescriptorStorageBuffers", maxStorageBuffers, func(o *C.FirnOffer) C.uint32_t { return o.v10.limits.maxPerStageDescriptorStorageBuffers }},
	{"maxPerStageDescriptorStorageImages", maxStorageImages, func(o *C.FirnOffer) C.uint32_t { return o.v10.limits.maxPerStageDescriptorStorageImages }},
	{"maxComputeWorkGroupInvocations", 384, func(o *C.FirnOffer) C.uint32_t { return o.v10.limits.maxComputeWorkGroupInvocations }},
	{"maxComputeWorkGroupSize[0]", 384, func(o *C.FirnOffer) C.uint32_t { return o.v10.limits.maxComputeWorkGroupSize[0] }},
	{"maxComputeSharedMemorySize", 32 << 10, func(o *C.FirnOffer) C.uint32_t { return o.v10.limits.maxComputeSharedMemorySize }},
	{"timestampValidBits", 36, func(o *C.FirnOffer) C.uint32_t { return o.timestampBits }},
}

// What a pipeline may bind at most, so that one that works here works on every usable device.
const (
	maxStorageBuffers = 24
	maxStorageImages  = 16
	maxUniformBuffers = 12 // this and the next are what Vulkan guarantees
	maxSamplers       = 16
)

// offer is one physical device.
type offer struct {
	Info
	c       C.FirnOffer
	formats [D32 + 1]C.VkFormatFeatureFlags
}

// List describes every Vulkan device, usable or not.
func List() ([]Info, error) {
	in, err := newInstance(loaderName(), Config{})
	if err != nil {
		return nil, err
	}
	defer in.destroy()
	return infos(in.offers()), nil
}

func infos(offers []offer) []Info {
	list := make([]Info, len(offers))
	for i := range offers {
		list[i] = offers[i].Info
	}
	return list
}

func (in *instance) offers() []offer {
	offers := make([]offer, in.vk.physicalCount)
	for i := range offers {
		o := &offers[i]
		C.firnQueryOffer(in.vk, C.uint32_t(i), &o.c)
		for f := RGBA8; f <= D32; f++ {
			o.formats[f] = C.firnFormatFeatures(in.vk, C.uint32_t(i), formatTable[f].vk)
		}
		o.describe(i)
		o.Missing = in.missing(o)
	}
	return offers
}

func (o *offer) describe(index int) {
	c, limits := &o.c, &o.c.v10.limits
	kind := map[C.VkPhysicalDeviceType]string{
		C.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:   "discrete",
		C.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: "integrated",
		C.VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:    "virtual",
		C.VK_PHYSICAL_DEVICE_TYPE_CPU:            "software",
	}[c.v10.deviceType]
	if kind == "" {
		kind = "other"
	}
	clamp := func(n C.uint32_t) int { return int(min(n, math.MaxInt32)) }
	allocation := int64(min(c.v11.maxMemoryAllocationSize, c.v13.maxBufferSize, math.MaxInt64))
	groups := limits.maxComputeWorkGroupCount
	o.Info = Info{
		Index:    index,
		Name:     C.GoString(&c.v10.deviceName[0]),
		Driver:   strings.TrimSpace(C.GoString(&c.v12.driverName[0]) + " " + C.GoString(&c.v12.driverInfo[0])),
		Kind:     kind,
		UUID:     hex.EncodeToString(Bytes(&c.v11.deviceUUID)),
		Software: kind == "software",
		Features: Features{
			Atomics64:     c.features.v10.shaderInt64 != 0 && c.features.v12.shaderBufferInt64Atomics != 0,
			IndirectCount: c.features.v12.drawIndirectCount != 0,
		},
		Limits: Limits{
			StorageBuffer: min(int64(limits.maxStorageBufferRange), allocation),
			UniformBuffer: clamp(limits.maxUniformBufferRange),
			Allocation:    allocation,
			Allocations:   clamp(limits.maxMemoryAllocationCount),
			Memory:        int64(c.localBytes),
			Image:         clamp(min(limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight)),
			Groups:        [3]int{clamp(groups[0]), clamp(groups[1]), clamp(groups[2])},
			Invocations:   clamp(limits.maxComputeWorkGroupInvocations),
			SharedMemory:  clamp(limits.maxComputeSharedMemorySize),
			Draws:         clamp(limits.maxDrawIndirectCount),
			Subgroup:      clamp(c.v11.subgroupSize),
		},
	}
}

// favoursTexels reports whether shaders are quicker to read texels than storage buffers.
func (o *offer) favoursTexels() bool {
	return o.c.v12.driverID == C.VK_DRIVER_ID_MESA_LLVMPIPE && strings.Contains(o.Driver, "Mesa 22.") &&
		texelBytes*int64(o.c.v10.limits.maxTexelBufferElements) >= o.Limits.StorageBuffer
}

func (in *instance) missing(o *offer) []string {
	major, minor := o.c.v10.apiVersion>>22&0x7f, o.c.v10.apiVersion>>12&0x3ff
	switch {
	case major == 1 && minor < 3:
		return []string{fmt.Sprintf("Vulkan 1.3 (it has %d.%d)", major, minor)}
	case in.vk.surface != 0 && (o.c.family < 0 || o.c.swapchain == 0):
		return []string{"a way to draw to this display"}
	case o.c.family < 0:
		return []string{"a queue for both graphics and compute"}
	}
	var missing []string
	for _, f := range requiredFeatures {
		if *f.in(&o.c.features) == 0 {
			missing = append(missing, f.name)
		}
	}
	for _, l := range requiredLimits {
		if has := l.in(&o.c); has < l.least {
			missing = append(missing, fmt.Sprintf("%s of %d (it has %d)", l.name, l.least, has))
		}
	}
	for f := RGBA8; f <= D32; f++ {
		if lacks := f.needs() &^ o.formats[f]; lacks == linearFilter {
			missing = append(missing, "linear filtering of "+f.String()+" images")
		} else if lacks != 0 {
			missing = append(missing, f.String()+" images")
		}
	}
	return missing
}

// enabled returns the features to turn on. All others stay off, so that
// validation objects to a shader that leans on one.
func (o *offer) enabled(validate bool) *C.FirnFeatures {
	on := new(C.FirnFeatures)
	for _, f := range requiredFeatures {
		*f.in(on) = C.VK_TRUE
	}
	on.v10.shaderInt64 = vkBool(o.Features.Atomics64)
	on.v12.shaderBufferInt64Atomics = vkBool(o.Features.Atomics64)
	on.v12.drawIndirectCount = vkBool(o.Features.IndirectCount)
	// Every Vulkan 1.3 device has these. GLSL's discard compiles to one of the first two.
	on.v13.shaderTerminateInvocation = o.c.features.v13.shaderTerminateInvocation
	on.v13.shaderDemoteToHelperInvocation = o.c.features.v13.shaderDemoteToHelperInvocation
	if validate && !assisted {
		// Bounds checks cost time, but let a faulty shader live to be reported. They make
		// an access out of bounds legal, so the layer would not look for one.
		on.v10.robustBufferAccess = o.c.features.v10.robustBufferAccess
	}
	return on
}
