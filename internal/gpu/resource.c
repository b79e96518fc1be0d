// Buffers and images, each with an allocation of its own.
#include "binding.h"

VkResult firnCreateBuffer(FirnVulkan *vk, VkDeviceSize size, VkBufferUsageFlags usage, FirnResource *r) {
	VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
	VkBuffer buffer;
	FIRN_TRY(FIRN_MAKE(vk, CreateBuffer, &buffer, &info));
	r->buffer = buffer;
	vk->GetBufferMemoryRequirements(vk->device, buffer, &r->needs);
	return VK_SUCCESS;
}

VkResult firnCreateImage(FirnVulkan *vk, uint32_t width, uint32_t height, VkFormat format, VkImageUsageFlags usage, FirnResource *r) {
	VkImageCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
		.imageType = VK_IMAGE_TYPE_2D,
		.format = format,
		.extent = {width, height, 1},
		.mipLevels = 1,
		.arrayLayers = 1,
		.samples = VK_SAMPLE_COUNT_1_BIT,
		.tiling = VK_IMAGE_TILING_OPTIMAL,
		.usage = usage,
	};
	VkImage image;
	FIRN_TRY(FIRN_MAKE(vk, CreateImage, &image, &info));
	r->image = image;
	vk->GetImageMemoryRequirements(vk->device, image, &r->needs);
	return VK_SUCCESS;
}

VkResult firnAllocate(FirnVulkan *vk, uint32_t memoryType, FirnResource *r) {
	VkMemoryDedicatedAllocateInfo dedicated = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, NULL, r->image, r->buffer};
	VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &dedicated, r->needs.size, memoryType};
	VkDeviceMemory memory;
	FIRN_TRY(FIRN_MAKE(vk, AllocateMemory, &memory, &info));
	r->memory = memory;
	if (r->image) return FIRN_CALL(vk, FIRN_MAKING, BindImageMemory, vk->device, r->image, memory, 0);
	return FIRN_CALL(vk, FIRN_MAKING, BindBufferMemory, vk->device, r->buffer, memory, 0);
}

VkResult firnCreateView(FirnVulkan *vk, VkFormat format, FirnResource *r) {
	VkImageViewCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
		.image = r->image,
		.viewType = VK_IMAGE_VIEW_TYPE_2D,
		.format = format,
		.subresourceRange = {r->aspect, 0, 1, 0, 1},
	};
	VkImageView view;
	FIRN_TRY(FIRN_MAKE(vk, CreateImageView, &view, &info));
	r->view = view;
	return VK_SUCCESS;
}

VkResult firnCreateTexelView(FirnVulkan *vk, FirnResource *r) {
	VkBufferViewCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
		.buffer = r->buffer,
		.format = VK_FORMAT_R32G32B32A32_UINT,
		.range = VK_WHOLE_SIZE,
	};
	VkBufferView view;
	FIRN_TRY(FIRN_MAKE(vk, CreateBufferView, &view, &info));
	r->texels = view;
	return VK_SUCCESS;
}

VkResult firnMap(FirnVulkan *vk, const FirnResource *r, void **data) {
	return FIRN_CALL(vk, FIRN_MAKING, MapMemory, vk->device, r->memory, 0, VK_WHOLE_SIZE, 0, data);
}

void firnDestroyResource(FirnVulkan *vk, FirnResource *r) {
	FIRN_DESTROY(vk, DestroyImageView, r->view);
	FIRN_DESTROY(vk, DestroyImage, r->image);
	FIRN_DESTROY(vk, DestroyBufferView, r->texels);
	FIRN_DESTROY(vk, DestroyBuffer, r->buffer);
	FIRN_DESTROY(vk, FreeMemory, r->memory);
	*r = (FirnResource){0};
}
