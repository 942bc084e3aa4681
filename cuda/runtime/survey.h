// Asks the driver about one device.
#pragma once

#include "cuda/gpu.h"

namespace juliascope {

// Throws GpuError if CUDA does not work, and InputError if it does but has no such device.
GpuInfo describe_device(int index);

}  // namespace juliascope
