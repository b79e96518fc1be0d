// Pipelines, their layouts and their cache.
#include "binding.h"

static VkResult createLayout(FirnVulkan *vk, FirnPipeline *p) {
	VkDescriptorSetLayoutBinding bindings[FIRN_MAX_DESCRIPTORS];
	VkDescriptorUpdateTemplateEntry entries[FIRN_MAX_DESCRIPTORS];
	for (uint32_t i = 0; i < p->bindingCount; i++) {
		FirnBinding b = p->bindings[i];
		bindings[i] = (VkDescriptorSetLayoutBinding){b.binding, b.kind, 1, b.stages, NULL};
		entries[i] = (VkDescriptorUpdateTemplateEntry){b.binding, 0, 1, b.kind, i * sizeof(FirnDescriptor), sizeof(FirnDescriptor)};
	}
	VkDescriptorSetLayoutCreateInfo set = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
		.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
		.bindingCount = p->bindingCount,
		.pBindings = bindings,
	};
	FIRN_TRY(FIRN_MAKE(vk, CreateDescriptorSetLayout, &p->set, &set));
	VkPushConstantRange push = {p->pushStages, 0, p->pushBytes};
	VkPipelineLayoutCreateInfo layout = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
		.setLayoutCount = 1,
		.pSetLayouts = &p->set,
		.pushConstantRangeCount = p->pushBytes ? 1 : 0,
		.pPushConstantRanges = &push,
	};
	FIRN_TRY(FIRN_MAKE(vk, CreatePipelineLayout, &p->layout, &layout));
	VkDescriptorUpdateTemplateCreateInfo writer = {
		.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
		.descriptorUpdateEntryCount = p->bindingCount,
		.pDescriptorUpdateEntries = entries,
		.templateType = VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR,
		.descriptorSetLayout = p->set,
		.pipelineBindPoint = p->point,
		.pipelineLayout = p->layout,
	};
	return p->bindingCount ? FIRN_MAKE(vk, CreateDescriptorUpdateTemplate, &p->writer, &writer) : VK_SUCCESS;
}

static VkResult createStage(FirnVulkan *vk, VkShaderStageFlagBits bit, const uint32_t *code, size_t words, VkPipelineShaderStageCreateInfo *stage) {
	VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * words, .pCode = code};
	VkShaderModule module;
	FIRN_TRY(FIRN_MAKE(vk, CreateShaderModule, &module, &info));
	*stage = (VkPipelineShaderStageCreateInfo){
		.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
		.stage = bit,
		.module = module,
		.pName = "main",
	};
	return VK_SUCCESS;
}

VkResult firnCreateCompute(FirnVulkan *vk, FirnPipeline *p, const uint32_t *code, size_t words, const uint32_t *constants, uint32_t count) {
	FIRN_TRY(createLayout(vk, p));
	VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .flags = p->flags, .layout = p->layout};
	FIRN_TRY(createStage(vk, VK_SHADER_STAGE_COMPUTE_BIT, code, words, &info.stage));

	VkSpecializationMapEntry entries[FIRN_MAX_CONSTANTS];
	for (uint32_t i = 0; i < count; i++) entries[i] = (VkSpecializationMapEntry){i, 4 * i, 4};
	VkSpecializationInfo specialization = {count, entries, 4 * count, constants};
	if (count) info.stage.pSpecializationInfo = &specialization;

	VkResult result = FIRN_MAKE(vk, CreateComputePipelines, &p->pipeline, vk->cache, 1, &info);
	FIRN_DESTROY(vk, DestroyShaderModule, info.stage.module);
	return result;
}

