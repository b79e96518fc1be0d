// The C half of the binding. It fills in Vulkan's nested structs from flat
// arguments and calls through pointers loaded at run time. Decisions are Go's.
#ifndef FIRN_BINDING_H
#define FIRN_BINDING_H

#define VK_NO_PROTOTYPES
// Handles as integers: drivers and layers hand out values that are not
// addresses, which Go's collector must never see as pointers.
#define VK_USE_64_BIT_PTR_DEFINES 0
#include <stdlib.h>
#include <vulkan/vulkan_core.h>

#define FIRN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define FIRN_TRY(call) do { VkResult result_ = (call); if (result_ < 0) return result_; } while (0)

enum {
	FIRN_MAX_DEVICES = 64,
	FIRN_MAX_DESCRIPTORS = 32,
	FIRN_MAX_CONSTANTS = 32,
	FIRN_MAX_TIMESTAMPS = 1024,
	FIRN_MAX_SUBMITTED = 5, // command buffers at once
	FIRN_MAX_SWAP_IMAGES = 16,
	FIRN_MAX_MESSAGES = 32,
	FIRN_MESSAGE_BYTES = 2048,
};

#define FIRN_GLOBAL_FUNCTIONS(X) \
	X(CreateInstance) X(EnumerateInstanceExtensionProperties) X(EnumerateInstanceLayerProperties)

#define FIRN_INSTANCE_FUNCTIONS(X) \
	X(DestroyInstance) X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
	X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) \
	X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
	X(GetPhysicalDeviceFormatProperties) X(CreateDevice) X(GetDeviceProcAddr) \
	X(CreateDebugUtilsMessengerEXT) X(DestroyDebugUtilsMessengerEXT) X(SetDebugUtilsObjectNameEXT) \
	X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) \
	X(DestroySurfaceKHR) X(GetPhysicalDeviceSurfaceSupportKHR) X(GetPhysicalDeviceSurfaceCapabilitiesKHR) \
	X(GetPhysicalDeviceSurfaceFormatsKHR) X(GetPhysicalDeviceSurfacePresentModesKHR)

#define FIRN_DEVICE_FUNCTIONS(X) \
	X(DestroyDevice) X(DeviceWaitIdle) X(GetDeviceQueue) X(QueueSubmit2) \
	X(AllocateMemory) X(FreeMemory) X(MapMemory) \
	X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
	X(CreateBufferView) X(DestroyBufferView) \
	X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
	X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
	X(CreateShaderModule) X(DestroyShaderModule) X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
	X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateComputePipelines) X(CreateGraphicsPipelines) \
	X(DestroyPipeline) X(CreatePipelineCache) X(DestroyPipelineCache) X(GetPipelineCacheData) \
	X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers) \
	X(BeginCommandBuffer) X(EndCommandBuffer) X(CreateFence) X(DestroyFence) X(ResetFences) X(WaitForFences) \
	X(CreateSemaphore) X(DestroySemaphore) X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) \
	X(CmdResetQueryPool) X(CmdWriteTimestamp2) X(CmdPipelineBarrier2) X(CmdBindPipeline) \
	X(CreateDescriptorUpdateTemplate) X(DestroyDescriptorUpdateTemplate) X(CmdUpdateBuffer) \
	X(CmdPushDescriptorSetWithTemplateKHR) X(CmdPushConstants) X(CmdDispatch) X(CmdDispatchBase) X(CmdDispatchIndirect) \
	X(CmdBeginRendering) X(CmdEndRendering) X(CmdSetViewport) X(CmdSetScissor) X(CmdBindIndexBuffer) \
	X(CmdDrawIndexedIndirect) X(CmdDrawIndexedIndirectCount) X(CmdCopyBuffer) X(CmdCopyImageToBuffer) \
	X(CmdFillBuffer) X(CmdClearColorImage) X(CmdClearDepthStencilImage) X(CmdBlitImage) \
	X(CreateSwapchainKHR) X(DestroySwapchainKHR) X(GetSwapchainImagesKHR) X(AcquireNextImageKHR) X(QueuePresentKHR)

// The kinds of call that a test can make fail.
typedef enum { FIRN_MAKING = 1, FIRN_RUNNING, FIRN_SHOWING, FIRN_ASKING } FirnCalls;

typedef struct {
	FirnCalls calls; // 0 for none, and once it has struck
	uint32_t after;  // so many of them succeed first
	VkResult result;
} FirnFault;

