// Turns CUDA's status codes into exceptions that a user can act on.
#pragma once

#include <cuda_runtime_api.h>

#include <string>

namespace juliascope {

std::string explain(cudaError_t status);

// Throws GpuError unless the status is success. `doing` completes "CUDA failed while ...".
void check(cudaError_t status, const char* doing);

}  // namespace juliascope
