// The swapchain, and the blit that fills its images.
#include "binding.h"

VkResult firnQuerySurface(FirnVulkan *vk, FirnSurfaceOffer *offer) {
	offer->formatCount = FIRN_COUNT(offer->formats);
	offer->modeCount = FIRN_COUNT(offer->modes);
	FIRN_TRY(vk->GetPhysicalDeviceSurfaceCapabilitiesKHR(vk->physical, vk->surface, &offer->capabilities));
	FIRN_TRY(vk->GetPhysicalDeviceSurfaceFormatsKHR(vk->physical, vk->surface, &offer->formatCount, offer->formats));
	FIRN_TRY(FIRN_CALL(vk, FIRN_ASKING, GetPhysicalDeviceSurfacePresentModesKHR, vk->physical, vk->surface, &offer->modeCount, offer->modes));
	// A surface that replaces a lost one has not been asked this yet.
	VkBool32 presents;
	FIRN_TRY(vk->GetPhysicalDeviceSurfaceSupportKHR(vk->physical, vk->family, vk->surface, &presents));
	return presents ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DISPLAY_KHR;
}

void firnDestroySurface(FirnVulkan *vk) {
	if (vk->surface) vk->DestroySurfaceKHR(vk->instance, vk->surface, NULL);
	vk->surface = VK_NULL_HANDLE;
}

// The caller has set s->extent.
VkResult firnCreateSwapchain(FirnVulkan *vk, FirnSwapchain *s, uint32_t images, VkSurfaceFormatKHR format, VkPresentModeKHR mode,
	VkSurfaceTransformFlagBitsKHR transform, VkCompositeAlphaFlagBitsKHR alpha) {
	VkSwapchainCreateInfoKHR info = {
		.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
		.surface = vk->surface,
		.minImageCount = images,
		.imageFormat = format.format,
		.imageColorSpace = format.colorSpace,
		.imageExtent = s->extent,
		.imageArrayLayers = 1,
		.imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
		.preTransform = transform,
		.compositeAlpha = alpha,
		.presentMode = mode,
		.clipped = VK_TRUE,
	};
	VkSwapchainKHR handle;
	FIRN_TRY(FIRN_MAKE(vk, CreateSwapchainKHR, &handle, &info));
	s->handle = handle;
	FIRN_TRY(vk->GetSwapchainImagesKHR(vk->device, handle, &s->count, NULL));
	if (s->count > FIRN_MAX_SWAP_IMAGES) return VK_ERROR_TOO_MANY_OBJECTS;
	FIRN_TRY(vk->GetSwapchainImagesKHR(vk->device, handle, &s->count, s->images));
	VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
	for (uint32_t i = 0; i < s->count; i++) FIRN_TRY(FIRN_MAKE(vk, CreateSemaphore, &s->drawn[i], &semaphore));
	return VK_SUCCESS;
}

void firnDestroySwapchain(FirnVulkan *vk, FirnSwapchain *s) {
	FIRN_DESTROY(vk, DestroySwapchainKHR, s->handle);
	for (uint32_t i = 0; i < FIRN_MAX_SWAP_IMAGES; i++) FIRN_DESTROY(vk, DestroySemaphore, s->drawn[i]);
	*s = (FirnSwapchain){0};
}

// Gives up after a second, since a hidden window may never get an image.
VkResult firnAcquire(FirnFrame *f, FirnSwapchain *s) {
	const uint64_t nanoseconds = 1000000000;
	return FIRN_CALL(f->vk, FIRN_SHOWING, AcquireNextImageKHR, f->vk->device, s->handle, nanoseconds, f->acquired, VK_NULL_HANDLE, &s->current);
}

static void transition(FirnFrame *f, VkImageMemoryBarrier2 barrier, VkImage image) {
	barrier.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2;
	barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
	barrier.image = image;
	barrier.subresourceRange = (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
	VkDependencyInfo info = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
	f->vk->CmdPipelineBarrier2(f->blit, &info);
}

// The blit is a submission of its own, so that only it waits for the display, and the frame's timings leave that wait out.
VkResult firnSubmitBlit(FirnFrame *f, const FirnSwapchain *s, VkImage src, int32_t width, int32_t height) {
	FirnVulkan *vk = f->vk;
	const VkPipelineStageFlags2 stage = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
	VkImage dst = s->images[s->current];
	VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
	FIRN_TRY(vk->BeginCommandBuffer(f->blit, &begin));
	transition(f, (VkImageMemoryBarrier2){
		.srcStageMask = stage,
		.dstStageMask = stage,
		.dstAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
		.oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
		.newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
	}, dst);
	VkImageBlit region = {
		.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
		.srcOffsets = {{0, 0, 0}, {width, height, 1}},
		.dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
		.dstOffsets = {{0, 0, 0}, {(int32_t)s->extent.width, (int32_t)s->extent.height, 1}},
	};
	vk->CmdBlitImage(f->blit, src, VK_IMAGE_LAYOUT_GENERAL, dst, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_NEAREST);
	transition(f, (VkImageMemoryBarrier2){
		.srcStageMask = stage,
		.srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
		.dstStageMask = stage,
		.oldLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
		.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
	}, dst);
	FIRN_TRY(vk->EndCommandBuffer(f->blit));

	VkSemaphoreSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, .semaphore = f->acquired, .stageMask = stage};
	VkSemaphoreSubmitInfo signal = {
		.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
		.semaphore = s->drawn[s->current],
		.stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
	};
	VkCommandBufferSubmitInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = f->blit};
	VkSubmitInfo2 info = {
		.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
		.waitSemaphoreInfoCount = 1,
		.pWaitSemaphoreInfos = &wait,
		.commandBufferInfoCount = 1,
		.pCommandBufferInfos = &commands,
		.signalSemaphoreInfoCount = 1,
		.pSignalSemaphoreInfos = &signal,
	};
	return FIRN_CALL(vk, FIRN_RUNNING, QueueSubmit2, vk->queue, 1, &info, f->finished);
}

VkResult firnPresent(FirnVulkan *vk, const FirnSwapchain *s) {
	VkPresentInfoKHR info = {
		.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
		.waitSemaphoreCount = 1,
		.pWaitSemaphores = &s->drawn[s->current],
		.swapchainCount = 1,
		.pSwapchains = &s->handle,
		.pImageIndices = &s->current,
	};
	// A presentation that fails still waits for its semaphore, so a fault lets the call run.
	VkResult result = vk->QueuePresentKHR(vk->queue, &info);
	return firnStrikes(vk, FIRN_SHOWING) ? vk->fault.result : result;
}
