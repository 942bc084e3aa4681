#include "app/simulator/simulated_gpu.h"

#include <algorithm>
#include <cstring>

#include "app/simulator/parser.h"
#include "app/simulator/scheduler.h"

namespace juliascope::simulator {
namespace {

constexpr std::size_t most_shared_bytes = 48 * 1024;

// The pointers that the simulator hands out are its own addresses, as a GPU's are.
Word address_of(const void* pointer) {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

}  // namespace

SimulatedGpu::SimulatedGpu(std::string source_name, double limit_s)
    : info_{0, "a simulated GPU", "sm_" + std::to_string(architecture), multiprocessors},
      source_name_(std::move(source_name)),
      most_steps_(static_cast<Word>(limit_s * steps_per_second)) {}

SimulatedGpu::Module& SimulatedGpu::module_of(const std::string& ptx) {
    if (const auto found = modules_.find(ptx); found != modules_.end()) return found->second;
    Module& module = modules_.emplace(ptx, Module{parse_ptx(ptx, source_name_), {}}).first->second;
    for (Variable& variable : module.program.variables) {
        const Word address =
            module.variables.emplace_back(memory_.allocate(std::move(variable.bytes)));
        for (const auto& [offset, target] : variable.pointers) {
            std::byte* const place = &memory_.around(address)->bytes[offset];
            Word pointer = 0;
            std::memcpy(&pointer, place, sizeof pointer);
            pointer += module.variables.at(target);
            std::memcpy(place, &pointer, sizeof pointer);
        }
    }
    return module;
}

ModuleRunner::Kernel SimulatedGpu::load(const std::string& image, const std::string& symbol) {
    const Module& module = module_of(image);
    const auto kernel = std::ranges::find(module.program.functions, symbol, &Function::name);
    if (kernel == module.program.functions.end() || !kernel->is_defined)
        throw Unsupported("a module that lacks the kernel");
    homes_[&*kernel] = &module;
    return &*kernel;
}

KernelLimits SimulatedGpu::limits(Kernel kernel) {
    return {0, static_cast<int>(static_cast<const Function*>(kernel)->most_block_threads)};
}

double SimulatedGpu::run(Kernel kernel, const LaunchDims& dims, std::vector<void*> arguments) {
    const Module& module = *homes_.at(kernel);
    const Function& function = *static_cast<const Function*>(kernel);
    if (module.program.static_shared_bytes + dims.shared_bytes > most_shared_bytes)
        throw Crash("the launch fails, since a block's shared memory is over 48 KiB in all.", 0);
    if (function.parameters.size() > arguments.size())
        throw Unsupported("a kernel with more parameters than it is given");
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; const Slot slot : function.parameters) {
        bytes.resize(slot.offset + slot.bytes);
        std::copy_n(static_cast<const std::byte*>(arguments[i++]), slot.bytes,
                    bytes.data() + slot.offset);
    }
    memory_.forget_uses();
    Grid grid{module.program, function,  module.variables, dims,     multiprocessors, bytes,
              memory_,        findings_, printed_,         inspects, most_steps_};
    last_launch_ = run_grid(grid);
    return 0;
}

std::shared_ptr<void> SimulatedGpu::upload(std::span<const std::uint32_t> words) {
    const std::span<const std::byte> bytes = std::as_bytes(words);
    const Word address = memory_.allocate({bytes.begin(), bytes.end()});
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {reinterpret_cast<void*>(address), [this, address](void*) { memory_.free(address); }};
}

void SimulatedGpu::download(const void* memory, std::span<std::uint32_t> words) {
    const Allocation* allocation = memory_.around(address_of(memory));
    if (allocation == nullptr) throw Crash("the kernel frees memory that is not its own.", 0);
    std::memcpy(words.data(), allocation->bytes.data(), words.size_bytes());
}

void SimulatedGpu::name_array(const void* first, std::size_t words, std::string_view name) {
    Allocation& allocation = *memory_.around(address_of(first));
    allocation.array_address = address_of(first);
    allocation.array_bytes = 4 * words;
    allocation.name = name;
}

}  // namespace juliascope::simulator
