// The two kernels of deep precision. Each gives an orbit `work` steps, and lists it if that was not
// enough.
#pragma once

namespace juliascope {

// (DeepFrame, Tiles, int work, OrbitList unfinished), a thread a pixel.
const void* deep_first_kernel();

// (DeepFrame, const void* orbits, unsigned count, int work, OrbitList unfinished), a thread an
// orbit.
const void* deep_resume_kernel();

// The same two for a PowerFrame.
const void* power_first_kernel();
const void* power_resume_kernel();

// And for a ParameterFrame.
const void* parameter_first_kernel();
const void* parameter_resume_kernel();

}  // namespace juliascope
