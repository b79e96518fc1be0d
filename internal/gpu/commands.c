// Plays a script into a command buffer.
#include "commands.h"

// Queries are reset a block at a time, as they come into use: most frames need only the first.
enum { QUERY_BLOCK = 32 };

// Waiting for all earlier commands keeps the tail of one section, or of the previous frame, out of the next.
static void timestamp(FirnFrame *f, VkCommandBuffer to, const FirnTimestamp *c) {
	if (c->index % QUERY_BLOCK == 0) f->vk->CmdResetQueryPool(to, f->queries, c->index, QUERY_BLOCK);
	f->vk->CmdWriteTimestamp2(to, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, f->queries, c->index);
}

static void beginLabel(FirnVulkan *vk, VkCommandBuffer to, const FirnLabel *c) {
	VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = c->text};
	vk->CmdBeginDebugUtilsLabelEXT(to, &label);
}

static void barrier(FirnVulkan *vk, VkCommandBuffer to, const FirnBarrier *c) {
	FirnDependency d = c->dependency;
	VkMemoryBarrier2 memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, NULL, d.srcStages, d.srcAccess, d.dstStages, d.dstAccess};
	VkDependencyInfo info = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &memory};
	if (d.dstStages) vk->CmdPipelineBarrier2(to, &info);
}

static void transition(FirnVulkan *vk, VkCommandBuffer to, const FirnTransition *c) {
	VkImageMemoryBarrier2 image = {
		.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
		.srcStageMask = c->dependency.srcStages,
		.srcAccessMask = c->dependency.srcAccess,
		.dstStageMask = c->dependency.dstStages,
		.dstAccessMask = c->dependency.dstAccess,
		.oldLayout = c->from,
		.newLayout = c->to,
		.srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
		.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
		.image = c->image,
		.subresourceRange = {c->aspect, 0, 1, 0, 1},
	};
	VkDependencyInfo info = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &image};
	vk->CmdPipelineBarrier2(to, &info);
}

static void bind(FirnVulkan *vk, VkCommandBuffer to, const FirnBind *c) {
	const FirnDescriptor *descriptors = (const FirnDescriptor *)(c + 1);
	vk->CmdBindPipeline(to, c->point, c->pipeline);
	if (c->descriptors) vk->CmdPushDescriptorSetWithTemplateKHR(to, c->writer, c->layout, 0, descriptors);
	if (c->pushBytes) vk->CmdPushConstants(to, c->layout, c->pushStages, 0, c->pushBytes, descriptors + c->descriptors);
}

static void dispatch(FirnVulkan *vk, VkCommandBuffer to, const FirnDispatch *c) {
	const uint32_t *first = c->first, *n = c->groups;
	if (first[0] | first[1] | first[2]) vk->CmdDispatchBase(to, first[0], first[1], first[2], n[0], n[1], n[2]);
	else vk->CmdDispatch(to, n[0], n[1], n[2]);
}

