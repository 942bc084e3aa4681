// juliascope animate: a moving scene to frames, a video or a stream.
#include <fmt/format.h>
#include <numeric>

#include "app/cli/cluster.h"
#include "app/cli/commands.h"
#include "app/cli/export_run.h"
#include "app/cli/file_options.h"
#include "app/cli/scene_options.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "app/messages/notify.h"
#include "render/base/error.h"
#include "render/formats/open.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

constexpr const char* footer = R"(Examples:
  juliascope animate --preset deep-100 --zoom --frames 600 -o dive.mp4
  juliascope animate --c 0.7885,0 --path circle -o frames/%05d.png
  juliascope animate --keyframe a.toml --keyframe b.png --loop -o tour.webm)";

constexpr int max_frames = 1'000'000;

// The flags that say what moves.
class MotionOptions {
public:
    void add_to(CommandLine& command) {
        const auto add = [&](const char* flag, const char* value, const char* help, auto apply) {
            command.options.push_back({flag, value, help, apply});
        };
        add("--frames", "N", "How many frames [300]",
            [this](Text text) { frames_ = static_cast<int>(parse_integer(text, 1, max_frames)); });
        command.add_switch("--zoom", "Zoom in on the scene's centre, and end at its span", zoom_);
        add("--from-span", "H", "The span that the zoom starts at [the whole set's]",
            [this](Text text) {
                Scene start;
                scene_field("span").set(start, text);
                animation_.zoom_from = start.view.span;
            });
        add("--path", "NAME", "Move c along a line, a circle, or the edge of the cardioid",
            [this](Text text) { shape_ = parse_enum<CPath::Shape>(text, CPath::shape_names); });
        add("--to", "RE,IM", "The end of the line",
            [this](Text text) { to_ = read_typed_point(text); });
        add("--around", "RE,IM", "The centre of the circle, which passes through c [0,0]",
            [this](Text text) { around_ = read_typed_point(text); });
        command.add_switch("--cycle", "Take the colours once around the palette", animation_.cycle);
        add("--keyframe", "FILE", "A stop of a tour; give it once for each",
            [this](Text text) { keyframes_.push_back(text); });
        command.add_switch("--loop", "End the tour where it began", animation_.loop);
        add("--leg-seconds", "LIST", "The time for each leg of the tour, as in 4,10,2.5",
            [this](Text text) {
                animation_.leg_lengths.clear();
                for (const std::string& part : split(text, ','))
                    animation_.leg_lengths.push_back(parse_number(part, 0.01, 1e5));
            });
        add("--spin", "DEG", "Turn the view by this much, and end at the scene's rotation",
            [this](Text text) { animation_.spin_deg = parse_number(text, -1e6, 1e6); });
        add("--ease", "NAME",
            "Start from rest (in), come to rest (out), both or none [both for a tour's legs, else "
            "none]",
            [this](Text text) { animation_.easing = parse_enum<Easing>(text, easing_names); });
    }

    [[nodiscard]] Animation resolve(const SceneOptions& scene_options, const Scene& scene,
                                    double frames_per_second) const {
        check(scene_options);
        Animation animation = animation_;
        for (const std::string& path : keyframes_) {
            const Document document = open_scene(path);
            print_warnings(path, document.warnings);
            scene_options.adjust(animation.keyframes.emplace_back(document.scene));
        }
        if (keyframes_.empty()) animation.keyframes = {scene};
        animation.frames = frames_.value_or(animation.frames);
        if (!animation.leg_lengths.empty()) time_legs(animation, frames_per_second);
        if (shape_) animation.path = {*shape_, to_.value_or(around_.value_or(DecimalPoint{}))};
        if (zoom_ && !animation.zoom_from) animation.zoom_from = whole_view(scene.formula).span;
        if (shape_ && !c_matters(scene.formula)) {
            throw InputError(
                "--path moves c, and this picture would not change with it. It needs --plane "
                "dynamic, and a formula that has c.");
        }
        if (!animation.moves()) {
            throw InputError(
                shape_ ? "the path would start and end at c. Change --c, --to or --around."
                       : fmt::format("the zoom would start and end at the span {}. Give its end "
                                     "with --span or --scene.",
                                     scene.view.span.text()));
        }
        const bool zooms = animation.zoom_from || animation.keyframes.size() > 1;
        if (zooms && !scene_options.has("steady") &&
            std::ranges::any_of(animation.keyframes, may_flash))
            notify(
                "a scene has steady off, as all of format 1 have, so its colours may flash in a "
                "zoom. Add --steady on.");
        return animation;
    }

private:
    static bool may_flash(const Scene& scene) {
        return !scene.colouring.steady && scene.view.span.magnitude() < -1;
    }

