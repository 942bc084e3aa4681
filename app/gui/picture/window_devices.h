// The window's chain of devices: CUDA through interop, CUDA with a host copy, and the CPU. It also
// puts the state of that chain into words.
#pragma once

#include "app/gui/viewport/viewport.h"
#include "cuda/gpu.h"

namespace juliascope {

// `stopped`: CUDA was asked for by name, and does not work.
enum class Path { interop, host_copy, cpu, stopped };
constexpr std::array<std::string_view, 4> path_names{"interop", "host copy", "cpu", "stopped"};

struct DeviceChoice {
    BackendChoice backend = BackendChoice::automatic;
    bool host_copy = false;
    std::optional<int> device;

    bool operator==(const DeviceChoice&) const = default;
};

class WindowDevices {
public:
    // Does nothing if the choice is the same as last time.
    void configure(const DeviceChoice& choice);

    // For a viewport that draws with OpenGL, by the real clock.
    [[nodiscard]] ViewportHost host();
    // For a failure of gpu().
    void step_down(const GpuError& error) { chain_.step_down(chain_.state().generation, error); }

    [[nodiscard]] Path path() const { return paths_.at(chain_.state().link); }
    // Whether the path is a second best that the user did not ask for.
    [[nodiscard]] bool fell_back() const { return chain_.state().link > 0; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] std::string reason() const;
    [[nodiscard]] std::string hint() const;

    // For questions about the GPU, on the window's own thread. Null unless the GPU is at work.
    [[nodiscard]] Gpu* gpu() const { return path() < Path::cpu ? gpu_.get() : nullptr; }

private:
    std::optional<DeviceChoice> choice_;
    std::unique_ptr<Gpu> gpu_;
    std::vector<Path> paths_{Path::stopped};  // Of each link, and then `stopped`.
    DeviceChain chain_;
};

}  // namespace juliascope