static void dispatchIndirect(FirnVulkan *vk, VkCommandBuffer to, const FirnDispatchIndirect *c) {
	vk->CmdDispatchIndirect(to, c->buffer, c->offset);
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

static void draw(FirnVulkan *vk, VkCommandBuffer to, const FirnDraw *c) {
	VkRenderingAttachmentInfo color = attachment(c->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, c->load);
	VkRenderingAttachmentInfo depth = attachment(c->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL, c->load);
	VkRenderingInfo info = {
		.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
		.renderArea = {{0, 0}, c->size},
		.layerCount = 1,
		.colorAttachmentCount = c->color ? 1 : 0,
		.pColorAttachments = &color,
		.pDepthAttachment = &depth,
	};
	VkViewport viewport = {0, 0, (float)c->size.width, (float)c->size.height, 0, 1};
	vk->CmdBeginRendering(to, &info);
	vk->CmdSetViewport(to, 0, 1, &viewport);
	vk->CmdSetScissor(to, 0, 1, &info.renderArea);
	if (c->maxCount) {
		const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
		vk->CmdBindIndexBuffer(to, c->indices, 0, VK_INDEX_TYPE_UINT32);
		if (c->count) vk->CmdDrawIndexedIndirectCount(to, c->commands, c->offset, c->count, c->countOffset, c->maxCount, stride);
		else vk->CmdDrawIndexedIndirect(to, c->commands, c->offset, c->maxCount, stride);
	}
	vk->CmdEndRendering(to);
}

static void update(FirnVulkan *vk, VkCommandBuffer to, const FirnUpdate *c) { vk->CmdUpdateBuffer(to, c->buffer, c->offset, c->size, c + 1); }

static void copy(FirnVulkan *vk, VkCommandBuffer to, const FirnCopy *c) { vk->CmdCopyBuffer(to, c->src, c->dst, 1, &c->region); }

static void copyImage(FirnVulkan *vk, VkCommandBuffer to, const FirnCopyImage *c) {
	VkBufferImageCopy region = {.bufferOffset = c->offset, .imageSubresource = {c->aspect, 0, 0, 1}, .imageExtent = {c->size.width, c->size.height, 1}};
	vk->CmdCopyImageToBuffer(to, c->src, VK_IMAGE_LAYOUT_GENERAL, c->dst, 1, &region);
}

static void fill(FirnVulkan *vk, VkCommandBuffer to, const FirnFill *c) { vk->CmdFillBuffer(to, c->buffer, 0, VK_WHOLE_SIZE, c->value); }

static void clear(FirnVulkan *vk, VkCommandBuffer to, const FirnClear *c) {
	VkImageSubresourceRange all = {c->aspect, 0, 1, 0, 1};
	VkClearValue zero = {0};
	if (c->aspect == VK_IMAGE_ASPECT_DEPTH_BIT) vk->CmdClearDepthStencilImage(to, c->image, VK_IMAGE_LAYOUT_GENERAL, &zero.depthStencil, 1, &all);
	else vk->CmdClearColorImage(to, c->image, VK_IMAGE_LAYOUT_GENERAL, &zero.color, 1, &all);
}

static void play(FirnFrame *f, VkCommandBuffer to, const uint64_t *script, size_t words) {
	FirnVulkan *vk = f->vk;
	for (size_t at = 0; at < words;) {
		const void *c = script + at;
		const FirnHead *head = c;
		switch (head->kind) {
		case FIRN_TIMESTAMP: timestamp(f, to, c); break;
		case FIRN_BEGIN_LABEL: beginLabel(vk, to, c); break;
		case FIRN_END_LABEL: vk->CmdEndDebugUtilsLabelEXT(to); break;
		case FIRN_BARRIER: barrier(vk, to, c); break;
		case FIRN_TRANSITION: transition(vk, to, c); break;
		case FIRN_BIND: bind(vk, to, c); break;
		case FIRN_DISPATCH: dispatch(vk, to, c); break;
		case FIRN_DISPATCH_INDIRECT: dispatchIndirect(vk, to, c); break;
		case FIRN_DRAW: draw(vk, to, c); break;
		case FIRN_UPDATE: update(vk, to, c); break;
		case FIRN_COPY: copy(vk, to, c); break;
		case FIRN_COPY_IMAGE: copyImage(vk, to, c); break;
		case FIRN_FILL: fill(vk, to, c); break;
		case FIRN_CLEAR: clear(vk, to, c); break;
		}
		at += head->words;
	}
}

VkResult firnRecord(FirnFrame *f, VkCommandBuffer to, VkCommandBufferUsageFlags usage,
	const uint64_t *first, size_t firstWords, const uint64_t *second, size_t secondWords) {
	VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, .flags = usage};
	FIRN_TRY(f->vk->BeginCommandBuffer(to, &begin));
	play(f, to, first, firstWords);
	play(f, to, second, secondWords);
	return f->vk->EndCommandBuffer(to);
}
