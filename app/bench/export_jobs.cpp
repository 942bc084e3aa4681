#include "app/bench/export_jobs.h"

#include <fmt/format.h>

#include <cstring>

#include "app/bench/stack_cost.h"
#include "cuda/launch/kernel_table.h"
#include "render/base/paths.h"
#include "render/base/system.h"
#include "render/engine/engine.h"
#include "render/export/export.h"
#include "render/export/film_export.h"
#include "render/film/film_fills.h"
#include "render/formats/presets.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

constexpr int runs = 3;
constexpr Size full_hd{1920, 1080};

struct Run {
    double ms = 0;
    StageTimes stages;
    int threads = 0;
};

void write_png(const Scene& scene, Size size, ExportPool& pool) {
    const fs::path path = unused_name(temporary_folder() / "juliascope-bench.png");
    ImageFile file(path, size, IfExists::refuse);
    export_image({scene}, file, pool);
    fs::remove(path);
}

void write_to_nowhere(const Film& film, ExportPool& pool) {
    constexpr const char* nowhere = this_system == System::windows ? "NUL" : "/dev/null";
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(nowhere, "wb"),
                                                                 std::fclose);
    if (!stream)
        throw std::runtime_error(fmt::format("cannot open {}: {}.", nowhere, std::strerror(errno)));
    FilmRequest request{film, "-"};
    request.stream = stream.get();
    export_film(request, pool);
}

Film film_of(const ExportJob& job, int frames, Size size) {
    Film film{job.scene.scene};
    film.size = size;
    film.stretch_to(frames);
    job.fill(film);
    return film;
}

Run run_once(const Film& film, const ComputeSettings& settings) {
    const Stopwatch stopwatch;
    Engine engine(settings);
    ExportPool pool(engine, {});
    film.frames() == 1 ? write_png(film.scene, film.size, pool) : write_to_nowhere(film, pool);
    return {stopwatch.elapsed_ms(), pool.times(), pool.threads()};
}

std::vector<Rgb> small_picture(const Scene& scene, const ComputeSettings& settings) {
    const Surface picture = Engine(settings).render(scene, {128, 72}).surface;
    const auto colours = picture.colours();
    return {colours.begin(), colours.end()};
}

void check_colours(const Scene& scene, const ComputeSettings& settings, const std::string& label) {
    ComputeSettings reference;
    reference.backend = BackendChoice::reference;
    if (!kernel_of(settings.launch).exact() ||
        small_picture(scene, settings) == small_picture(scene, reference))
        return;
    throw std::runtime_error(
        fmt::format("no times are given, because the colours of {} on {} are not the reference's.",
                    label, name_of(settings.backend)));
}

}  // namespace

const std::vector<ExportJob>& export_jobs() {
    static const std::vector<ExportJob> all = [] {
        const auto preset = [](const char* key, Size size) {
            BenchScene scene{key, preset_named(key).document.scene, size};
            scene.scene.samples = 3;
            scene.scene.colouring = {};
            return scene;
        };
        BenchScene lit{"lit", {}, full_hd};
        lit.scene.c = parse_point("-0.8,0.156");
        lit.scene.view.span = Decimal("2");
        lit.scene.fix_limit(2000);
        lit.scene.samples = 3;
        lit.scene.colouring.base().relief = 0.5;
        BenchScene stacked = lit;
        stacked.scene.colouring = full_stack();
        const auto line = [](Film& film) {
            fill_path(film, {CPath::Shape::line, parse_point("-0.8,0.157")});
        };
        return std::vector<ExportJob>{
            {"lit film", lit, 2000, line},
            {"full-stack film", stacked, 2000, line},
            {"deep zoom", preset("deep-100", full_hd), 300,
             [](Film& film) { fill_zoom(film, View().span); }},
            {"palette cycle", lit, 300, [](Film& film) { fill_cycle(film); }},
            {"PNG", preset("spiral", {3840, 2160})}};
    }();
    return all;
}

Measurement time_export(const ExportJob& job, const ComputeSettings& settings, double budget_ms) {
    const int half = job.frames / 2;
    const Scene middle = Animation(film_of(job, job.frames, job.scene.size)).frame(half);
    check_colours(middle, settings, job.label);

    // Trial runs grow the picture, and then the film, for as long as the time budget allows. They
    // also warm up the device.
    const auto shrunk = [whole = job.scene.size](int times) {
        return Size{divide_up(whole.width, times), divide_up(whole.height, times)};
    };
    int shrinking = 16;
    int frames = std::min(job.frames, 4);
    while ((shrinking > 1 || frames < job.frames) &&
           run_once(film_of(job, frames, shrunk(shrinking)), settings).ms * 4 * runs < budget_ms) {
        if (shrinking == 1) frames = std::min(job.frames, 4 * frames);
        shrinking = std::max(1, shrinking / 2);
    }
    const Size size = shrunk(shrinking);

    std::vector<Run> timed(runs);
    std::vector<double> times_ms;
    times_ms.reserve(runs);
    for (Run& run : timed)
        times_ms.push_back((run = run_once(film_of(job, frames, size), settings)).ms);
    std::ranges::sort(timed, {}, &Run::ms);

    const Job planned = Planner().plan(middle, size, false).job;
    Measurement row;
    row.part = Part::exports;
    row.label = job.label;
    row.scene = job.scene.name;
    row.size = size;
    row.max_iter = planned.max_iter;
    row.precision = planned.precision;
    row.settings = settings;
    row.settings.threads = timed.front().threads;
    row.time = spread_of(times_ms);
    row.samples = middle.samples;
    row.frames = frames;
    row.stages = timed[runs / 2].stages;
    return row;
}

}  // namespace juliascope
