// juliascope render: one scene to one file.
#include <fmt/format.h>

#include "app/cli/cluster.h"
#include "app/cli/commands.h"
#include "app/cli/export_run.h"
#include "app/cli/file_options.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/export/paper.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

struct PrintOptions {
    void add_to(CommandLine& command) {
        command.options.push_back({"--paper", "NAME",
                                   "Size it for a sheet: " + join(paper_names, ", "),
                                   [this](Text text) { paper = parse_choice(text, paper_names); }});
        command.options.push_back(
            {"--orientation", "NAME", "The sheet is landscape or portrait [landscape]",
             [this](Text text) {
                 orientation = parse_enum<Orientation>(text, orientation_names);
             }});
        command.options.push_back({"--dpi", "N",
                                   "Dots an inch, for --paper and for the file's header [300]",
                                   [this](Text text) { dpi = parse_dpi(text); }});
    }

    void apply(std::optional<Size>& size) {
        if (orientation && !paper)
            throw InputError("--orientation turns a sheet of paper. Add --paper, or give --size.");
        if (!paper) return;
        if (size) throw InputError("--paper and --size each give the size. Leave one out.");
        dpi = dpi.value_or(default_dpi);
        size = paper_size(*paper, orientation.value_or(Orientation::landscape), *dpi);
    }

    std::optional<std::size_t> paper;
    std::optional<Orientation> orientation;
    std::optional<double> dpi;
};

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
    fmt::print("Wrote {}: {}x{} in {}, {} {}, in {} on {}.\n", plain_text(path.string(), 4096),
               size.width, size.height, name_of(result->precision),
               request.scene.chooses_limit ? "chosen iteration limit" : "iteration limit",
               with_commas(result->limit),
               time_with_stages(since_start.elapsed_ms(), run.pool().times(),
                                fits_in_one_piece(size, run.pool())),
               worker);
}

void render_command(Arguments arguments) {
    const Stopwatch since_start;
    SceneOptions scene_options;
    PrintOptions print;
    FileFlags file_flags;
    Cluster cluster;
    ComputeSettings settings;
    std::optional<Size> size;
    std::string output;

    CommandLine command{"juliascope render", "Writes one picture to a file. Needs no display.", {}};
    command.options.push_back({"-o,--output", "FILE",
                               "A .png, .jpg or .ppm picture, or .npy numbers",
                               [&](const std::string& text) { output = text; }});
    add_size_option(command, "The picture's size in pixels [that of --scene, or 1920x1080]", size);
    print.add_to(command);
    file_flags.add_to(command, true);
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
    print.apply(size);
    Cluster::choose_device(settings);

    const Document document = scene_options.resolve();
    ExportRecord record{size.value_or(default_render_size)};
    if (document.exported && size.value_or(document.exported->size) == document.exported->size)
        record = *document.exported;
    render_to_file({document.scene, print.dpi.value_or(record.dpi), record.precision, 1,
                    document.exported && document.exported->limit_chosen},
                   settings, record.size, output, IfExists::replace,
                   file_flags.resolve(document.exported.value_or(record).pixels, format_of(output)),
                   since_start);
}

}  // namespace juliascope
