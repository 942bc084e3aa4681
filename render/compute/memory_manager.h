// Where a device's surfaces lie, and how much memory they may take. This base class is the CPU's:
// host memory, with no limit.
#pragma once

#include "render/compute/compute_settings.h"
#include "render/compute/memory_budget.h"
#include "render/compute/surface.h"

namespace juliascope {

class MemoryManager {
public:
    explicit MemoryManager(Allocator own = allocate_on_host, Allocator host = allocate_on_host)
        : own_allocator(std::move(own)), host_allocator(std::move(host)) {}
    virtual ~MemoryManager() = default;

    // What the device's buffers and its user's surfaces may take together.
    virtual MemoryShare share(const ComputeSettings& /*settings*/) { return {}; }
    // Gives null at once if the share will do for the job. Otherwise it waits for room, which the
    // caller then has for as long as the result lives. Throws Cancelled.
    virtual std::shared_ptr<void> take_turn(const Job& /*job*/, const ComputeSettings& /*settings*/,
                                            const Progress& /*progress*/) {
        return {};
    }
    // For when the device has run out of memory. Returns whether the share is now smaller.
    virtual bool make_do_with_less() { return false; }

    const Allocator own_allocator;         // For memory that the device works in with no copy.
    const Allocator host_allocator;        // For host memory that the device copies to quickly.
    Surface patch_samples{own_allocator};  // Where a PatchPainter has the device count.
};

}  // namespace juliascope
