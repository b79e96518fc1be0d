// The commands of a script, which Go writes and commands.c plays. Each starts at a multiple of 8 bytes.
#ifndef FIRN_COMMANDS_H
#define FIRN_COMMANDS_H

#include "binding.h"

enum {
	FIRN_TIMESTAMP, FIRN_BEGIN_LABEL, FIRN_END_LABEL, FIRN_BARRIER, FIRN_TRANSITION,
	FIRN_BIND, FIRN_DISPATCH, FIRN_DISPATCH_INDIRECT, FIRN_DRAW,
	FIRN_UPDATE, FIRN_COPY, FIRN_COPY_IMAGE, FIRN_FILL, FIRN_CLEAR,
};

typedef struct {
	uint32_t kind;
	uint32_t words; // of 8 bytes, to the next command
} FirnHead;

typedef struct {
	FirnHead head;
	uint32_t index;
} FirnTimestamp;

typedef struct {
	FirnHead head;
	char text[32];
} FirnLabel;

typedef struct {
	VkPipelineStageFlags2 srcStages, dstStages;
	VkAccessFlags2 srcAccess, dstAccess;
} FirnDependency;

// One with no stages does nothing.
typedef struct {
	FirnHead head;
	FirnDependency dependency;
} FirnBarrier;

typedef struct {
	FirnHead head;
	FirnDependency dependency;
	VkImage image;
	VkImageAspectFlags aspect;
	VkImageLayout from, to;
} FirnTransition;

// The descriptors follow it, and then the push constants.
typedef struct {
	FirnHead head;
	VkPipeline pipeline;
	VkPipelineLayout layout;
	VkDescriptorUpdateTemplate writer;
	VkPipelineBindPoint point;
	uint32_t descriptors;
	VkShaderStageFlags pushStages;
	uint32_t pushBytes;
} FirnBind;

typedef struct {
	FirnHead head;
	uint32_t first[3], groups[3];
} FirnDispatch;

typedef struct {
	FirnHead head;
	VkBuffer buffer;
	VkDeviceSize offset;
} FirnDispatchIndirect;

// With no count buffer it issues maxCount draws.
typedef struct {
	FirnHead head;
	VkImageView color, depth;
	VkExtent2D size;
	VkBuffer indices, commands, count;
	VkDeviceSize offset, countOffset;
	uint32_t maxCount;
	VkAttachmentLoadOp load;
} FirnDraw;

// The data follows it.
typedef struct {
	FirnHead head;
	VkBuffer buffer;
	VkDeviceSize offset, size;
} FirnUpdate;

typedef struct {
	FirnHead head;
	VkBuffer dst, src;
	VkBufferCopy region;
} FirnCopy;

typedef struct {
	FirnHead head;
	VkBuffer dst;
	VkDeviceSize offset;
	VkImage src;
	VkImageAspectFlags aspect;
	VkExtent2D size;
} FirnCopyImage;

typedef struct {
	FirnHead head;
	VkBuffer buffer;
	uint32_t value;
} FirnFill;

typedef struct {
	FirnHead head;
	VkImage image;
	VkImageAspectFlags aspect;
} FirnClear;

// Fills a command buffer with two scripts.
VkResult firnRecord(FirnFrame *f, VkCommandBuffer to, VkCommandBufferUsageFlags usage,
	const uint64_t *first, size_t firstWords, const uint64_t *second, size_t secondWords);

#endif
