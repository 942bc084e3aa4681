// juliascope animate: a moving scene to frames, a video or a stream.
#include <fmt/format.h>

#include "app/cli/cluster.h"
#include "app/cli/commands.h"
#include "app/cli/export_run.h"
#include "app/cli/file_options.h"
#include "app/cli/motion_options.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr const char* footer = R"(Examples:
  juliascope animate --film film.toml -o film.mp4
  juliascope animate --preset seahorses --zoom --frames 1800 --strip on -o dive.mp4
  juliascope animate --c 0.7885,0 --path circle -o frames/%05d.png
  juliascope animate --keyframe a.toml --keyframe b.png --loop -o tour.webm)";

std::string limits_text(const FilmResult& result) {
    if (result.written == 0) return "";
    return result.least_limit == result.most_limit
               ? fmt::format(", iteration limit {},", with_commas(result.most_limit))
               : fmt::format(", iteration limits {} to {},", with_commas(result.least_limit),
                             with_commas(result.most_limit));
}

}  // namespace

void animate_command(Arguments arguments) {
    const Stopwatch since_start;
    FilmRequest request;
    MotionOptions motion;
    FileFlags file_flags;
    SceneOptions scene_options;
    Cluster cluster;
    ComputeSettings settings;
    std::optional<Size> size;
    std::optional<int> moments;

    CommandLine command{"juliascope animate",
                        "Makes a film from its file, or a zoom, a path of c, a palette cycle or a "
                        "tour. Needs no display.",
                        {},
                        footer};
    command.options.push_back(
        {"-o,--output", "FILE",
         "An .mp4, .webm or .gif; numbered frames, as frames/%05d.png; or - for PPMs",
         [&](Text text) { request.output = text; }});
    add_size_option(command, "A frame's size in pixels [1920x1080, or the film's]", size);
    command.add_switch("--resume", "Skip the numbered frames that are there already",
                       request.resume);
    command.options.push_back(
        {"--motion-blur", "N", "Each frame is the mean of N moments, up to 64 [1]",
         [&](Text text) { moments = static_cast<int>(parse_integer(text, 1, max_moments)); }});
    command.options.push_back(
        {"--strip", "on|off",
         "Compute a zoom on a fixed centre only once; far quicker for a slow zoom [off]",
         [&](Text text) { request.from_strip = parse_switch(text); }});
    command.options.push_back({"--soundtrack", "FILE",
                               "Sound for an .mp4 or a .webm, cut to its length",
                               [&](Text text) { request.video.soundtrack = text; }});
    command.options.push_back(
        {"--encoder", "NAME", "hardware, software, or auto for hardware where that works [auto]",
         [&](Text text) {
             request.video.encoder = parse_enum<EncoderChoice>(text, encoder_choice_names);
         }});
    file_flags.add_to(command, false);
    cluster.add_to(command);
    motion.add_to(command);
    scene_options.add_to(command);
    add_compute_options(command, settings);
    if (!command.parse(arguments)) return;
    if (request.output.empty())
        throw InputError("animate needs somewhere to write. Add -o film.mp4.");
    if (request.output == "-" && is_terminal(stdout))
        throw InputError(
            "-o - writes pictures to standard output, which is a terminal. Pipe it to a program.");

    if (request.output == "-") make_binary(stdout);
    Film& film = request.film;
    film = motion.resolve(scene_options);
    film.size = size.value_or(film.size);
    film.moments = moments.value_or(film.moments);
    request.options =
        file_flags.resolve({}, image_format_of(request.output).value_or(ImageFormat::png));
    request.shard = cluster.shard();
    Cluster::choose_device(settings);

    ExportRun run(settings, request.output);
    const std::optional<FilmResult> result = export_film(request, run.pool());
    if (!result)
        throw std::runtime_error(
            "interrupted. Only finished files were kept; --resume carries on with numbered "
            "frames.");
    const std::string worker = run.finish(result->warnings);
    if (const Shard shard = request.shard; shard.count > 1) {
        notify(fmt::format("this was share {}/{} of {} frames. Other processes must make the rest.",
                           shard.index, shard.count, film.frames()));
    }
    fmt::print(
        request.output == "-" ? stderr : stdout,
        "Wrote {}: {} frame{} of {}x{}{} in {:.2f} s on {}.{}{}\n",
        request.output == "-" ? "the stream" : plain_text(request.output.string(), 4096),
        result->written, result->written == 1 ? "" : "s", film.size.width, film.size.height,
        limits_text(*result), since_start.elapsed_ms() / 1000, worker,
        result->skipped > 0 ? fmt::format(" Skipped {} that were finished.", result->skipped) : "",
        result->written > 0 ? " " + result->slowest_stage : "");
}

}  // namespace juliascope
