// The window as the command line sees it. A build with no GUI links absent/, which never has a
// display.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "app/bench/trial.h"
#include "render/core/compute_settings.h"
#include "render/core/scene.h"

namespace juliascope {

// There is no display, or none that gives an OpenGL 3.3 context.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WindowOptions {
    Scene scene;
    ComputeSettings settings;
    std::optional<Size> size;
    bool fullscreen = false;
    double ui_scale = 1;
    bool host_copy = false;
    std::string report_path;
};

bool has_window();

// Returns when the user closes the window.
void run_window(const WindowOptions& options);

// Times whole frames of a trial's scene, by interop and by host copy, in a hidden window.
std::vector<Measurement> measure_frames_offscreen(const Trial& trial, const BenchScene& scene);

}  // namespace juliascope
