// Opens the loader, makes the instance and collects validation messages.
#include <stdio.h>
#include <string.h>

#include "binding.h"

#ifdef _WIN32
__declspec(dllimport) void *__stdcall LoadLibraryA(const char *name);
__declspec(dllimport) void *__stdcall GetProcAddress(void *library, const char *name);
#define openLibrary(name) LoadLibraryA(name)
#define findSymbol(library, name) GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define openLibrary(name) dlopen(name, RTLD_NOW | RTLD_LOCAL)
#define findSymbol(library, name) dlsym(library, name)
#endif

#define LOAD(name) vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(vk->instance, "vk" #name);

// The library stays open for the life of the process: drivers leave threads and exit handlers behind.
VkBool32 firnLoad(FirnVulkan *vk, const char *name) {
	void *library = openLibrary(name);
	if (!library) return VK_FALSE;
	vk->GetInstanceProcAddr = (PFN_vkGetInstanceProcAddr)findSymbol(library, "vkGetInstanceProcAddr");
	if (!vk->GetInstanceProcAddr) return VK_FALSE;
	FIRN_GLOBAL_FUNCTIONS(LOAD)
	return vk->CreateInstance != NULL;
}

VkBool32 firnHasLayer(FirnVulkan *vk, const char *name) {
	uint32_t count = 0;
	if (vk->EnumerateInstanceLayerProperties(&count, NULL) < 0) return VK_FALSE;
	VkLayerProperties *layers = calloc(count + 1, sizeof *layers);
	VkBool32 found = VK_FALSE;
	if (layers && vk->EnumerateInstanceLayerProperties(&count, layers) >= 0)
		for (uint32_t i = 0; i < count; i++) found |= strcmp(layers[i].layerName, name) == 0;
	free(layers);
	return found;
}

VkBool32 firnHasExtension(FirnVulkan *vk, const char *name) {
	uint32_t count = 0;
	if (vk->EnumerateInstanceExtensionProperties(NULL, &count, NULL) < 0) return VK_FALSE;
	VkExtensionProperties *extensions = calloc(count + 1, sizeof *extensions);
	VkBool32 found = VK_FALSE;
	if (extensions && vk->EnumerateInstanceExtensionProperties(NULL, &count, extensions) >= 0)
		for (uint32_t i = 0; i < count; i++) found |= strcmp(extensions[i].extensionName, name) == 0;
	free(extensions);
	return found;
}

// Messages stay in C, so that no Vulkan call re-enters Go, from this thread or from a driver's.
static VKAPI_ATTR VkBool32 VKAPI_CALL collect(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
	VkDebugUtilsMessageTypeFlagsEXT types, const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
	(void)severity, (void)types;
	// On NVIDIA's driver the layer warns of look-ups that Firn does not make.
	if (data->pMessageIdName && strcmp(data->pMessageIdName, "WARNING-vkGetDeviceProcAddr-device") == 0) return VK_FALSE;
	FirnVulkan *vk = user;
	uint32_t n = __atomic_fetch_add(&vk->messageCount, 1, __ATOMIC_RELAXED);
	snprintf(vk->messages[n % FIRN_MAX_MESSAGES], FIRN_MESSAGE_BYTES, "[%s] %s",
		data->pMessageIdName ? data->pMessageIdName : "", data->pMessage ? data->pMessage : "");
	return VK_FALSE;
}

// layer is the validation layer's name, or NULL for none.
VkResult firnCreateInstance(FirnVulkan *vk, VkInstanceCreateFlags flags, const char *layer, char **extensions, uint32_t count) {
	VkApplicationInfo application = {
		.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
		.pApplicationName = "firn",
		.pEngineName = "firn",
		.apiVersion = VK_API_VERSION_1_3,
	};
	VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
	VkValidationFeaturesEXT validation = {
		.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
		.enabledValidationFeatureCount = 1,
		.pEnabledValidationFeatures = &synchronization,
	};
	VkInstanceCreateInfo info = {
		.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
		.pNext = layer ? &validation : NULL,
		.flags = flags,
		.pApplicationInfo = &application,
		.enabledLayerCount = layer ? 1 : 0,
		.ppEnabledLayerNames = &layer,
		.enabledExtensionCount = count,
		.ppEnabledExtensionNames = (const char *const *)extensions,
	};
	VkInstance instance;
	FIRN_TRY(FIRN_CALL(vk, FIRN_MAKING, CreateInstance, &info, NULL, &instance));
	vk->instance = instance;
	FIRN_INSTANCE_FUNCTIONS(LOAD)

	if (layer) {
		VkDebugUtilsMessengerCreateInfoEXT messenger = {
			.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
			.messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
			.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
			.pfnUserCallback = collect,
			.pUserData = vk,
		};
		FIRN_TRY(FIRN_CALL(vk, FIRN_MAKING, CreateDebugUtilsMessengerEXT, instance, &messenger, NULL, &vk->messenger));
	}
	vk->physicalCount = FIRN_MAX_DEVICES;
	return vk->EnumeratePhysicalDevices(instance, &vk->physicalCount, vk->physicals);
}

void firnDestroyInstance(FirnVulkan *vk) {
	if (!vk->instance) return;
	firnDestroySurface(vk);
	if (vk->messenger) vk->DestroyDebugUtilsMessengerEXT(vk->instance, vk->messenger, NULL);
	vk->DestroyInstance(vk->instance, NULL);
}
