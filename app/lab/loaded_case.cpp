#include "app/lab/loaded_case.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "app/lab/half_counts.h"
#include "app/lab/mistakes.h"
#include "cuda/launch/launch_shape.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// The guard on each side of an output catches stray stores. It spans several rows of any picture.
constexpr std::ptrdiff_t guard_words = 1 << 16;

template <typename T>
JuliaView<T> view_of(const Frame<T>& frame) {
    return {frame.width, frame.height,    frame.max_iter,  frame.radius_squared, frame.c.re,
            frame.c.im,  frame.center.re, frame.center.im, frame.pixel.re,       frame.pixel.im};
}

// A grid with fewer threads than pixels is taken to share out its tiles, as the tuned kernel does.
Tiles tiles_for(Size size, const LaunchDims& dims) {
    const bool deals = dims.blocks() * dims.block_threads() < static_cast<double>(size.area());
    const int blocks = deals ? static_cast<int>(dims.blocks()) : 1;
    return LaunchShape{deals ? Layout::shared_tiles : Layout::warp_tiles, {32, 1}, blocks, blocks}
        .tiles(size);
}

const std::string& image_for(const ModuleRunner& gpu, const Binary& binary) {
    return gpu.is_simulated() || binary.cubin.empty() ? binary.whole_ptx : binary.cubin;
}

// The name of the kernel's `index`th pointer parameter. The inputs come first, and then the
// outputs.
std::string array_name(const Exercise& exercise, std::size_t index) {
    for (const std::string& parameter : split(exercise.parameters, ',')) {
        if (parameter.find('*') != std::string::npos && index-- == 0)
            return parameter.substr(parameter.rfind(' ') + 1);
    }
    return "counts";  // The ladder's kernels find it in their frame.
}

void require_possible(const LaunchDims& dims, const KernelLimits& limits, Size size) {
    const auto refuse = [&](const std::string& why) {
        throw BadLaunch(fmt::format(
            "for {}x{}, launch() gives a grid of {} and blocks of {}, but {}.", size.width,
            size.height, fmt::join(dims.grid, "x"), fmt::join(dims.block, "x"), why));
    };
    if (dims.blocks() == 0 || dims.block_threads() == 0)
        refuse("no side may be 0. Round up, as (n + block - 1) / block does");
    if (dims.block_threads() > limits.most_block_threads)
        refuse(
            fmt::format("a block of this kernel may have {} threads", limits.most_block_threads));
    if (dims.grid[0] > 0x7fffffff || std::max(dims.grid[1], dims.grid[2]) > 65535 ||
        dims.block[2] > 64)
        refuse("a grid may be 2147483647x65535x65535 at most, and a block 64 deep");
    if (dims.shared_bytes > 48 * 1024)
        refuse(fmt::format("{} bytes of shared memory are over 48 KiB", dims.shared_bytes));
}

}  // namespace

LoadedCase::LoadedCase(ModuleRunner& gpu, const Exercise& exercise, const Binary& binary,
                       const Case& one, OnLaunch on_launch)
    : gpu_(gpu),
      exercise_(exercise),
      case_(one),
      on_launch_(std::move(on_launch)),
      kernel_(gpu.load(image_for(gpu, binary), binary.symbol)) {
    ask_for_launch(binary);
    for (const Words32& input : one.inputs) {
        const std::string name = array_name(exercise, inputs_.size());
        gpu.name_array(inputs_.emplace_back(gpu.upload(input)).get(), input.size(), name);
    }
}

void LoadedCase::ask_for_launch(const Binary& binary) {
    Work work{static_cast<unsigned>(case_.size.area()), static_cast<unsigned>(case_.size.width),
              static_cast<unsigned>(case_.size.height),
              case_.gpus * static_cast<unsigned>(gpu_.info().multiprocessors)};
    std::array<std::uint32_t, sizeof(LaunchDims) / 4> words{};
    const std::shared_ptr<void> answer = gpu_.upload(words);
    void* address = answer.get();
    gpu_.run(gpu_.load(image_for(gpu_, binary), launch_probe), {},
             {&work, static_cast<void*>(&address)});
    gpu_.download(address, words);
    dims_ = std::bit_cast<LaunchDims>(words);
    if (case_.blocks > 0) dims_.grid = {case_.blocks, 1, 1};
    KernelLimits limits = gpu_.limits(kernel_);
    // Registers limit a block's size. A multiprocessor has four partitions, each with 512 registers
    // for each of 32 lanes, and a thread gets its registers in multiples of 8.
    if (gpu_.is_simulated() && binary.registers > 0) {
        limits.most_block_threads =
            std::min(limits.most_block_threads, 4 * 32 * (64 / divide_up(binary.registers, 8)));
    }
    require_possible(dims_, limits, case_.size);
}

LoadedCase::Output LoadedCase::run() {
    Words32 guarded(case_.expected.size() + 2 * guard_words, never_written);
    const auto first = guarded.begin() + guard_words;
    const auto end = guarded.end() - guard_words;
    if (exercise_.problem == Problem::histogram || exercise_.problem == Problem::total)
        std::fill(first, end, 0);
    guarded_output_ = gpu_.upload(guarded);
    gpu_.name_array(output_address(), case_.expected.size(), array_name(exercise_, inputs_.size()));
    const std::shared_ptr<void> warps =
        exercise_.rule == Rule::warp_tiles ? gpu_.upload(std::span(first, guarded.end())) : nullptr;
    if (warps) gpu_.name_array(warps.get(), case_.expected.size(), array_name(exercise_, 1));
    launch(warps.get());

    Output output;
    if (warps) {
        output.warps.resize(case_.expected.size());
        gpu_.download(warps.get(), output.warps);
    }
    gpu_.download(guarded_output_.get(), guarded);
    output.values.assign(first, end);
    output.stray = static_cast<std::size_t>(2 * guard_words -
                                            std::count(guarded.begin(), first, never_written) -
                                            std::count(end, guarded.end(), never_written));
    return output;
}

double LoadedCase::time() {
    return launch(nullptr);
}

std::uint32_t* LoadedCase::output_address() const {
    return static_cast<std::uint32_t*>(guarded_output_.get()) + guard_words;
}

// CUDA reads only as many arguments as the kernel has parameters.
double LoadedCase::launch(void* warps) {
    std::uint32_t* out = output_address();
    const auto [width, height] = case_.size;
    switch (exercise_.problem) {
        case Problem::labels: return launch_with(out, width, height);
        case Problem::sums: return launch_with(inputs_[0].get(), inputs_[1].get(), out, width);
        case Problem::histogram:
        case Problem::total:
        case Problem::edges: return launch_with(inputs_[0].get(), width, out);
        case Problem::transpose: return launch_with(inputs_[0].get(), out, width, height);
        case Problem::julia:
        case Problem::ladder: break;
    }
    if (case_.is_half) return launch_with(half_view_of(case_.job), out);
    return with_precision(case_.precision, [&]<typename T>(T) {
        const Frame<T> frame = make_frame<T>(case_.job, {0, 0, case_.size}, {out});
        return exercise_.problem == Problem::ladder
                   ? launch_with(frame, tiles_for(case_.size, dims_))
                   : launch_with(view_of(frame), out, warps);
    });
}

}  // namespace juliascope
