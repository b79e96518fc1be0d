// Asks physical devices what they offer, and makes the logical device.
#include <string.h>

#include "binding.h"

// Reports whether the device has push descriptors.
static VkBool32 queryExtensions(FirnVulkan *vk, VkPhysicalDevice physical, FirnOffer *offer) {
	uint32_t count = 0;
	if (vk->EnumerateDeviceExtensionProperties(physical, NULL, &count, NULL) < 0) return VK_FALSE;
	VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
	VkBool32 push = VK_FALSE;
	if (extensions && vk->EnumerateDeviceExtensionProperties(physical, NULL, &count, extensions) >= 0) {
		for (uint32_t i = 0; i < count; i++) {
			const char *name = extensions[i].extensionName;
			push |= strcmp(name, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) == 0;
			offer->swapchain |= strcmp(name, VK_KHR_SWAPCHAIN_EXTENSION_NAME) == 0;
			offer->portability |= strcmp(name, "VK_KHR_portability_subset") == 0;
		}
	}
	free(extensions);
	return push;
}

static void queryFamily(FirnVulkan *vk, VkPhysicalDevice physical, FirnOffer *offer) {
	const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
	VkQueueFamilyProperties families[32];
	uint32_t count = FIRN_COUNT(families);
	vk->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
	for (uint32_t i = 0; i < count; i++) {
		if ((families[i].queueFlags & wanted) != wanted) continue;
		VkBool32 presents = VK_TRUE;
		if (vk->surface && vk->GetPhysicalDeviceSurfaceSupportKHR(physical, i, vk->surface, &presents) < 0) continue;
		if (!presents) continue;
		offer->family = (int32_t)i;
		offer->timestampBits = families[i].timestampValidBits;
		return;
	}
}

static VkDeviceSize largestLocalHeap(FirnVulkan *vk, VkPhysicalDevice physical) {
	VkPhysicalDeviceMemoryProperties memory;
	vk->GetPhysicalDeviceMemoryProperties(physical, &memory);
	VkDeviceSize largest = 0;
	for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
		VkMemoryHeap heap = memory.memoryHeaps[i];
		if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heap.size > largest) largest = heap.size;
	}
	return largest;
}

static VkPhysicalDeviceFeatures2 chain(FirnFeatures *f) {
	f->v13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;
	f->v12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
	f->v12.pNext = &f->v13;
	return (VkPhysicalDeviceFeatures2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &f->v12, f->v10};
}

void firnQueryOffer(FirnVulkan *vk, uint32_t index, FirnOffer *out) {
	VkPhysicalDevice physical = vk->physicals[index];
	FirnOffer offer = {.family = -1, .localBytes = largestLocalHeap(vk, physical)};
	vk->GetPhysicalDeviceProperties(physical, &offer.v10);
	if (offer.v10.apiVersion >= VK_API_VERSION_1_3) {
		VkPhysicalDevicePushDescriptorPropertiesKHR push = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PUSH_DESCRIPTOR_PROPERTIES_KHR};
		offer.v13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES;
		offer.v13.pNext = queryExtensions(vk, physical, &offer) ? &push : NULL;
		offer.v12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
		offer.v12.pNext = &offer.v13;
		offer.v11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES;
		offer.v11.pNext = &offer.v12;
		VkPhysicalDeviceProperties2 properties = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &offer.v11};
		vk->GetPhysicalDeviceProperties2(physical, &properties);
		offer.maxPushDescriptors = push.maxPushDescriptors;

		VkPhysicalDeviceFeatures2 features = chain(&offer.features);
		vk->GetPhysicalDeviceFeatures2(physical, &features);
		offer.features.v10 = features.features;
		queryFamily(vk, physical, &offer);
		// out is Go's memory, which must not point into this stack.
		offer.v11.pNext = offer.v12.pNext = offer.v13.pNext = offer.features.v12.pNext = NULL;
	}
	*out = offer;
}

VkFormatFeatureFlags firnFormatFeatures(FirnVulkan *vk, uint32_t index, VkFormat format) {
	VkFormatProperties properties;
	vk->GetPhysicalDeviceFormatProperties(vk->physicals[index], format, &properties);
	return properties.optimalTilingFeatures;
}

static VkResult createSampler(FirnVulkan *vk, VkFilter filter, VkSampler *sampler) {
	VkSamplerCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
		.magFilter = filter,
		.minFilter = filter,
		.mipmapMode = VK_SAMPLER_MIPMAP_MODE_NEAREST,
		.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
		.addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
		.addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
	};
	return FIRN_MAKE(vk, CreateSampler, sampler, &info);
}

VkResult firnCreateDevice(FirnVulkan *vk, uint32_t index, uint32_t family, const FirnFeatures *wanted, char **extensions, uint32_t count) {
	vk->physical = vk->physicals[index];
	vk->family = family;
	vk->GetPhysicalDeviceMemoryProperties(vk->physical, &vk->memory);

	FirnFeatures copy = *wanted;
	VkPhysicalDeviceFeatures2 features = chain(&copy);
	float priority = 1;
	VkDeviceQueueCreateInfo queue = {
		.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
		.queueFamilyIndex = family,
		.queueCount = 1,
		.pQueuePriorities = &priority,
	};
	VkDeviceCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
		.pNext = &features,
		.queueCreateInfoCount = 1,
		.pQueueCreateInfos = &queue,
		.enabledExtensionCount = count,
		.ppEnabledExtensionNames = (const char *const *)extensions,
	};
	VkDevice device;
	FIRN_TRY(FIRN_CALL(vk, FIRN_MAKING, CreateDevice, vk->physical, &info, NULL, &device));
	vk->device = device;
#define LOAD(name) vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(device, "vk" #name);
	FIRN_DEVICE_FUNCTIONS(LOAD)
	vk->GetDeviceQueue(device, family, 0, &vk->queue);
	FIRN_TRY(createSampler(vk, VK_FILTER_LINEAR, &vk->linear));
	return createSampler(vk, VK_FILTER_NEAREST, &vk->nearest);
}

VkResult firnWaitIdle(FirnVulkan *vk) { return vk->DeviceWaitIdle(vk->device); }

void firnDestroyDevice(FirnVulkan *vk) {
	if (!vk->device) return;
	FIRN_DESTROY(vk, DestroySampler, vk->linear);
	FIRN_DESTROY(vk, DestroySampler, vk->nearest);
	FIRN_DESTROY(vk, DestroyPipelineCache, vk->cache);
	vk->DestroyDevice(vk->device, NULL);
	vk->device = NULL;
}

void firnName(FirnVulkan *vk, VkObjectType type, uint64_t handle, const char *name) {
	if (!vk->labels || !handle) return;
	VkDebugUtilsObjectNameInfoEXT info = {VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL, type, handle, name};
	vk->SetDebugUtilsObjectNameEXT(vk->device, &info);
}
