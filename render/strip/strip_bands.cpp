#include "render/strip/strip_bands.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr int bands_a_stage = 4;

std::int64_t floor_of(double value) {
    return static_cast<std::int64_t>(std::floor(value));
}

Complex<float> unit_at(double angle) {
    return {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
}

}  // namespace

void StripBands::serve(const Colouring& colouring) {
    if (!colouring_ || colouring_->orbit_needs() != colouring.orbit_needs() ||
        colouring_->channels() != colouring.channels()) {
        stages_.clear();
        bands_.clear();
    }
    colouring_ = colouring;
}

// Whatever lies deeper than the film's closest frame is planned as that frame is.
std::int64_t StripBands::last_stage() const {
    const double deepest_row = layout_.row_at(Pose(layout_.deepest.view), layout_.corner);
    return floor_of(deepest_row / (bands_a_stage * layout_.band_rows)) + 1;
}

Scene StripBands::scene_of_stage(std::int64_t number) const {
    Scene scene = layout_.deepest;
    scene.colouring = colouring_.value_or(Colouring());
    scene.view.rotation_deg = 0;
    scene.samples = std::min(2 * layout_.side, max_samples);
    if (number < last_stage_) {
        const double log_span =
            layout_.log_span_at(static_cast<double>(number * bands_a_stage * layout_.band_rows));
        scene.view.span = clamped_span(BigFloat::exp2(log_span).to_decimal(6));
    }
    return scene;
}

const StripBands::Stage& StripBands::stage(std::int64_t number) {
    number = std::min(number, last_stage_);
    if (stages_.contains(number)) return stages_.at(number);

    // Plans are kept until each level has used them.
    std::erase_if(stages_, [&](const auto& kept) {
        const auto& deep = kept.second.job.deep;
        return std::abs(kept.first - number) > 24 ||
               (deep && deep->template bytes<double>() > most_kept_orbit_bytes);
    });
    const Scene scene = scene_of_stage(number);
    const Plan& plan = device_.worker.plan(scene, layout_.size);
    warnings_.add(plan.warnings);
    const std::int64_t next = number + (stages_.contains(number + 1) ? -1 : 1);
    if (next <= last_stage_ && !stages_.contains(next))
        device_.worker.plan_ahead(scene_of_stage(next), layout_.size);
    return stages_[number] = {plan.job, Pose(scene.view).log_span};
}

const Job& StripBands::job_at(const Pose& pose) {
    const double row = layout_.row_at(pose, layout_.corner);
    return stage(floor_of(row / (bands_a_stage * layout_.band_rows)) + 1).job;
}

const StripBands::Band& StripBands::band(BandNumber number) {
    if (const auto found = bands_.find(number); found != bands_.end()) {
        found->second.was_used = true;
        return found->second;
    }
    const auto [level, place] = number;
    const int stride = 1 << level;
    const auto first_band = static_cast<double>(place * stride);
    // A coarser level has its samples as far apart as those of an earlier stage's level 0.
    const Stage& own = stage(floor_of(first_band / bands_a_stage) - level);
    Job job = own.job;
    job.rect = {0, 0, {layout_.columns / stride, layout_.band_rows + 1}};
    job.stride = {stride, stride};
    job.polar_columns = layout_.columns;
    job.polar_radius =
        layout_.corner *
        std::exp2(layout_.log_span_at(first_band * layout_.band_rows) - own.log_span);

    const Channels channels = job.channels_for(colouring_.value_or(Colouring()).channels());
    std::vector<Surface>& spare = spare_.at(static_cast<std::size_t>(level));
    device_.run(job, channels,
                [&](Device& device, const ComputeSettings& settings, Progress& progress) {
                    if (spare.empty()) spare.emplace_back(device.memory().own_allocator);
                    spare.back().reshape(job.size(), channels);
                    return device.compute(job, settings, spare.back(), progress);
                });
    const Band& made = bands_[number] = {spare.back(), job.max_iter, own.log_span, true};
    spare.pop_back();
    return made;
}

// The first and the last band of a level that a frame reads. `slack` is room for the dithering
// between two levels.
std::array<std::int64_t, 2> StripBands::range_of(int level, const Pose& pose, double radius) const {
    constexpr double slack = 1.4;
    const double own_edge = layout_.level_1_radius / std::exp2(level);
    const double outer = level == 0 ? radius + 2 : 2 * own_edge * slack;
    const double inner = level + 1 == strip_levels ? StripGather::least_radius : own_edge / 1.25;
    const double rows = layout_.band_rows << level;
    const std::int64_t first = floor_of(layout_.row_at(pose, outer) / rows);
    return {first, std::max(first, floor_of(layout_.row_at(pose, inner) / rows))};
}

void StripBands::keep_only(const Pose& pose, double radius) {
    for (auto kept = bands_.begin(); kept != bands_.end();) {
        const auto [level, place] = kept->first;
        const auto [first, last] = range_of(level, pose, radius);
        if (std::exchange(kept->second.was_used, false) || (place >= first && place <= last)) {
            ++kept;
            continue;
        }
        spare_.at(static_cast<std::size_t>(level)).push_back(kept->second.samples);
        kept = bands_.erase(kept);
    }
}

StripGather StripBands::gather(const Pose& pose, double radius, const Pose& painted_as) {
    const Colouring colouring = colouring_.value_or(Colouring());
    const auto any_layer = [&](bool (ColourLayer::*reads)() const) {
        return std::ranges::any_of(colouring.layers, [&](const ColourLayer& layer) {
            return layer.shows() && (layer.*reads)();
        });
    };
    StripGather gather{};
    gather.turn = unit_at(pose.rotation);
    gather.normal_turn = unit_at(-painted_as.rotation);
    gather.columns = layout_.columns;
    gather.columns_a_radian = static_cast<float>(layout_.columns / (2 * std::numbers::pi));
    gather.band_rows = layout_.band_rows;
    gather.level_1_norm = static_cast<float>(layout_.level_1_radius * layout_.level_1_radius);
    gather.smooths_counts = any_layer(&ColourLayer::reads_neighbouring_counts) &&
                            colouring.channels().has(Channel::fraction);
    gather.smooths_distances = any_layer(&ColourLayer::reads_neighbouring_distances);

    std::vector<StripBand> table;
    for (int level = 0; level < strip_levels; ++level) {
        const auto [first, last] = range_of(level, pose, radius);
        gather.levels[level] = {static_cast<int>(table.size()), static_cast<int>(last - first + 1),
                                static_cast<float>(layout_.row_at(pose, 1) / std::exp2(level) -
                                                   static_cast<double>(first * layout_.band_rows))};
        for (std::int64_t place = first; place <= last; ++place) {
            const Band& own = band({level, place});
            table.push_back({own.samples.pixels(), own.max_iter,
                             static_cast<float>(std::exp2(own.log_span - painted_as.log_span))});
            gather.max_iter = std::max(gather.max_iter, own.max_iter);
        }
    }
    const auto bytes = std::as_bytes(std::span(table));
    device_.run(job_at(pose), colouring.channels(),
                [&](Device& device, const ComputeSettings&, Progress&) {
                    if (!table_ || table_->capacity < bytes.size())
                        table_ = device.memory().own_allocator(2 * bytes.size());
                    table_->write(0, bytes);
                    return Timing{};
                });
    gather.bands = reinterpret_cast<const StripBand*>(table_->address);
    return gather;
}

}  // namespace juliascope