static VkResult createGraphics(FirnVulkan *vk, FirnPipeline *p, const VkPipelineShaderStageCreateInfo *stages, uint32_t count, VkFormat color, VkCullModeFlags cull) {
	uint32_t colors = color != VK_FORMAT_UNDEFINED;
	VkPipelineRenderingCreateInfo rendering = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
		.colorAttachmentCount = colors,
		.pColorAttachmentFormats = &color,
		.depthAttachmentFormat = VK_FORMAT_D32_SFLOAT,
	};
	VkPipelineVertexInputStateCreateInfo input = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
	VkPipelineInputAssemblyStateCreateInfo assembly = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
		.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
	};
	VkPipelineViewportStateCreateInfo viewport = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
		.viewportCount = 1,
		.scissorCount = 1,
	};
	VkPipelineRasterizationStateCreateInfo raster = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
		.polygonMode = VK_POLYGON_MODE_FILL,
		.cullMode = cull,
		.frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
		.lineWidth = 1,
	};
	VkPipelineMultisampleStateCreateInfo multisample = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
		.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
	};
	VkPipelineDepthStencilStateCreateInfo depth = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
		.depthTestEnable = VK_TRUE,
		.depthWriteEnable = VK_TRUE,
		.depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
	};
	VkPipelineColorBlendAttachmentState replace = {
		.colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
	};
	VkPipelineColorBlendStateCreateInfo blend = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
		.attachmentCount = colors,
		.pAttachments = &replace,
	};
	VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
	VkPipelineDynamicStateCreateInfo dynamic = {
		.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
		.dynamicStateCount = FIRN_COUNT(states),
		.pDynamicStates = states,
	};
	VkGraphicsPipelineCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
		.pNext = &rendering,
		.stageCount = count,
		.pStages = stages,
		.pVertexInputState = &input,
		.pInputAssemblyState = &assembly,
		.pViewportState = &viewport,
		.pRasterizationState = &raster,
		.pMultisampleState = &multisample,
		.pDepthStencilState = &depth,
		.pColorBlendState = &blend,
		.pDynamicState = &dynamic,
		.layout = p->layout,
	};
	return FIRN_MAKE(vk, CreateGraphicsPipelines, &p->pipeline, vk->cache, 1, &info);
}

VkResult firnCreateGraphics(FirnVulkan *vk, FirnPipeline *p, const uint32_t *vertex, size_t vertexWords,
	const uint32_t *fragment, size_t fragmentWords, VkFormat color, VkCullModeFlags cull) {
	FIRN_TRY(createLayout(vk, p));
	VkPipelineShaderStageCreateInfo stages[2] = {0};
	uint32_t count = fragmentWords ? 2 : 1;
	VkResult result = createStage(vk, VK_SHADER_STAGE_VERTEX_BIT, vertex, vertexWords, &stages[0]);
	if (result >= 0 && fragmentWords) result = createStage(vk, VK_SHADER_STAGE_FRAGMENT_BIT, fragment, fragmentWords, &stages[1]);
	if (result >= 0) result = createGraphics(vk, p, stages, count, color, cull);
	for (uint32_t i = 0; i < count; i++) FIRN_DESTROY(vk, DestroyShaderModule, stages[i].module);
	return result;
}

void firnDestroyPipeline(FirnVulkan *vk, FirnPipeline *p) {
	FIRN_DESTROY(vk, DestroyPipeline, p->pipeline);
	FIRN_DESTROY(vk, DestroyDescriptorUpdateTemplate, p->writer);
	FIRN_DESTROY(vk, DestroyPipelineLayout, p->layout);
	FIRN_DESTROY(vk, DestroyDescriptorSetLayout, p->set);
	p->pipeline = p->writer = p->layout = p->set = VK_NULL_HANDLE;
}

VkResult firnCreateCache(FirnVulkan *vk, const uint8_t *data, size_t size) {
	VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, .initialDataSize = size, .pInitialData = data};
	VkPipelineCache cache;
	FIRN_TRY(FIRN_MAKE(vk, CreatePipelineCache, &cache, &info));
	vk->cache = cache;
	return VK_SUCCESS;
}

VkResult firnCacheData(FirnVulkan *vk, uint8_t *data, size_t *size) {
	return vk->GetPipelineCacheData(vk->device, vk->cache, size, data);
}
