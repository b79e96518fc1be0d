package gpu

// #include "binding.h"
import "C"

import (
	"encoding/hex"
	"unsafe"
)

// openCache makes the pipeline cache, from the last run's where there is one.
func (d *Device) openCache() error {
	d.cache = cacheFileFor(hex.EncodeToString(Bytes(&d.offer.c.v10.pipelineCacheUUID)))
	if data := d.cache.load(); len(data) > 0 && C.firnCreateCache(d.vk, cBytes(data), C.size_t(len(data))) >= 0 {
		return nil
	}
	return check("making the pipeline cache", C.firnCreateCache(d.vk, nil, 0))
}

func (d *Device) saveCache() {
	var size C.size_t
	if len(d.pipelines) == 0 || C.firnCacheData(d.vk, nil, &size) != C.VK_SUCCESS {
		return
	}
	data := make([]byte, size)
	if C.firnCacheData(d.vk, cBytes(data), &size) == C.VK_SUCCESS {
		// The cache only saves time, so a home that cannot be written is no fault.
		_ = d.cache.save(data[:size])
	}
}

func cBytes(data []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(data)) }
