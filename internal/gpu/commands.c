// Records commands into a frame.
#include "binding.h"

// Queries are reset a block at a time, as they come into use: most frames need only the first.
enum { QUERY_BLOCK = 64 };

// Waiting for all earlier commands keeps the tail of one section, or of the previous frame, out of the next.
void firnTimestamp(FirnFrame *f, uint32_t index) {
	if (index % QUERY_BLOCK == 0) f->vk->CmdResetQueryPool(f->commands, f->queries, index, QUERY_BLOCK);
	f->vk->CmdWriteTimestamp2(f->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, f->queries, index);
}

void firnBeginLabel(FirnFrame *f) {
	VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = (const char *)f->label};
	if (f->vk->labels) f->vk->CmdBeginDebugUtilsLabelEXT(f->commands, &label);
}

void firnEndLabel(FirnFrame *f) {
	if (f->vk->labels) f->vk->CmdEndDebugUtilsLabelEXT(f->commands);
}

// Records f->dependency and f->transitions as one barrier.
void firnBarrier(FirnFrame *f) {
	FirnDependency d = f->dependency;
	VkMemoryBarrier2 memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, NULL, d.srcStages, d.srcAccess, d.dstStages, d.dstAccess};
	VkImageMemoryBarrier2 images[FIRN_MAX_TRANSITIONS];
	for (uint32_t i = 0; i < f->transitionCount; i++) {
		const FirnTransition *t = &f->transitions[i];
		images[i] = (VkImageMemoryBarrier2){
			.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
			.srcStageMask = t->dependency.srcStages,
			.srcAccessMask = t->dependency.srcAccess,
			.dstStageMask = t->dependency.dstStages,
			.dstAccessMask = t->dependency.dstAccess,
			.oldLayout = t->from,
			.newLayout = t->to,
			.srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
			.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
			.image = t->image,
			.subresourceRange = {t->aspect, 0, 1, 0, 1},
		};
	}
	VkDependencyInfo info = {
		.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
		.memoryBarrierCount = d.dstStages ? 1 : 0,
		.pMemoryBarriers = &memory,
		.imageMemoryBarrierCount = f->transitionCount,
		.pImageMemoryBarriers = images,
	};
	f->vk->CmdPipelineBarrier2(f->commands, &info);
}

// Binds p with f->descriptors, which are in the order of its bindings, and f->push.
void firnBind(FirnFrame *f, const FirnPipeline *p) {
	FirnVulkan *vk = f->vk;
	VkWriteDescriptorSet writes[FIRN_MAX_DESCRIPTORS];
	VkDescriptorBufferInfo buffers[FIRN_MAX_DESCRIPTORS];
	VkDescriptorImageInfo images[FIRN_MAX_DESCRIPTORS];
	for (uint32_t i = 0; i < p->bindingCount; i++) {
		const FirnDescriptor *d = &f->descriptors[i];
		buffers[i] = (VkDescriptorBufferInfo){d->buffer, 0, d->range};
		images[i] = (VkDescriptorImageInfo){d->sampler, d->view, VK_IMAGE_LAYOUT_GENERAL};
		writes[i] = (VkWriteDescriptorSet){
			.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
			.dstBinding = p->bindings[i].binding,
			.descriptorCount = 1,
			.descriptorType = p->bindings[i].kind,
			.pImageInfo = d->view ? &images[i] : NULL,
			.pBufferInfo = d->buffer ? &buffers[i] : NULL,
			.pTexelBufferView = d->texels ? &d->texels : NULL,
		};
	}
	vk->CmdBindPipeline(f->commands, p->point, p->pipeline);
	if (p->bindingCount) vk->CmdPushDescriptorSetKHR(f->commands, p->point, p->layout, 0, p->bindingCount, writes);
	if (p->pushBytes) vk->CmdPushConstants(f->commands, p->layout, p->pushStages, 0, p->pushBytes, f->push);
}

void firnDispatch(FirnFrame *f, uint32_t x, uint32_t y, uint32_t z) { f->vk->CmdDispatch(f->commands, x, y, z); }

