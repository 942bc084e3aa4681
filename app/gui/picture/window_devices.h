// The window's Engine. It adds what OpenGL needs, so that the chain is CUDA through interop, CUDA
// with a host copy, and the CPU. It also puts the state of that chain into words.
#pragma once

#include "app/gui/viewport/viewport.h"
#include "render/engine/engine.h"

namespace juliascope {

// `stopped`: CUDA was asked for by name, and does not work.
enum class Path { interop, host_copy, cpu, stopped };
constexpr std::array<std::string_view, 4> path_names{"interop", "host copy", "cpu", "stopped"};

struct DeviceChoice {
    BackendChoice backend = BackendChoice::automatic;
    bool host_copy = false;
    std::vector<int> gpus;  // The window draws with the first.

    bool operator==(const DeviceChoice&) const = default;
};

class WindowDevices {
public:
    // Does nothing if the choice is the same as last time.
    void configure(const DeviceChoice& choice);

    // For a viewport that draws with OpenGL, by the real clock.
    [[nodiscard]] ViewportHost host();
    // For a failure of gpu().
    void step_down(const GpuError& error);

    [[nodiscard]] Path path() const;
    // Whether the path is a second best that the user did not ask for.
    [[nodiscard]] bool fell_back() const { return !engine_.chain().failures().empty(); }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string reason() const;
    [[nodiscard]] std::string hint() const;

    // For questions about the GPU, on the window's own thread. Null unless the GPU is at work.
    [[nodiscard]] Gpu* gpu() const { return path() < Path::cpu ? gpu_.get() : nullptr; }

private:
    std::optional<DeviceChoice> choice_;
    std::unique_ptr<Gpu> gpu_;
    Engine engine_;
};

}  // namespace juliascope
