#include "render/cpu/sampled_time.h"

#include <algorithm>

#include "render/core/count_buffer.h"

namespace juliascope {
namespace {

// Whole rows where there are enough pixels for that, since neighbours in a row share vectors and
// train the branch predictor just as they do in the real job.
Sample sample_of(const Job& job, double pixels) {
    const Job computed = job.part({0, 0, {job.size().width, job.rows_to_compute()}});
    const Size size = computed.size();
    const auto area = static_cast<double>(size.area());
    if (pixels * 1.5 > area) return {job};
    const double rows = std::max(pixels / size.width, std::min(std::sqrt(pixels), 32.0));
    const auto cell = [](int length, double cells) {
        return std::clamp(static_cast<int>(std::lround(length / cells)), 1, length);
    };
    Job sample = computed.sampled({cell(size.width, pixels / rows), cell(size.height, rows)});
    // The last cell's middle can lie past the edge.
    if (sample.rect.x + (sample.size().width - 1) * sample.stride.width >= job.image.width) {
        --sample.rect.size.width;
    }
    if (sample.rect.y + (sample.size().height - 1) * sample.stride.height >= job.image.height) {
        --sample.rect.size.height;
    }
    return {sample, static_cast<double>(sample.size().area()) / area};
}

}  // namespace

Sample time_a_sample(Backend& backend, const Job& job, const ComputeSettings& settings,
                     bool with_fractions, double budget_ms, const std::atomic<bool>* cancel) {
    CountBuffer buffer;
    for (double pixels = 64;;) {
        Sample sample = sample_of(job, pixels);
        buffer.reshape(sample.job.size(), with_fractions);
        buffer.poison();  // So that the first touch of new memory is not timed.
        Progress progress(cancel);
        sample.ms = backend.render(sample.job, settings, buffer.pixels(), progress).compute_ms;
        const double room = budget_ms / std::max(sample.ms, 1e-3);
        if (sample.share == 1 || room < 2 || progress.cancelled()) return sample;
        pixels *= std::min(room, 16.0);
    }
}

}  // namespace juliascope
