package gpu

import (
	"os"
	"strconv"
)

var assisted, _ = strconv.ParseBool(os.Getenv("VK_LAYER_GPUAV_ENABLE")) // unset means off

// Assisted reports whether the validation layer has been told to check each access of the shaders as they run.
func Assisted() bool { return assisted }

// isolate gives the next command a submission of its own under assisted validation, and reports whether the frame is
// still sound. The layer (1.4.341) would check it against the last descriptors that were pushed in its command buffer.
func (f *Frame) isolate() bool { return !assisted || f.nextSlice() }
