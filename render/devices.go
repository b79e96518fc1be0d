package render

import "github.com/firn/firn/internal/gpu"

// DeviceInfo describes a Vulkan device.
type DeviceInfo struct {
	Index    int
	Name     string
	Driver   string // name and version
	Kind     string // discrete, integrated, virtual, other or software
	Software bool
	Missing  []string // what it lacks of Firn's needs; empty if it is usable
}

// Devices lists every Vulkan device, usable or not.
func Devices() ([]DeviceInfo, error) {
	all, err := gpu.List()
	devices := make([]DeviceInfo, len(all))
	for i, d := range all {
		devices[i] = describe(d)
	}
	return devices, err
}

// Device describes the device in use.
func (r *Renderer) Device() DeviceInfo {
	return describe(r.device.Info())
}

func describe(d gpu.Info) DeviceInfo {
	return DeviceInfo{Index: d.Index, Name: d.Name, Driver: d.Driver, Kind: d.Kind, Software: d.Software, Missing: d.Missing}
}
