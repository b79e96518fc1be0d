package gpu

// #include "binding.h"
import "C"

// A Fault makes one Vulkan call fail. It is a hook for tests.
type Fault struct {
	Kind  FaultKind
	After int // so many calls of its kind succeed first
}

// FaultKind says which calls can fail, and with what.
type FaultKind int

// The kinds of fault. The zero value is none.
const (
	FaultMemory      FaultKind = iota + 1 // whatever makes, binds or maps something runs out of memory
	FaultDeviceLost                       // on a submission or a wait
	FaultOutOfDate                        // on acquiring or presenting a window's image
	FaultSurfaceLost                      // likewise
	FaultNoDisplay                        // on asking how a window can be drawn to
)

func (f Fault) c() C.FirnFault {
	fault := [...]C.FirnFault{
		FaultMemory:      {calls: C.FIRN_MAKING, result: C.VK_ERROR_OUT_OF_DEVICE_MEMORY},
		FaultDeviceLost:  {calls: C.FIRN_RUNNING, result: C.VK_ERROR_DEVICE_LOST},
		FaultOutOfDate:   {calls: C.FIRN_SHOWING, result: C.VK_ERROR_OUT_OF_DATE_KHR},
		FaultSurfaceLost: {calls: C.FIRN_SHOWING, result: C.VK_ERROR_SURFACE_LOST_KHR},
		FaultNoDisplay:   {calls: C.FIRN_ASKING, result: C.VK_ERROR_UNKNOWN},
	}[f.Kind]
	fault.after = C.uint32_t(f.After)
	return fault
}

var nextFaults []Fault

// InjectOnOpen gives a fault to each of the next devices that are opened. Nothing may open one meanwhile.
func InjectOnOpen(faults ...Fault) { nextFaults = faults }

func takeFault() (f Fault) {
	if len(nextFaults) > 0 {
		f, nextFaults = nextFaults[0], nextFaults[1:]
	}
	return f
}

// Crawl cuts the next frame as a GPU would that is so many times slower than the slowest. It is a hook for tests.
func (d *Device) Crawl(times float64) { d.pace, d.ranLong = slowestPace/pace(times), true }

// Inject replaces the device's fault, and reports whether the one before was still to come.
func (d *Device) Inject(f Fault) (unspent bool) {
	d.compilers.busy.Wait()
	unspent = d.vk.fault.calls != 0
	d.vk.fault = f.c()
	return unspent
}
