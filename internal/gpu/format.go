package gpu

// #include "binding.h"
import "C"

// Format is the type of an image's pixels. The zero Format stands for none.
type Format int

// The formats of images. All but D32 can be storage images and colour targets.
const (
	RGBA8 Format = iota + 1
	RGBA16F
	RGBA32F
	R32F
	R32UI
	D32
)

var formatTable = [D32 + 1]struct {
	name  string
	vk    C.VkFormat
	bytes int
	spirv uint32 // its number among SPIR-V's image formats
}{
	0:       {name: "no format"},
	RGBA8:   {"RGBA8", C.VK_FORMAT_R8G8B8A8_UNORM, 4, 4},
	RGBA16F: {"RGBA16F", C.VK_FORMAT_R16G16B16A16_SFLOAT, 8, 2},
	RGBA32F: {"RGBA32F", C.VK_FORMAT_R32G32B32A32_SFLOAT, 16, 1},
	R32F:    {"R32F", C.VK_FORMAT_R32_SFLOAT, 4, 3},
	R32UI:   {"R32UI", C.VK_FORMAT_R32_UINT, 4, 33},
	D32:     {"D32", C.VK_FORMAT_D32_SFLOAT, 4, 0},
}

func (f Format) valid() bool { return f >= RGBA8 && f <= D32 }

// String returns the name of the constant.
func (f Format) String() string {
	if !f.valid() {
		f = 0
	}
	return formatTable[f].name
}

const linearFilter = C.VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT

// filtered reports whether samplers interpolate the format. Vulkan leaves that optional for RGBA32F, but the sky's tables need it.
func (f Format) filtered() bool { return f == RGBA8 || f == RGBA16F || f == RGBA32F }

// needs is what a device must be able to do with the format to allow its usage.
func (f Format) needs() C.VkFormatFeatureFlags {
	var always C.VkFormatFeatureFlags = C.VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | C.VK_FORMAT_FEATURE_TRANSFER_SRC_BIT | C.VK_FORMAT_FEATURE_TRANSFER_DST_BIT
	if f.filtered() {
		always |= linearFilter
	}
	if f == D32 {
		return always | C.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
	}
	return always | C.VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT | C.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT
}

func (f Format) usage() C.VkImageUsageFlags {
	const always = C.VK_IMAGE_USAGE_SAMPLED_BIT | C.VK_IMAGE_USAGE_TRANSFER_SRC_BIT | C.VK_IMAGE_USAGE_TRANSFER_DST_BIT
	if f == D32 {
		return always | C.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
	}
	return always | C.VK_IMAGE_USAGE_STORAGE_BIT | C.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
}

func (f Format) aspect() C.VkImageAspectFlags {
	if f == D32 {
		return C.VK_IMAGE_ASPECT_DEPTH_BIT
	}
	return C.VK_IMAGE_ASPECT_COLOR_BIT
}
