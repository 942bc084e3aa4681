// Decides how the window's pixels are made: by CUDA through interop, by CUDA with a host copy, or
// by the CPU. When one fails it steps down to the next, and can always say why.
#pragma once

#include <string>

#include "app/gui/viewport/frame_source.h"
#include "cuda/gpu.h"

namespace juliascope {

enum class Path { interop, host_copy, cpu, stopped };
constexpr std::array<std::string_view, 4> path_names{"interop", "host copy", "cpu", "stopped"};

struct EngineChoice {
    BackendChoice backend = BackendChoice::automatic;
    bool host_copy = false;
    std::optional<int> device;

    bool operator==(const EngineChoice&) const = default;
};

class Engine {
public:
    // Does nothing if the choice is the same as last time.
    void configure(const EngineChoice& choice);

    // Null if the path is `stopped`: CUDA was asked for by name, and does not work.
    std::unique_ptr<FrameSource> make_source();

    void step_down(const GpuError& error);

    // Changes whenever the sources made so far should be replaced.
    [[nodiscard]] int generation() const { return generation_; }

    [[nodiscard]] Path path() const { return path_; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] const std::string& reason() const { return reason_; }
    [[nodiscard]] const std::string& hint() const { return hint_; }

    // Whether the path is a second best that the user did not ask for.
    [[nodiscard]] bool fell_back() const { return fell_back_; }

    // For the window's own thread. Null unless the GPU is at work.
    [[nodiscard]] Gpu* gpu() const { return gpu_.get(); }

private:
    void take(Path path, std::string reason);

    std::optional<EngineChoice> choice_;
    BackendChoice backend_ = BackendChoice::automatic;
    std::unique_ptr<Gpu> gpu_;
    Path path_ = Path::cpu;
    std::string reason_;
    std::string hint_;
    bool fell_back_ = false;
    int generation_ = 0;
};

}  // namespace juliascope
