// Has the driver compile typed formulas and colourings, on a thread of their own, and keeps the
// last few. The driver also keeps what it has compiled on disk, from one run to the next.
#pragma once

#include <cuda_runtime_api.h>

#include <future>
#include <list>
#include <mutex>

#include "cuda/runtime/kernel_entry.h"
#include "render/compute/job.h"

namespace juliascope {

struct PaintShape;
struct ShadeProgram;

// Empty if this build can load formulas.
constexpr const char* why_no_formulas =
    CUDART_VERSION >= 12080 ? ""
                            : "typed formulas and colourings need a build with CUDA 12.8 or later.";

// All who use one GPU share it, so that no formula is compiled twice. Any thread may use it.
class FormulaModules {
public:
    explicit FormulaModules(int device) : device_(device) {}

    // Whether entry() would return at once. If not, it starts to compile, unless already busy.
    bool ready(const Job& job, std::string_view name);

    // Waits for the function with that name; see ptx.h. Throws GpuError.
    KernelEntry entry(const Job& job, std::string_view name);
    // The same for the kernel that works out shades, which is small and soon compiled.
    KernelEntry shader(const std::shared_ptr<const ShadeProgram>& program);
    // The paint kernel for that shape, if it has been compiled. If not, it starts to compile.
    std::optional<KernelEntry> painter(const PaintShape& shape, bool waits);

private:
    using Future = std::shared_future<KernelEntry>;

    // Finds or starts a compile. Without `may_overtake`, gives an invalid Future if it must queue.
    Future find(const Job& job, std::string_view name, bool may_overtake);
    Future find(const std::string& key, const std::function<KernelEntry()>& compile,
                bool may_overtake);

    int device_;
    std::mutex mutex_;
    std::list<std::pair<std::string, Future>> kept_;  // The last that was used comes first.
};

}  // namespace juliascope
