// The life of a frame: reset, submit, wait.
#include "binding.h"

VkResult firnCreateFrame(FirnVulkan *vk, FirnFrame *f) {
	f->vk = vk;
	VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, vk->family};
	FIRN_TRY(FIRN_MAKE(vk, CreateCommandPool, &f->pool, &pool));
	pool.flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
	FIRN_TRY(FIRN_MAKE(vk, CreateCommandPool, &f->keptPool, &pool));
	FIRN_TRY(firnAllocateCommands(f, f->pool, &f->blit));
	VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
	FIRN_TRY(FIRN_MAKE(vk, CreateFence, &f->finished, &fence));
	VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
	FIRN_TRY(FIRN_MAKE(vk, CreateSemaphore, &f->acquired, &semaphore));
	VkQueryPoolCreateInfo queries = {
		.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
		.queryType = VK_QUERY_TYPE_TIMESTAMP,
		.queryCount = FIRN_MAX_TIMESTAMPS,
	};
	return FIRN_MAKE(vk, CreateQueryPool, &f->queries, &queries);
}

VkResult firnAllocateCommands(FirnFrame *f, VkCommandPool pool, VkCommandBuffer *commands) {
	VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
	return FIRN_CALL(f->vk, FIRN_MAKING, AllocateCommandBuffers, f->vk->device, &info, commands);
}

void firnDestroyFrame(FirnFrame *f) {
	FirnVulkan *vk = f->vk;
	FIRN_DESTROY(vk, DestroyQueryPool, f->queries);
	FIRN_DESTROY(vk, DestroySemaphore, f->acquired);
	FIRN_DESTROY(vk, DestroyFence, f->finished);
	FIRN_DESTROY(vk, DestroyCommandPool, f->keptPool);
	FIRN_DESTROY(vk, DestroyCommandPool, f->pool);
}

VkResult firnReset(FirnFrame *f) {
	FirnVulkan *vk = f->vk;
	FIRN_TRY(vk->ResetFences(vk->device, 1, &f->finished));
	return vk->ResetCommandPool(vk->device, f->pool, 0);
}

// Unless this is the frame's last submission, which signals its fence, another or firnSubmitBlit must follow.
VkResult firnSubmit(FirnFrame *f, const VkCommandBuffer *commands, uint32_t count, VkBool32 last) {
	VkCommandBufferSubmitInfo buffers[FIRN_MAX_SUBMITTED];
	for (uint32_t i = 0; i < count; i++)
		buffers[i] = (VkCommandBufferSubmitInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = commands[i]};
	VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2, .commandBufferInfoCount = count, .pCommandBufferInfos = buffers};
	return FIRN_CALL(f->vk, FIRN_RUNNING, QueueSubmit2, f->vk->queue, 1, &info, last ? f->finished : VK_NULL_HANDLE);
}

VkResult firnWait(FirnFrame *f, uint32_t timestamps) {
	FirnVulkan *vk = f->vk;
	FIRN_TRY(FIRN_CALL(vk, FIRN_RUNNING, WaitForFences, vk->device, 1, &f->finished, VK_TRUE, UINT64_MAX));
	return vk->GetQueryPoolResults(vk->device, f->queries, 0, timestamps, sizeof f->ticks, f->ticks, sizeof f->ticks[0],
		VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}
