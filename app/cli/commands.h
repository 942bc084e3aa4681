// The commands, each in a file of its own. They report failure by throwing.
#pragma once

#include <filesystem>

#include "app/cli/command_line.h"
#include "app/cli/size_options.h"
#include "render/base/atomic_file.h"
#include "render/base/stopwatch.h"
#include "render/compute/compute_settings.h"
#include "render/export/export.h"
#include "render/scene/scene.h"

namespace juliascope {

void window_command(Arguments arguments);
void render_command(Arguments arguments);
void animate_command(Arguments arguments);
void find_command(Arguments arguments);
void bench_command(Arguments arguments);
void info_command(Arguments arguments);
// This one returns its exit status.
int lab_command(Arguments arguments);

// What `render` does once it has read its flags. The window does it too when it has no display.
void render_to_file(const ExportRequest& request, const ComputeSettings& settings, Size size,
                    const std::filesystem::path& path, IfExists if_exists,
                    const FileOptions& options = {}, const Stopwatch& since_start = {});

}  // namespace juliascope
