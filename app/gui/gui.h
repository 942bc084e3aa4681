// The window as the command line sees it. A build with no GUI links absent/, which never has a
// display.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "app/bench/recording.h"
#include "app/bench/trial.h"
#include "render/compute/compute_settings.h"
#include "render/formats/document.h"
#include "render/scene/scene.h"

namespace juliascope {

// There is no display, or none that gives an OpenGL 3.3 context.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WindowOptions {
    // With none, the window opens on the view that it last showed, with `adjust` applied to it.
    std::optional<Document> document;
    std::function<void(Scene&)> adjust;
    bool chooses_limit_once_moved = false;  // If the document's limit is only for its own view.
    std::filesystem::path file_to_list;     // It holds several scenes, for the user to choose from.
    std::filesystem::path kernel_file;
    std::vector<Recording> recordings;
    ComputeSettings settings;
    std::optional<Size> size;
    bool fullscreen = false;
    double ui_scale = 1;
    bool host_copy = false;
    std::string report_path;
};

constexpr int window_samples = 3;  // The window's antialiasing, unless a flag or a file sets it.

bool has_window();

// Returns when the user closes the window.
void run_window(const WindowOptions& options);

// Times whole frames of a trial's scene, by interop and by host copy, in a hidden window.
std::vector<Measurement> measure_frames_offscreen(const Trial& trial, const BenchScene& scene);

}  // namespace juliascope
