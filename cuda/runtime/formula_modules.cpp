#include "cuda/runtime/formula_modules.h"

#include <fmt/format.h>

#include <algorithm>

#include "cuda/formula/ptx.h"
#include "cuda/formula/shade_ptx.h"
#include "cuda/gpu.h"
#include "cuda/runtime/check.h"
#include "render/loop/choose_loop.h"

namespace juliascope {
namespace embedded {
std::string_view formula_kernels_ptx();  // The PTX of cuda/formula/kernels.cu.
}  // namespace embedded

namespace {

constexpr std::size_t most_kept = 48;

// A compiled module.
class Library {
public:
#if CUDART_VERSION >= 12080
    Library(int device, const std::string& ptx) {
        check(cudaSetDevice(device), doing);
        cudaLibrary_t library = nullptr;
        check(cudaLibraryLoadData(&library, ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0),
              doing);
        owner_ = {library, cudaLibraryUnload};
    }

    [[nodiscard]] const void* function(const std::string& symbol) const {
        cudaKernel_t kernel = nullptr;
        check(
            cudaLibraryGetKernel(&kernel, static_cast<cudaLibrary_t>(owner_.get()), symbol.c_str()),
            doing);
        // The driver may put off compiling until it is first asked about a kernel.
        cudaFuncAttributes attributes{};
        check(cudaFuncGetAttributes(&attributes, static_cast<const void*>(kernel)), doing);
        return kernel;
    }
#else
    Library(int /*device*/, const std::string& /*ptx*/) {
        throw GpuError(why_no_formulas);
    }
    [[nodiscard]] const void* function(const std::string& /*symbol*/) const {
        return nullptr;
    }
#endif

    [[nodiscard]] KernelEntry entry(const std::string& symbol) const {
        return {.function = function(symbol), .library = owner_};
    }

private:
    static constexpr const char* doing = "compiling the formula";
    std::shared_ptr<void> owner_;
};

KernelEntry compiled_reducer(int device, const Job& job) {
    KernelEntry entry =
        Library(device, reducer_ptx(embedded::formula_kernels_ptx(), job)).entry(reducer_name(job));
    entry.loop = {entry.function, nullptr, entry.function,
                  with_reducer(job, {}, {}, []<typename Loop>(const Loop& /*loop*/) {
                      return sizeof(typename Loop::Orbit);
                  })};
    return entry;
}

KernelEntry compiled(int device, const Job& job, const std::string& name) {
    const ProfileRange range("compile formula");
    if (name == reduce_entry) return compiled_reducer(device, job);
    const Library library(device, formula_ptx(embedded::formula_kernels_ptx(), job, name));
    const auto symbol = [&](std::string_view which) {
        return fmt::format("{}_{}", which, name_of(job.precision));
    };
    KernelEntry entry = library.entry(symbol(name));
    if (job.deep) {
        entry.loop = {
            entry.function, nullptr, entry.function,
            name == trace_entry ? sizeof(OffsetTracer::Orbit) : sizeof(OffsetLoop::Orbit)};
        return entry;
    }
    with_precision(job.precision, [&]<typename T>(T) {
        entry.loop = name == trace_entry
                         ? LoopKernels{entry.function, nullptr, entry.function,
                                       sizeof(typename DirectTracer<T>::Orbit)}
                         : LoopKernels{nullptr, library.function(symbol("collect")),
                                       library.function(symbol("resume")), sizeof(DirectOrbit<T>)};
        // The tuned kernel parks an Orbit for each thread.
        if (name == "tuned")
            entry.shared_bytes_per_thread = loop_kernels<SquareLoop<T>>().orbit_bytes;
    });
    return entry;
}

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

KernelEntry FormulaModules::shader(const std::shared_ptr<const ShadeProgram>& program) {
    const auto compile = [device = device_, program] {
        return Library(device, shader_ptx(embedded::formula_kernels_ptx(), *program))
            .entry(shader_name(*program));
    };
    return find(shader_key(*program), compile, true).get();
}

std::optional<KernelEntry> FormulaModules::painter(const PaintShape& shape, bool waits) {
    if (*why_no_formulas != '\0') return std::nullopt;
    const auto compile = [device = device_, shape] {
        return Library(device, shape.ptx(embedded::formula_kernels_ptx())).entry(PaintShape::name);
    };
    const Future future = find(shape.key(), compile, waits);
    return waits || is_done(future) ? std::optional(future.get()) : std::nullopt;
}

FormulaModules::Future FormulaModules::find(const Job& job, std::string_view name,
                                            bool may_overtake) {
    return find(
        name == reduce_entry ? reducer_key(job) : formula_key(job, name),
        [device = device_, job, name = std::string(name)] { return compiled(device, job, name); },
        may_overtake);
}

FormulaModules::Future FormulaModules::find(const std::string& key,
                                            const std::function<KernelEntry()>& compile,
                                            bool may_overtake) {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(kept_, [&](const auto& one) { return one.first == key; });
    if (found != kept_.end()) {
        kept_.splice(kept_.begin(), kept_, found);
    } else {
        const auto under_way = [](const auto& one) { return !is_done(one.second); };
        if (!may_overtake && std::ranges::any_of(kept_, under_way)) return {};
        if (kept_.size() == most_kept) kept_.pop_back();
        kept_.emplace_front(key, std::async(std::launch::async, compile));
    }
    return kept_.front().second;
}

}  // namespace juliascope