// FirnVulkan is one instance, at most one device of it, and their functions.
typedef struct {
	PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
#define FIRN_DECLARE(name) PFN_vk##name name;
	FIRN_GLOBAL_FUNCTIONS(FIRN_DECLARE)
	FIRN_INSTANCE_FUNCTIONS(FIRN_DECLARE)
	FIRN_DEVICE_FUNCTIONS(FIRN_DECLARE)
#undef FIRN_DECLARE
	VkInstance instance;
	VkBool32 labels; // VK_EXT_debug_utils is on
	VkDebugUtilsMessengerEXT messenger;
	VkSurfaceKHR surface;
	uint32_t physicalCount;
	VkPhysicalDevice physicals[FIRN_MAX_DEVICES];

	VkPhysicalDevice physical;
	VkPhysicalDeviceMemoryProperties memory;
	VkDevice device;
	uint32_t family;
	VkQueue queue;
	VkPipelineCache cache;
	VkSampler linear, nearest;

	FirnFault fault;
	int32_t objects; // of the device, made and not yet destroyed

	uint32_t messageCount; // all that came; message n is kept at n modulo the capacity
	char messages[FIRN_MAX_MESSAGES][FIRN_MESSAGE_BYTES];
} FirnVulkan;

static inline VkBool32 firnStrikes(FirnVulkan *vk, FirnCalls calls) {
	if (vk->fault.calls != calls || vk->fault.after-- > 0) return VK_FALSE;
	vk->fault.calls = 0;
	return VK_TRUE;
}

// What a failed call leaves in its output is undefined.
static inline VkResult firnCount(FirnVulkan *vk, uint64_t *handle, VkResult result) {
	if (result < 0) *handle = VK_NULL_HANDLE;
	else __atomic_fetch_add(&vk->objects, 1, __ATOMIC_RELAXED);
	return result;
}

#define FIRN_CALL(vk, calls, name, ...) (firnStrikes(vk, calls) ? vk->fault.result : vk->name(__VA_ARGS__))
#define FIRN_MAKE(vk, name, handle, ...) firnCount(vk, handle, FIRN_CALL(vk, FIRN_MAKING, name, vk->device, __VA_ARGS__, NULL, handle))
#define FIRN_DESTROY(vk, name, handle) \
	do { if (handle) vk->name(vk->device, handle, NULL), __atomic_fetch_sub(&vk->objects, 1, __ATOMIC_RELAXED); } while (0)

// FirnFeatures holds the feature structs that we look at, unchained.
typedef struct {
	VkPhysicalDeviceFeatures v10;
	VkPhysicalDeviceVulkan12Features v12;
	VkPhysicalDeviceVulkan13Features v13;
} FirnFeatures;

// FirnOffer is what a physical device offers. Below Vulkan 1.3 only v10 is filled in.
typedef struct {
	VkPhysicalDeviceProperties v10;
	VkPhysicalDeviceVulkan11Properties v11;
	VkPhysicalDeviceVulkan12Properties v12;
	VkPhysicalDeviceVulkan13Properties v13;
	FirnFeatures features;
	VkDeviceSize localBytes;     // the largest device-local heap
	uint32_t maxPushDescriptors; // 0 without the extension
	VkBool32 swapchain, portability;
	int32_t family; // draws, computes, and presents if there is a surface; -1 for none
	uint32_t timestampBits;
} FirnOffer;

// instance.c
VkBool32 firnLoad(FirnVulkan *vk, const char *library);
VkBool32 firnHasLayer(FirnVulkan *vk, const char *name);
VkBool32 firnHasExtension(FirnVulkan *vk, const char *name);
VkResult firnCreateInstance(FirnVulkan *vk, VkInstanceCreateFlags flags, const char *layer, char **extensions, uint32_t count);
void firnDestroyInstance(FirnVulkan *vk);

// device.c
void firnQueryOffer(FirnVulkan *vk, uint32_t index, FirnOffer *offer);
VkFormatFeatureFlags firnFormatFeatures(FirnVulkan *vk, uint32_t index, VkFormat format);
VkResult firnCreateDevice(FirnVulkan *vk, uint32_t index, uint32_t family, const FirnFeatures *features, char **extensions, uint32_t count);
VkResult firnWaitIdle(FirnVulkan *vk);
void firnDestroyDevice(FirnVulkan *vk);
void firnName(FirnVulkan *vk, VkObjectType type, uint64_t handle, const char *name);

// resource.c
typedef struct {
	VkBuffer buffer;
	VkBufferView texels;
	VkImage image;
	VkImageView view;
	VkImageAspectFlags aspect;
	VkDeviceMemory memory;
	VkMemoryRequirements needs;
} FirnResource;

