// Has the driver compile typed formulas, on a thread of their own, and keeps the last few. The
// driver also keeps what it has compiled on disk, from one run to the next.
#pragma once

#include <future>
#include <list>
#include <mutex>

#include "cuda/runtime/kernel_entry.h"
#include "render/compute/job.h"

namespace juliascope {

// All who use one GPU share it, so that no formula is compiled twice. Any thread may use it.
class FormulaModules {
public:
    explicit FormulaModules(int device) : device_(device) {}

    // Whether entry() would return at once. If not, it sees to that, one formula at a time.
    bool ready(const Job& job, std::string_view name);

    // Waits for the function with that name; see ptx.h. Throws GpuError.
    KernelEntry entry(const Job& job, std::string_view name);

private:
    using Future = std::shared_future<KernelEntry>;

    // Invalid if it would have to start while another is under way, and may not.
    Future find(const Job& job, std::string_view name, bool may_overtake);

    int device_;
    std::mutex mutex_;
    std::list<std::pair<std::string, Future>> kept_;  // The last that was used comes first.
};

}  // namespace juliascope
