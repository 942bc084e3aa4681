#include "cuda/runtime/cut_job.h"

#include <algorithm>

namespace juliascope {
namespace {

// With fewer steps than this in a round, moving the orbits would cost more than stepping them.
constexpr std::uint32_t least_round_steps = 2048;

}  // namespace

void CutJob::start(const Job& new_job, const LaunchSettings& launch) {
    job = job_for_kernel(new_job, launch);
    kernel_ = launcher.prepare(launch, job.precision);
    pace_ = launcher.pace(kernel_, job.precision);
    first_job_ = job;
    first_job_.budget = pace_.first_budget({job.size().width, job.rows_to_compute()}, job.budget);
    total = {};
    begin_band(0);
}

void CutJob::step(Pixels out) {
    with_precision(job.precision, [&]<typename T>(T) {
        switch (stage_) {
            case Stage::first_launches: return launch_piece(out);
            case Stage::collect: return collect<T>(out);
            case Stage::resume: return resume<T>(out);
        }
    });
}

void CutJob::begin_band(int top) {
    Size rest{job.size().width, job.rows_to_compute() - top};
    if (first_job_.budget < job.budget) {
        rest.height = std::min(rest.height, std::max(1, max_listed_pixels / rest.width));
    }
    const Size piece = pace_.piece(rest, first_job_.budget);
    band = {0, top, {rest.width, piece.height}};
    piece_width_ = piece.width;
    next_column_ = 0;
    stage_ = Stage::first_launches;
}

void CutJob::launch_piece(Pixels out) {
    const ProfileRange range("escape kernel");
    const int width = std::min(piece_width_, band.size.width - next_column_);
    run([&] {
        launcher.launch(kernel_, first_job_, {next_column_, band.y, {width, band.size.height}},
                        out);
    });
    next_column_ += width;
    if (next_column_ < band.size.width) return;
    if (first_job_.budget < job.budget) {
        stage_ = Stage::collect;
    } else {
        begin_band(band.y + band.size.height);
    }
}

template <typename T>
void CutJob::collect(Pixels out) {
    const ProfileRange range("collect unfinished");
    const ResumeKernels kernels = resume_kernels<T>();
    const std::size_t pixels = band.size.area();
    next_list_ = open_next_list(pixels * kernels.orbit_bytes);
    constexpr int block = 256;
    run([&] {
        launcher.launch_function(kernels.collect, divide_up(static_cast<int>(pixels), block),
                                 {block, 1}, 0, make_frame<T>(job, band, out), next_list_);
    });
    begin_round();
}

// The resume kernel runs in the user's launch shape, and is never slower than the measured pace.
template <typename T>
void CutJob::resume(Pixels out) {
    const ProfileRange range("resume unfinished");
    const ResumeKernels kernels = resume_kernels<T>();
    if (next_orbit_ == 0) next_list_ = open_next_list(orbit_count_ * kernels.orbit_bytes);
    const LaunchShape& shape = kernel_.shape;
    const auto threads = static_cast<unsigned>(shape.threads());
    const unsigned wave = static_cast<unsigned>(shape.concurrent_blocks()) * threads;

    const unsigned most_waves = std::max(1U, pace_.steps_within_target(1) / least_round_steps);
    const unsigned waves = std::min(divide_up(orbit_count_ - next_orbit_, wave), most_waves);
    const unsigned count = std::min(orbit_count_ - next_orbit_, waves * wave);
    const unsigned steps = pace_.steps_within_target(waves);
    const void* orbits =
        static_cast<const char*>(current_list()) + next_orbit_ * kernels.orbit_bytes;
    run([&] {
        launcher.launch_function(
            kernels.resume, static_cast<int>(divide_up(std::min(count, wave), threads)),
            shape.block, 0, make_frame<T>(job, band, out), orbits, count, steps, next_list_);
    });
    next_orbit_ += count;
    if (next_orbit_ == orbit_count_) begin_round();
}

void CutJob::begin_round() {
    orbit_count_ = turn_lists();
    next_orbit_ = 0;
    stage_ = Stage::resume;
    if (orbit_count_ == 0) begin_band(band.y + band.size.height);
}

double CutJob::worst_case_ms(const Job& whole, const LaunchSettings& launch) {
    return launcher.pace(launcher.prepare(launch, whole.precision), whole.precision)
        .worst_case_ms(whole.size(), whole.budget);
}

double CutJob::run_uncut(const Job& whole, const LaunchSettings& launch, Pixels out) {
    const Job own = job_for_kernel(whole, launch);
    const PreparedKernel kernel = launcher.prepare(launch, own.precision);
    return launcher.timed([&] {
        launcher.launch(kernel, own, {0, 0, {own.size().width, own.rows_to_compute()}}, out);
    });
}

}  // namespace juliascope
