#include "app/bench/stack_cost.h"

#include <fmt/format.h>

#include "render/base/stopwatch.h"
#include "render/engine/engine.h"
#include "render/paint/painter.h"
#include "render/paint/patch_painter.h"
#include "render/plan/planner.h"
#include "render/plan/trace_rules.h"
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

constexpr const char* full_stack_layers =
    "smooth; stripe; rings; carved; solid mask=near width=0.0005";

struct Contender {
    const char* label;
    const char* layers;
};

// clang-format off
constexpr auto pairs = std::to_array<std::array<Contender, 2>>({
    {{{"counts", "banded"}, {"full stack", full_stack_layers}}},
    {{{"one layer", "stripe mode=normal opacity=1"},
      {"four layers", "smooth; stripe mode=overlay; light; solid mask=near"}}},
    {{{"one shade", "shade=mean(sin(5*arg(z))) steps=12"},
      {"four shades", "shade=mean(sin(5*arg(z))) steps=12; shade=min(|z-0.3|) steps=12 mode=screen; "
                      "shade=arg(z) mode=overlay; shade=sqrt(level) mode=multiply"}}},
});
// clang-format on

// Times two paintings in turn. Returns the times of computing the first and the second, and then
// the times of computing and painting each.
std::array<std::vector<double>, 4> time_pair(const std::vector<Painting>& paintings, Device& device,
                                             ComputeSettings settings, double budget_ms) {
    settings.waits_for_kernels = true;
    const Rect all{0, 0, paintings.front().size};
    Surface samples(device.memory().own_allocator);
    const Surface colours(all.size, {Channel::rgba}, device.memory().own_allocator);
    std::array<std::vector<double>, 4> times_ms;
    Stopwatch stopwatch;
    // The first round only warms up.
    for (int round = 0; round < 3 || (round < 16 && stopwatch.elapsed_ms() < budget_ms); ++round) {
        for (std::size_t which = 0; const Painting& painting : paintings) {
            samples.reshape(all.size, painting.channels());
            Progress progress;
            const double compute_ms =
                device.compute(painting.samples, settings, samples, progress).compute_ms;
            const double paint_ms =
                device.painter().paint(painting, samples, {all, all}, colours, settings).paint_ms;
            if (round > 0) times_ms.at(which).push_back(compute_ms);
            if (round > 0) times_ms.at(which + 2).push_back(compute_ms + paint_ms);
            ++which;
        }
        if (round == 0) stopwatch = {};
    }
    return times_ms;
}

}  // namespace

Colouring full_stack() {
    return {parse_layers(full_stack_layers)};
}

std::vector<Measurement> time_stack(const BenchScene& scene, Precision precision, Device& device,
                                    const ComputeSettings& settings, double budget_ms) {
    Scene uncoloured = scene.scene;
    uncoloured.colouring = {};
    const Job plain = plan_job(uncoloured, scene.size, precision, settings.shortcuts);
    std::vector<Measurement> rows;
    for (const auto& pair : pairs) {
        std::vector<Painting> paintings;
        for (const Contender& contender : pair) {
            Scene layered = scene.scene;
            layered.colouring = {parse_layers(contender.layers)};
            Job job = plain;
            add_trace_rules(job, layered);
            check_channels(job, layered.colouring.channels(), device, settings, scene.name);
            paintings.emplace_back(job, layered.view, 1,
                                   std::make_shared<ColourTables>(layered.colouring, Histogram{}));
        }
        for (std::size_t i = 0; const std::vector<double>& times_ms :
                                time_pair(paintings, device, settings, budget_ms)) {
            Measurement& row = rows.emplace_back();
            row.part = Part::stack;
            row.label = fmt::format("{}{}", pair.at(i % 2).label, i < 2 ? "" : ", painted");
            row.scene = scene.name;
            row.size = scene.size;
            row.max_iter = plain.max_iter;
            row.precision = precision;
            row.settings = settings;
            row.time = spread_of(times_ms);
            ++i;
        }
    }
    return rows;
}

}  // namespace juliascope
