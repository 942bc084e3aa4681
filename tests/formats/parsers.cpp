#include "tests/formats/parsers.h"

#include <cmath>
#include <sstream>

#include "app/gui/charts/lesson_charts.h"
#include "app/gui/charts/slide.h"
#include "app/gui/charts/sources.h"
#include "app/simulator/simulated_gpu.h"
#include "render/base/error.h"
#include "render/cpu/cpu_device.h"
#include "render/export/frame_names.h"
#include "render/film/animation.h"
#include "render/formats/exr_reader.h"
#include "render/formats/open.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/marks/ink.h"
#include "render/marks/marks.h"
#include "render/numbers/external_angle.h"
#include "render/numbers/typed_values.h"
#include "render/plan/planner.h"
#include "render/plan/trace_rules.h"
#include "render/scene/layer_fields.h"
#include "render/scene/scene_fields.h"

namespace juliascope::test {
namespace {

void require_plain(const std::string& text) {
    if (plain_text(text, text.size()) != text) throw std::logic_error("not plain text: " + text);
}

// Between two keys a film may pass through a scene that is refused, as a formula with a pole.
void require_sound(const Film& film) {
    const std::string text = film_text(film);
    if (film_text(read_scene_text(text).film.value_or(Film())) != text)
        throw std::logic_error("a film does not survive saving:\n" + text);
    require_plain(Animation(film).frame(film.frames() * 0.37).c.text());
}

void require_sound(const Document& document) {
    if (document.film) require_sound(*document.film);
    require_plain(document.name);
    for (const std::string& warning : document.warnings.all()) require_plain(warning);
    std::string problem = "it changes";
    try {
        if (read_scene_text(scene_text(document)).scene == document.scene) return;
    } catch (const InputError& error) {
        problem = error.what();
    }
    throw std::logic_error("a scene does not survive saving: " + problem + "\n" +
                           scene_text(document));
}

void require_sound(const Palette& palette, const Warnings& warnings) {
    Document document{.scene = {}, .warnings = warnings};
    document.scene.colouring.base().palette = palette;
    require_sound(document);
}

// Its colours may be of use though its scene is refused, and the other way round.
void require_sound(const Entry& entry) {
    require_plain(entry.name + entry.problem);
    try {
        Warnings warnings;
        const Palette palette = entry.load_palette(warnings);
        require_sound(palette, warnings);
    } catch (const InputError& error) {
        require_plain(error.what());
    }
    require_sound(entry.load());
}

void parse_file(const char* name, const std::string& bytes) {
    // The folder does not exist, so no colour map is ever found in it.
    const Contents contents =
        open_text(decoded_text(bytes), std::filesystem::path("no/such/folder") / name);
    for (const Entry& entry : contents.entries) require_sound(entry);
    if (contents.palette) require_sound(*contents.palette, contents.warnings);
}

// Whatever is accepted must also compile and run.
void draw_formula(const std::string& text) {
    Scene scene;
    scene_field("formula").set(scene, text);
    require_sound(Document{scene});
    scene.fix_limit(3);
    const Job job = make_job(scene, {2, 2}, Precision::float32, true);
    Progress progress;
    CpuDevice().compute(job, {}, Surface(job.size(), job.channels_for(counts_and_fractions)),
                        progress);
}

// Whatever is accepted must also be painted.
void paint_layers(const char* flag, const std::string& text) {
    Scene scene;
    scene_field(flag).set(scene, text);
    require_sound(Document{scene});
    if (parse_layers(layers_text(scene.colouring.layers)) != scene.colouring.layers)
        throw std::logic_error("layers do not survive as text: " + text);
    scene.fix_limit(3);
    Job job = make_job(scene, {2, 2}, Precision::float32, true);
    add_trace_rules(job, scene);
    const Painting painting(job, scene.view, 1,
                            std::make_shared<ColourTables>(scene.colouring, Histogram{}));
    const Surface samples(job.size(), painting.channels());
    const Rect all{0, 0, job.size()};
    Progress progress;
    CpuDevice cpu;
    cpu.compute(job, {}, samples, progress);
    cpu.painter().paint(painting, samples, {all, all}, Surface(job.size(), {Channel::rgb}), {});
}

// Whatever is accepted must also be drawn.
void ink_marks(const char* flag, const std::string& text) {
    Scene scene;
    scene_field(flag).set(scene, text);
    require_sound(Document{scene});
    scene.fix_limit(3);
    const Surface colours({8, 8}, {Channel::rgb});
    colours.poison();
    const Drawing drawing = drawing_of(scene, colours.size(), false);
    for (const std::string& warning : drawing.warnings.all()) require_plain(warning);
    ink_shapes(drawing, colours.size(), colours);
}

// Whatever is accepted must come back from its digits, and be drawn.
void read_angles(const std::string& text) {
    const ExternalAngles angles = parse_angles(text);
    for (const ExternalAngle& angle : angles) {
        const AngleDigits digits = angle.in_base(2);
        if (ExternalAngle(digits) != angle) throw std::logic_error("an angle changes: " + text);
        if (digits.digits.size() > 24) return;
    }
    if (angles.size() < 4) ink_marks("rays", text);
}

// Whatever is accepted must also make charts, and slides of them.
void chart_recording(const std::string& bytes) {
    const Recording recording = read_recording(decoded_text(bytes));
    const auto measure = [](const std::string& text, float type) {
        require_plain(text);
        return static_cast<float>(text.size()) * type / 2;
    };
    for (const Part part : {Part::race, Part::sweep, Part::costs, Part::streams}) {
        const std::vector<Series> both(2, {recording.label(), recorded_part(recording, part)});
        if (both[0].rows.empty()) continue;
        for (const std::span<const Series> all : {std::span(both).first(1), std::span(both)}) {
            const auto make = [&](const ChartStyle& style) {
                if (part == Part::race) return race_chart(all, Precision::float32, style);
                return part == Part::sweep ? sweep_chart(all, style)
                                           : costs_chart("Costs", all, style);
            };
            const Slide slide = fit_to_slide(make, measure);
            for (const Lettering& one : slide.chart.texts) require_plain(one.text);
            for (const Box& box : slide.chart.boxes) {
                if (std::isnan(box.width) || box.width <= 0 || box.width > 1e6F)
                    throw std::logic_error("a box has no width");
            }
        }
    }
}

// Whatever is accepted must also run.
void simulate(const std::string& ptx) {
    simulator::SimulatedGpu gpu("a.cu", 1e-4);
    const std::shared_ptr<void> memory = gpu.upload(std::vector<std::uint32_t>(64));
    std::vector<void*> argument(1 << 16, memory.get());
    try {
        gpu.run(gpu.load(ptx, "k"), {{2, 1, 1}, {40, 1, 1}}, {static_cast<void*>(argument.data())});
    } catch (const simulator::Unsupported& error) {
        throw InputError(error.what());
    } catch (const simulator::Crash& crash) {
        throw InputError(crash.what());
    }
}

void parse(char kind, const std::string& bytes) {
    std::istringstream file(bytes);
    Scene scene;
    switch (kind) {
        case 't': return parse_file("a.toml", bytes);
        case 'p': return parse_file("a.par", bytes);
        case 'x': return parse_file("a.xpf", bytes);
        case 'k': return parse_file("a.kfr", bytes);
        case 'K': return parse_file("a.kfp", bytes);
        case 'm': return parse_file("a.map", bytes);
        case 'g': return parse_file("a.ggr", bytes);
        case 'l': return parse_file("a.gpl", bytes);
        case 'u': return parse_file("a.ugr", bytes);
        case '?': return parse_file("a", bytes);
        case 'N': return require_sound(scene_in_png(file));
        case 'J': return require_sound(scene_in_jpeg(file));
        case 'E': return require_sound(scene_in_exr(file));
        case 'P': return require_sound(scene_in_ppm(file));
        case 'V': return require_sound(scene_in_figure("<svg" + bytes));
        case 'O': return ink_marks("orbit", bytes);
        case 'T': return ink_marks("label", bytes);
        case 'R': return read_angles(bytes);
        case 'Q': return ink_marks("equipotentials", bytes);
        case 'b': return chart_recording(bytes);
        case 'S': return simulate(bytes);
        case 'f': return draw_formula(bytes);
        case 'h': return paint_layers("shade", bytes);
        case 'L': return paint_layers("layers", bytes);
        case 'c': return static_cast<void>(parse_point(bytes, 50));
        case 's': return static_cast<void>(parse_size(bytes));
        case '%': return static_cast<void>(FrameNames::from_pattern(bytes));
        default:
            scene_fields()[static_cast<unsigned char>(kind) % scene_fields().size()].set(scene,
                                                                                         bytes);
            require_sound(Document{scene});
    }
}

}  // namespace

bool parse_anything(std::string_view bytes) {
    if (bytes.empty()) return false;
    try {
        parse(bytes.front(), std::string(bytes.substr(1)));
        return true;
    } catch (const InputError& error) {
        require_plain(error.what());
        return false;
    }
}

}  // namespace juliascope::test
