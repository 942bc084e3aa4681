// The memory of surfaces that a GPU works with.
#pragma once

#include "render/compute/memory.h"
#include "render/compute/memory_budget.h"

namespace juliascope {

// All the devices that are open on that GPU get the same budget.
std::shared_ptr<MemoryBudget> budget_of_gpu(int device);

// On that GPU.
std::shared_ptr<Memory> allocate_on_gpu(int device, std::size_t bytes);

// On the host, and pinned if that can be done. A copy to pageable memory goes through a staging
// buffer, at a fraction of the speed. Pinning pays only for memory that is used again.
std::shared_ptr<Memory> allocate_pinned(int device, std::size_t bytes);

}  // namespace juliascope
