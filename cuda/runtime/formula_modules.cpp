#include "cuda/runtime/formula_modules.h"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/formula/ptx.h"
#include "cuda/gpu.h"
#include "cuda/runtime/check.h"
#include "render/formula/program.h"
#include "render/orbit/offset_tracer.h"

namespace juliascope {
namespace embedded {
std::string_view formula_kernels_ptx();  // The PTX of cuda/formula/kernels.cu.
}  // namespace embedded

namespace {

constexpr std::size_t most_kept = 48;

#if CUDART_VERSION >= 12080
KernelEntry compiled(int device, const Job& job, const std::string& name) {
    constexpr const char* doing = "compiling the formula";
    const ProfileRange range("compile formula");
    const std::string ptx = formula_ptx(embedded::formula_kernels_ptx(), job, name);
    check(cudaSetDevice(device), doing);
    cudaLibrary_t library = nullptr;
    check(cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0),
          doing);

    KernelEntry entry{.library = {library, cudaLibraryUnload}};
    const auto function = [&](std::string_view which) -> const void* {
        cudaKernel_t kernel = nullptr;
        const std::string symbol = fmt::format("{}_{}", which, name_of(job.precision));
        check(cudaLibraryGetKernel(&kernel, library, symbol.c_str()), doing);
        // The driver may put off compiling until it is first asked about a kernel.
        cudaFuncAttributes attributes{};
        check(cudaFuncGetAttributes(&attributes, static_cast<const void*>(kernel)), doing);
        return kernel;
    };
    entry.function = function(name);
    if (job.deep) {
        entry.loop = {
            entry.function, nullptr, entry.function,
            name == trace_entry ? sizeof(OffsetTracer::Orbit) : sizeof(OffsetLoop::Orbit)};
        return entry;
    }
    with_precision(job.precision, [&]<typename T>(T) {
        entry.loop = name == trace_entry ? LoopKernels{entry.function, nullptr, entry.function,
                                                       sizeof(typename DirectTracer<T>::Orbit)}
                                         : LoopKernels{nullptr, function("collect"),
                                                       function("resume"), sizeof(DirectOrbit<T>)};
        // The tuned kernel parks an Orbit for each thread.
        if (name == "tuned")
            entry.shared_bytes_per_thread = loop_kernels<SquareLoop<T>>().orbit_bytes;
    });
    return entry;
}
#else
KernelEntry compiled(int /*device*/, const Job& /*job*/, const std::string& /*name*/) {
    throw GpuError(why_no_formulas);
}
#endif

bool is_done(const std::shared_future<KernelEntry>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

bool FormulaModules::ready(const Job& job, std::string_view name) {
    return is_done(find(job, name, false));
}

KernelEntry FormulaModules::entry(const Job& job, std::string_view name) {
    return find(job, name, true).get();
}

FormulaModules::Future FormulaModules::find(const Job& job, std::string_view name,
                                            bool may_overtake) {
    const std::string key = formula_key(job, name);

    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(kept_, [&](const auto& one) { return one.first == key; });
    if (found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
    } else {
        const auto under_way = [](const auto& one) { return !is_done(one.second); };
        if (!may_overtake && std::ranges::any_of(kept_, under_way)) return {};
        if (kept_.size() == most_kept) kept_.pop_back();
        kept_.emplace_front(
            key, std::async(std::launch::async, compiled, device_, job, std::string(name)));
    }
    return kept_.front().second;
}

}  // namespace juliascope
