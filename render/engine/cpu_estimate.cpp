#include "render/engine/cpu_estimate.h"

#include <future>

#include "render/cpu/cpu_device.h"

namespace juliascope {
namespace {

constexpr double quickest_sample_ms = 5e-7;  // No CPU thread gets through a sample faster.
constexpr double busy_share = 0.85;          // The share of the time that each thread works.
constexpr double hiccup_ms = 20;             // The trial run is always allowed this long.

int pictures_of(const CpuWork& work) {
    return std::max(work.painted, work.computed);
}

// Estimates all the work's time from `few`, each of whose samples stands for `scale` of a thread's.
double time_few(const CpuWork& work, const Painting& few, double scale, double enough_ms,
                const std::atomic<bool>& cancel) {
    CpuDevice cpu;
    ComputeSettings settings;
    settings.threads = 1;
    const Surface samples(few.samples.size(), work.painted > 0 ? few.channels() : counts_only);
    const Surface colours(few.size, {Channel::rgb});
    const double computed_share =
        (work.painting.samples.mirrored() ? 0.5 : 1) * work.computed / pictures_of(work);
    const auto run = [&] {
        Progress progress(&cancel);
        double ms =
            computed_share * cpu.compute(few.samples, settings, samples, progress).compute_ms;
        const Rect all{0, 0, few.size};
        if (work.painted > 0 && !cancel)
            ms += cpu.painter().paint(few, samples, {all, all}, colours, settings).paint_ms;
        return scale * ms;
    };
    // The first run also touches fresh memory, so it can only tell that the work is small.
    const double first_ms = run();
    return first_ms < enough_ms ? first_ms : std::min(first_ms, run());
}

}  // namespace

double estimate_cpu_ms(const CpuWork& work, double enough_ms) {
    const Job& all = work.painting.samples;
    const auto in_a_picture = static_cast<double>(all.size().area());
    const double for_a_thread =
        in_a_picture * pictures_of(work) / std::max(1.0, busy_share * work.threads);
    if (for_a_thread * quickest_sample_ms > enough_ms) return no_deadline;

    // `few` is a small picture whose samples are drawn evenly from all over the real one.
    Painting few = work.painting;
    const double wanted = std::clamp(for_a_thread / 128, 16.0, 65536.0);
    const int cell = std::max(1, static_cast<int>(std::sqrt(in_a_picture / wanted)));
    const Size cells{std::min(cell, few.size.width), std::min(cell, few.size.height)};
    few.size = {few.size.width / cells.width, few.size.height / cells.height};
    few.samples =
        all.sampled(cells).part({0, 0, {few.size.width * few.side, few.size.height * few.side}});
    few.samples.symmetric = false;
    const double scale = for_a_thread / static_cast<double>(few.samples.size().area());

    std::atomic<bool> cancel{false};
    std::future<double> running = std::async(
        std::launch::async, [&] { return time_few(work, few, scale, enough_ms, cancel); });
    const std::chrono::duration<double, std::milli> patience(hiccup_ms + 4 * enough_ms / scale);
    if (running.wait_for(patience) == std::future_status::ready) return running.get();
    cancel = true;
    return no_deadline;
}

}  // namespace juliascope
