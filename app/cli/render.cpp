// juliascope render: one scene to one file.
#include <fmt/format.h>

#include "app/cli/cluster.h"
#include "app/cli/commands.h"
#include "app/cli/export_run.h"
#include "app/cli/file_options.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/cli/size_options.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// The threads share strips, and a PNG's compression, so those stages have no time of their own.
std::string time_with_stages(double total_ms, const StageTimes& times, bool in_one_piece) {
    std::string text = duration_text(total_ms) + " (";
    for (const ExportStage stage :
         {ExportStage::planning, ExportStage::iterating, ExportStage::colouring}) {
        if (stage != ExportStage::planning && (!in_one_piece || times[stage] == 0)) continue;
        text += fmt::format("{} {}, ", export_stage_names.at(static_cast<std::size_t>(stage)),
                            duration_text(times[stage]));
        total_ms -= times[stage];
    }
    return text + fmt::format("{} {})", in_one_piece ? "starting and saving" : "strips",
                              duration_text(std::max(0.0, total_ms)));
}

}  // namespace

void render_to_file(const ExportRequest& request, const ComputeSettings& settings, Size size,
                    const std::filesystem::path& path, IfExists if_exists,
                    const FileOptions& options, const Stopwatch& since_start) {
    ExportRun run(settings, path);
    ImageFile file(path, size, if_exists, options);
    const std::optional<ExportResult> result = export_image(request, file, run.pool());
    if (!result) throw std::runtime_error("interrupted. Nothing was written.");

    const std::string worker = run.finish(result->warnings);
    if (file.holds_numbers() && request.scene.samples > 1)
        notify("a .npy file has one sample a pixel.");
    const std::string names =
        path.string() + (options.sidecar ? " and " + sidecar_name(path).string() : "");
    fmt::print("Wrote {}: {}x{} in {}, {} {}, in {} on {}.\n", plain_text(names, 4096), size.width,
               size.height, name_of(result->precision),
               request.scene.chooses_limit ? "chosen iteration limit" : "iteration limit",
               with_commas(result->limit),
               time_with_stages(since_start.elapsed_ms(), run.pool().times(),
                                fits_in_one_piece(size, run.pool()) && !file.holds_data()),
               worker);
}

void render_command(Arguments arguments) {
    const Stopwatch since_start;
    SceneOptions scene_options;
    SizeOptions size_options;
    FileFlags file_flags;
    Cluster cluster;
    ComputeSettings settings;
    std::string output;
    bool sidecar = false;

    CommandLine command{"juliascope render", "Writes one picture to a file. Needs no display.", {}};
    command.options.push_back(
        {"-o,--output", "FILE",
         "A .png, .jpg, .ppm or .exr picture, an .svg or .pdf figure, or .npy numbers",
         [&](const std::string& text) { output = text; }});
    size_options.add_to(command);
    file_flags.add_to(command, true);
    command.add_switch("--sidecar", "Beside a .npy, write a .json with its scene and its basins",
                       sidecar);
    scene_options.add_to(command);
    add_compute_options(command, settings);
    cluster.add_to(command);
    if (!command.parse(arguments)) return;
    if (output.empty()) throw InputError("render needs a file to write. Add -o picture.png.");
    if (const int processes = cluster.shard().count; processes > 1) {
        throw InputError(
            fmt::format("{} processes cannot share one picture, since it is one file. Start one, "
                        "or give each its own -o and add --shard 0/1.",
                        processes));
    }
    size_options.settle();
    Cluster::choose_device(settings);

    const Document document = scene_options.resolve();
    const ExportRecord record = size_options.record_for(document);
    FileOptions options = file_flags.resolve(record.pixels, format_of(output));
    options.sidecar = sidecar;
    render_to_file(request_for(document, record), settings, record.size, output, IfExists::replace,
                   options, since_start);
}

}  // namespace juliascope