VkResult firnCreateBuffer(FirnVulkan *vk, VkDeviceSize size, VkBufferUsageFlags usage, FirnResource *r);
VkResult firnCreateImage(FirnVulkan *vk, uint32_t width, uint32_t height, VkFormat format, VkImageUsageFlags usage, FirnResource *r);
VkResult firnAllocate(FirnVulkan *vk, uint32_t memoryType, FirnResource *r);
VkResult firnCreateView(FirnVulkan *vk, VkFormat format, FirnResource *r);
VkResult firnCreateTexelView(FirnVulkan *vk, FirnResource *r);
VkResult firnMap(FirnVulkan *vk, const FirnResource *r, void **data);
void firnDestroyResource(FirnVulkan *vk, FirnResource *r);

// pipeline.c

// FirnDescriptor is a VkDescriptorBufferInfo, a VkDescriptorImageInfo or a VkBufferView.
typedef struct { uint64_t words[3]; } FirnDescriptor;

typedef struct {
	uint32_t binding;
	VkDescriptorType kind;
	VkShaderStageFlags stages;
} FirnBinding;

typedef struct {
	VkPipelineBindPoint point;
	VkPipelineCreateFlags flags;
	VkShaderStageFlags pushStages;
	uint32_t pushBytes;
	uint32_t bindingCount;
	FirnBinding bindings[FIRN_MAX_DESCRIPTORS];
	VkDescriptorSetLayout set;
	VkPipelineLayout layout;
	VkDescriptorUpdateTemplate writer; // takes a FirnDescriptor for each binding
	VkPipeline pipeline;
} FirnPipeline;

VkResult firnCreateCompute(FirnVulkan *vk, FirnPipeline *p, const uint32_t *code, size_t words, const uint32_t *constants, uint32_t count);
VkResult firnCreateGraphics(FirnVulkan *vk, FirnPipeline *p, const uint32_t *vertex, size_t vertexWords,
	const uint32_t *fragment, size_t fragmentWords, VkFormat color, VkCullModeFlags cull);
void firnDestroyPipeline(FirnVulkan *vk, FirnPipeline *p);
VkResult firnCreateCache(FirnVulkan *vk, const uint8_t *data, size_t size);
VkResult firnCacheData(FirnVulkan *vk, uint8_t *data, size_t *size);

// frame.c

// FirnFrame is one frame in flight.
typedef struct {
	FirnVulkan *vk;
	VkCommandPool pool, keptPool; // of command buffers that are submitted once, and many times
	VkCommandBuffer blit;
	VkFence finished;
	VkSemaphore acquired;
	VkQueryPool queries;
	uint64_t ticks[FIRN_MAX_TIMESTAMPS];
} FirnFrame;

VkResult firnCreateFrame(FirnVulkan *vk, FirnFrame *f);
void firnDestroyFrame(FirnFrame *f);
VkResult firnAllocateCommands(FirnFrame *f, VkCommandPool pool, VkCommandBuffer *commands);
VkResult firnReset(FirnFrame *f);
VkResult firnSubmit(FirnFrame *f, const VkCommandBuffer *commands, uint32_t count, VkBool32 last);
VkResult firnWait(FirnFrame *f, uint32_t timestamps);

// swapchain.c
typedef struct {
	VkSurfaceCapabilitiesKHR capabilities;
	uint32_t formatCount, modeCount;
	VkSurfaceFormatKHR formats[128];
	VkPresentModeKHR modes[16];
} FirnSurfaceOffer;

typedef struct {
	VkSwapchainKHR handle;
	VkExtent2D extent;
	uint32_t count, current;
	VkImage images[FIRN_MAX_SWAP_IMAGES];
	VkSemaphore drawn[FIRN_MAX_SWAP_IMAGES]; // one per image: no fence tells when a presentation has consumed its semaphore
} FirnSwapchain;

VkResult firnQuerySurface(FirnVulkan *vk, FirnSurfaceOffer *offer);
void firnDestroySurface(FirnVulkan *vk);
VkResult firnCreateSwapchain(FirnVulkan *vk, FirnSwapchain *s, uint32_t images, VkSurfaceFormatKHR format, VkPresentModeKHR mode,
	VkSurfaceTransformFlagBitsKHR transform, VkCompositeAlphaFlagBitsKHR alpha);
void firnDestroySwapchain(FirnVulkan *vk, FirnSwapchain *s);
VkResult firnAcquire(FirnFrame *f, FirnSwapchain *s);
VkResult firnSubmitBlit(FirnFrame *f, const FirnSwapchain *s, VkImage src, int32_t width, int32_t height);
VkResult firnPresent(FirnVulkan *vk, const FirnSwapchain *s);

#endif
