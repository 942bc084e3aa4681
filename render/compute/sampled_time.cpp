#include "render/compute/sampled_time.h"

#include <algorithm>

namespace juliascope {
namespace {

constexpr double beyond_any_delay_ms = 100;

// About `pixels` of the job's pixels, in whole rows if they suffice, since neighbours in a row
// share vectors and train the branch predictor just as they do in the real job.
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

// On a busy machine, waking the threads can take thousands of times as long as a small sample's
// work. Such a time must not be scaled up. It shows by not growing with the sample's size.
bool grew_in_step(const Sample& sample, const Sample& smaller) {
    const double drift = sample.whole_job_ms() / smaller.whole_job_ms();
    return drift > 0.7 && drift < 2;
}

}  // namespace

Sample time_a_sample(Device& device, const Job& job, const ComputeSettings& settings,
                     Channels channels, double budget_ms, const std::atomic<bool>* cancel) {
    Surface buffer;
    const auto time = [&](const Job& part) {
        buffer.reshape(part.size(), channels);
        buffer.poison();  // So that the first touch of new memory is not timed.
        Progress progress(cancel);
        return device.compute(part, settings, buffer, progress).compute_ms;
    };
    std::optional<Sample> smaller;
    int steady_steps = 0;  // Times in a row that grew_in_step() held. Once could be chance.
    for (double pixels = 64;;) {
        Sample sample = sample_of(job, pixels);
        sample.ms = time(sample.job);
        const auto room = [&] { return budget_ms / std::max(sample.ms, 1e-3); };
        // A delay that comes and goes is not in the best of three.
        for (int run = 1; run < 3 && room() < 2 && sample.ms < beyond_any_delay_ms; ++run)
            sample.ms = std::min(sample.ms, time(sample.job));
        if (sample.share == 1 || (cancel != nullptr && *cancel)) return sample;
        steady_steps = smaller && grew_in_step(sample, *smaller) ? steady_steps + 1 : 0;
        if (room() < 2 && (steady_steps >= 2 || sample.ms >= beyond_any_delay_ms)) return sample;
        pixels *= room() < 2 ? 4 : std::min(room(), 16.0);
        smaller = sample;
    }
}

}  // namespace juliascope
