// One case on the GPU, ready for a student's kernel: its memory, its arguments and its launch.
#pragma once

#include "app/lab/cases.h"
#include "app/lab/compile.h"
#include "cuda/module_runner.h"

namespace juliascope {

// The file's launch() asks for what no GPU can do.
class BadLaunch : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class LoadedCase {
public:
    // Is told just before each launch of the kernel, with true, and again when that has ended.
    using OnLaunch = std::function<void(bool running)>;

    // Runs the file's launch(). All that it is given must outlive it. Throws BadLaunch, and like
    // the rest, GpuError.
    LoadedCase(ModuleRunner& gpu, const Exercise& exercise, const Binary& binary, const Case& one,
               OnLaunch on_launch);

    struct Output {
        Words32 values;
        std::size_t stray = 0;  // See Mistakes.
        Words32 warps;          // For the rule on tiles: the warp that each pixel says it had.
    };

    // Runs the kernel on a fresh output.
    Output run();
    // Runs it again, and returns its milliseconds.
    double time();

    [[nodiscard]] const LaunchDims& dims() const { return dims_; }
    [[nodiscard]] int registers() const { return gpu_.limits(kernel_).registers; }
    [[nodiscard]] double occupancy() const { return gpu_.occupancy(kernel_, dims_); }

private:
    void ask_for_launch(const Binary& binary);
    [[nodiscard]] std::uint32_t* output_address() const;
    double launch(void* warps);
    template <typename... Arguments>
    double launch_with(Arguments... arguments) {
        on_launch_(true);
        const double ms = gpu_.run(kernel_, dims_, {static_cast<void*>(&arguments)...});
        on_launch_(false);
        return ms;
    }

    ModuleRunner& gpu_;
    const Exercise& exercise_;
    const Case& case_;
    OnLaunch on_launch_;
    ModuleRunner::Kernel kernel_;
    LaunchDims dims_;
    std::vector<std::shared_ptr<void>> inputs_;
    std::shared_ptr<void> guarded_output_;
};

}  // namespace juliascope
