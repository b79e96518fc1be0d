// The life of a frame: begin, submit, wait.
#include "binding.h"

VkResult firnCreateFrame(FirnVulkan *vk, FirnFrame *f) {
	f->vk = vk;
	VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, vk->family};
	FIRN_TRY(vk->CreateCommandPool(vk->device, &pool, NULL, &f->pool));
	VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, f->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
	FIRN_TRY(vk->AllocateCommandBuffers(vk->device, &commands, &f->commands));
	FIRN_TRY(vk->AllocateCommandBuffers(vk->device, &commands, &f->blit));
	VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
	FIRN_TRY(vk->CreateFence(vk->device, &fence, NULL, &f->finished));
	VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
	FIRN_TRY(vk->CreateSemaphore(vk->device, &semaphore, NULL, &f->acquired));
	VkQueryPoolCreateInfo queries = {
		.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
		.queryType = VK_QUERY_TYPE_TIMESTAMP,
		.queryCount = FIRN_MAX_TIMESTAMPS,
	};
	return vk->CreateQueryPool(vk->device, &queries, NULL, &f->queries);
}

void firnDestroyFrame(FirnFrame *f) {
	FirnVulkan *vk = f->vk;
	vk->DestroyQueryPool(vk->device, f->queries, NULL);
	vk->DestroySemaphore(vk->device, f->acquired, NULL);
	vk->DestroyFence(vk->device, f->finished, NULL);
	vk->DestroyCommandPool(vk->device, f->pool, NULL);
}

VkResult firnBegin(FirnFrame *f) {
	FirnVulkan *vk = f->vk;
	FIRN_TRY(vk->ResetFences(vk->device, 1, &f->finished));
	FIRN_TRY(vk->ResetCommandPool(vk->device, f->pool, 0));
	VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
	return vk->BeginCommandBuffer(f->commands, &info);
}

// Unless this is the frame's last submission, firnSubmitBlit or firnSignal must follow.
VkResult firnSubmit(FirnFrame *f, VkBool32 last) {
	FirnVulkan *vk = f->vk;
	FIRN_TRY(vk->EndCommandBuffer(f->commands));
	VkCommandBufferSubmitInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = f->commands};
	VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .commandBufferInfoCount = 1, .pCommandBufferInfos = &commands};
	return vk->QueueSubmit2(vk->queue, 1, &info, last ? f->finished : VK_NULL_HANDLE);
}

// Signals the frame's fence once all that was submitted has run.
VkResult firnSignal(FirnFrame *f) {
	VkSubmitInfo2 nothing = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2};
	return f->vk->QueueSubmit2(f->vk->queue, 1, &nothing, f->finished);
}

VkResult firnWait(FirnFrame *f, uint32_t timestamps) {
	FirnVulkan *vk = f->vk;
	FIRN_TRY(vk->WaitForFences(vk->device, 1, &f->finished, VK_TRUE, UINT64_MAX));
	return vk->GetQueryPoolResults(vk->device, f->queries, 0, timestamps, sizeof f->ticks, f->ticks, sizeof f->ticks[0],
		VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}