    void time_legs(Animation& animation, double frames_per_second) const {
        const std::vector<double>& seconds = animation.leg_lengths;
        if (frames_)
            throw InputError(
                "--leg-seconds and --frames each give the film's length. Leave one out.");
        if (seconds.size() != animation.legs()) {
            throw InputError(
                fmt::format("--leg-seconds takes one time for each leg of the tour: {}, not {}.",
                            animation.legs(), seconds.size()));
        }
        const double frames =
            std::round(frames_per_second * std::accumulate(seconds.begin(), seconds.end(), 0.0));
        if (frames >= max_frames)
            throw InputError("--leg-seconds makes over 1,000,000 frames, which is the limit.");
        // An open film has a frame at each end.
        animation.frames = std::max(1, static_cast<int>(frames)) + (animation.closed() ? 0 : 1);
    }

    void check(const SceneOptions& scene_options) const {
        const bool zooms = zoom_ || animation_.zoom_from;
        const bool tours = !keyframes_.empty();
        const auto refuse = [](bool wrong, const char* message) {
            if (wrong) throw InputError(message);
        };
        refuse(!zooms && !shape_ && !animation_.cycle && animation_.spin_deg == 0 && !tours,
               "nothing moves. Add --zoom, --path, --cycle, --spin, or --keyframe twice.");
        refuse((shape_ == CPath::Shape::line) != to_.has_value(),
               "--path line and --to go together: the line runs from c to that point.");
        refuse(around_ && shape_ != CPath::Shape::circle,
               "--around is the centre of --path circle.");
        refuse(keyframes_.size() == 1 ||
                   ((animation_.loop || !animation_.leg_lengths.empty()) && !tours),
               "a tour needs --keyframe at least twice.");
        refuse(tours && (zooms || shape_ || scene_options.names_a_view()),
               "a tour takes its formulas, c and views from its keyframes alone.");
    }

    Animation animation_;
    std::optional<int> frames_;
    bool zoom_ = false;
    std::optional<CPath::Shape> shape_;
    std::optional<DecimalPoint> to_;
    std::optional<DecimalPoint> around_;
    std::vector<std::string> keyframes_;
};

}  // namespace

void animate_command(Arguments arguments) {
    FilmRequest request;
    MotionOptions motion;
    FileFlags file_flags;
    SceneOptions scene_options;
    Cluster cluster;
    ComputeSettings settings;
    std::optional<Size> size;

    CommandLine command{"juliascope animate",
                        "Makes a zoom, a path of c, a palette cycle or a tour. Needs no display.",
                        {},
                        footer};
    command.options.push_back(
        {"-o,--output", "FILE",
         "An .mp4, .webm or .gif; numbered frames, as frames/%05d.png; or - for PPMs",
         [&](Text text) { request.output = text; }});
    add_size_option(command, "A frame's size in pixels [1920x1080]", size);
    command.options.push_back({"--fps", "N", "Frames a second in a video [30]", [&](Text text) {
                                   request.frames_per_second = parse_number(text, 1, 240);
                               }});
    command.add_switch("--resume", "Skip the numbered frames that are there already",
                       request.resume);
    command.options.push_back(
        {"--motion-blur", "N", "Each frame is the mean of N moments, up to 64 [1]", [&](Text text) {
             request.moments = static_cast<int>(parse_integer(text, 1, max_moments));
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
    request.animation =
        motion.resolve(scene_options, scene_options.resolve().scene, request.frames_per_second);
    request.options = file_flags.resolve();
    request.size = size.value_or(default_render_size);
    request.shard = cluster.shard();
    Cluster::choose_device(settings);

    ExportRun run(settings, request.output);
    const std::optional<FilmResult> result = export_film(request, run.pool());
    if (!result)
        throw std::runtime_error(
            "interrupted. Only finished files were kept; --resume carries on with numbered "
            "frames.");
    const std::string worker = run.finish(result->warning);
    if (const Shard shard = request.shard; shard.count > 1) {
        notify(fmt::format("this was share {}/{} of {} frames. Other processes must make the rest.",
                           shard.index, shard.count, request.animation.frames));
    }
    fmt::print(
        request.output == "-" ? stderr : stdout,
        "Wrote {}: {} frame{} of {}x{} in {:.2f} s on {}.{}\n",
        request.output == "-" ? "the stream" : plain_text(request.output.string(), 4096),
        result->written, result->written == 1 ? "" : "s", request.size.width, request.size.height,
        run.seconds(), worker,
        result->skipped > 0 ? fmt::format(" Skipped {} that were finished.", result->skipped) : "");
}

}  // namespace juliascope
