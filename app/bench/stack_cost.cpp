#include "app/bench/stack_cost.h"

#include <fmt/format.h>

#include "render/base/stopwatch.h"
#include "render/engine/engine.h"
#include "render/paint/painter.h"
#include "render/paint/patch_painter.h"
#include "render/plan/planner.h"
#include "render/scene/layer_fields.h"

namespace juliascope {
namespace {

void check_channels(const Job& job, Channels channels, Device& device,
                    const ComputeSettings& settings, const std::string& name) {
    const Job few =
        job.sampled({divide_up(job.size().width, 24), divide_up(job.size().height, 24)});
    const Surface own(few.size(), few.channels_for(channels));
    const Surface truth(few.size(), few.channels_for(channels));
    Progress progress;
    device.compute(few, settings, own, progress);
    Engine::open_cpu(BackendChoice::reference)->compute(few, settings, truth, progress);
    for (const Channel channel : all_channels) {
        const RowRange rows{0, few.size().height};
        if (!own.channels().has(channel) || std::ranges::equal(own.bytes_of_rows(channel, rows),
                                                               truth.bytes_of_rows(channel, rows)))
            continue;
        throw std::runtime_error(
            fmt::format("no times are given, because the stack of {} on {} is not the reference's.",
                        name, name_of(settings.backend)));
    }
}

}  // namespace

Colouring full_stack() {
    return {parse_layers("smooth; stripe; rings; carved; solid mask=near width=0.0005")};
}

std::vector<Measurement> time_stack(const BenchScene& scene, Precision precision, Device& device,
                                    const ComputeSettings& settings, double budget_ms) {
    Scene stacked = scene.scene;
    stacked.colouring = full_stack();
    const Job job = plan_job(stacked, scene.size, precision, settings.shortcuts);
    check_channels(job, stacked.colouring.channels(), device, settings, scene.name);

    Colouring bands;
    bands.base().source = Source::banded;
    Surface samples(device.memory().own_allocator);
    const Surface colours(scene.size, {Channel::rgba}, device.memory().own_allocator);
    const Rect all{0, 0, scene.size};
    std::array<std::vector<double>, 4> times_ms;
    const Stopwatch stopwatch;
    // The first round only warms up.
    for (int round = 0; round < 3 || (round < 16 && stopwatch.elapsed_ms() < budget_ms); ++round) {
        for (std::size_t which = 0; const Colouring& colouring : {bands, stacked.colouring}) {
            const Painting painting(job, stacked.view, 1,
                                    std::make_shared<ColourTables>(colouring, Histogram{}));
            samples.reshape(scene.size, painting.channels());
            Progress progress;
            const double compute_ms = device.compute(job, settings, samples, progress).compute_ms;
            const double paint_ms =
                device.painter().paint(painting, samples, {all, all}, colours, settings).paint_ms;
            if (round > 0) times_ms.at(which).push_back(compute_ms);
            if (round > 0) times_ms.at(which + 2).push_back(compute_ms + paint_ms);
            ++which;
        }
    }

    std::vector<Measurement> rows;
    for (const char* label : {"counts", "full stack", "counts, painted", "full stack, painted"}) {
        Measurement& row = rows.emplace_back();
        row.part = Part::stack;
        row.label = label;
        row.scene = scene.name;
        row.size = scene.size;
        row.max_iter = job.max_iter;
        row.precision = precision;
        row.settings = settings;
        row.time = spread_of(times_ms.at(rows.size() - 1));
    }
    return rows;
}

}  // namespace juliascope