void firnDispatchPart(FirnFrame *f, uint32_t firstX, uint32_t firstY, uint32_t firstZ, uint32_t x, uint32_t y, uint32_t z) {
	f->vk->CmdDispatchBase(f->commands, firstX, firstY, firstZ, x, y, z);
}

void firnDispatchIndirect(FirnFrame *f, VkBuffer buffer, VkDeviceSize offset) {
	f->vk->CmdDispatchIndirect(f->commands, buffer, offset);
}

static VkRenderingAttachmentInfo attachment(VkImageView view, VkImageLayout layout, VkAttachmentLoadOp load) {
	return (VkRenderingAttachmentInfo){
		.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
		.imageView = view,
		.imageLayout = layout,
		.loadOp = load,
		.storeOp = VK_ATTACHMENT_STORE_OP_STORE,
	};
}

void firnBeginRendering(FirnFrame *f, VkImageView color, VkImageView depth, uint32_t width, uint32_t height, VkAttachmentLoadOp load) {
	VkRenderingAttachmentInfo colorAttachment = attachment(color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, load);
	VkRenderingAttachmentInfo depthAttachment = attachment(depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, load);
	VkRenderingInfo info = {
		.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
		.renderArea = {{0, 0}, {width, height}},
		.layerCount = 1,
		.colorAttachmentCount = color ? 1 : 0,
		.pColorAttachments = &colorAttachment,
		.pDepthAttachment = &depthAttachment,
	};
	VkViewport viewport = {0, 0, (float)width, (float)height, 0, 1};
	f->vk->CmdBeginRendering(f->commands, &info);
	f->vk->CmdSetViewport(f->commands, 0, 1, &viewport);
	f->vk->CmdSetScissor(f->commands, 0, 1, &info.renderArea);
}

// With no count buffer it issues maxCount draws.
void firnDraw(FirnFrame *f, VkBuffer indices, VkBuffer commands, VkDeviceSize offset, VkBuffer count, VkDeviceSize countOffset, uint32_t maxCount) {
	const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
	f->vk->CmdBindIndexBuffer(f->commands, indices, 0, VK_INDEX_TYPE_UINT32);
	if (count) f->vk->CmdDrawIndexedIndirectCount(f->commands, commands, offset, count, countOffset, maxCount, stride);
	else f->vk->CmdDrawIndexedIndirect(f->commands, commands, offset, maxCount, stride);
}

void firnEndRendering(FirnFrame *f) { f->vk->CmdEndRendering(f->commands); }

void firnCopy(FirnFrame *f, VkBuffer dst, VkDeviceSize dstOffset, VkBuffer src, VkDeviceSize srcOffset, VkDeviceSize size) {
	VkBufferCopy region = {srcOffset, dstOffset, size};
	f->vk->CmdCopyBuffer(f->commands, src, dst, 1, &region);
}

void firnCopyImage(FirnFrame *f, VkBuffer dst, VkDeviceSize offset, VkImage src, VkImageAspectFlags aspect, uint32_t width, uint32_t height) {
	VkBufferImageCopy region = {.bufferOffset = offset, .imageSubresource = {aspect, 0, 0, 1}, .imageExtent = {width, height, 1}};
	f->vk->CmdCopyImageToBuffer(f->commands, src, VK_IMAGE_LAYOUT_GENERAL, dst, 1, &region);
}

void firnFill(FirnFrame *f, VkBuffer buffer, uint32_t value) { f->vk->CmdFillBuffer(f->commands, buffer, 0, VK_WHOLE_SIZE, value); }

void firnClear(FirnFrame *f, VkImage image, VkImageAspectFlags aspect) {
	VkImageSubresourceRange all = {aspect, 0, 1, 0, 1};
	VkClearValue zero = {0};
	if (aspect == VK_IMAGE_ASPECT_DEPTH_BIT) f->vk->CmdClearDepthStencilImage(f->commands, image, VK_IMAGE_LAYOUT_GENERAL, &zero.depthStencil, 1, &all);
	else f->vk->CmdClearColorImage(f->commands, image, VK_IMAGE_LAYOUT_GENERAL, &zero.color, 1, &all);
}
