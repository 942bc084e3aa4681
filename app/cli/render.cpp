// juliascope render: one scene to one file.
#include <fmt/core.h>

#include "app/chosen_backend.h"
#include "app/cli/commands.h"
#include "app/cli/interrupt.h"
#include "app/cli/shared_options.h"
#include "app/cli/status_line.h"
#include "app/notify.h"
#include "render/core/error.h"
#include "render/io/export.h"

namespace juliascope {

void render_to_file(const Scene& scene, const ComputeSettings& settings, Size size,
                    const std::filesystem::path& path, IfExists if_exists) {
    const InterruptGuard interrupts;
    ImageFile file(path, size, if_exists);
    ChosenBackend backend(settings);

    std::optional<ExportResult> result;
    {
        StatusLine status;
        ExportControl control;
        control.cancel = &InterruptGuard::flag();
        if (status.visible()) {
            control.on_progress = [&status, name = backend.describe(settings)](double share) {
                status.show(fmt::format("{:3.0f}% on {}", 100 * share, name));
            };
        }
        result = export_image(scene, backend, settings, file, control);
    }
    if (!result) throw std::runtime_error("interrupted. Nothing was written.");

    // Notes come last, so that a run which fails prints its error and nothing else.
    if (!backend.fallback_reason().empty()) notify("used the CPU: " + backend.fallback_reason());
    if (backend.on_gpu()) warn_about_kernel(settings.launch);
    if (!result->precision.resolves) notify(result->precision.warning());
    if (file.holds_counts() && scene.samples > 1) notify("a .npy file has one sample a pixel.");
    fmt::print("Wrote {}: {}x{} in {}, computed in {:.2f} ms on {}.\n", path.string(), size.width,
               size.height, name_of(result->precision.precision), result->compute_ms,
               backend.describe(settings));
}

void render_command(Arguments arguments) {
    Scene scene;
    ComputeSettings settings;
    std::optional<Size> size;
    std::string output;
    CommandLine command{"juliascope render", "Writes one picture to a file. Needs no display.", {}};
    command.options.push_back({"-o,--output", "FILE", "A .png or .ppm picture, or .npy counts",
                               [&](const std::string& text) { output = text; }});
    add_size_option(command, "The picture's size in pixels [1920x1080]", size);
    add_scene_options(command, scene);
    add_compute_options(command, settings);
    if (!command.parse(arguments)) return;
    if (output.empty()) throw InputError("render needs a file to write. Add -o picture.png.");
    render_to_file(scene, settings, size.value_or(default_render_size), output, IfExists::replace);
}

}  // namespace juliascope
