#include "cuda/runtime/cut_job.h"

#include <algorithm>

namespace juliascope {
namespace {

// Bounds the memory of the two lists: 64 MiB in float and 128 MiB in double.
constexpr int max_listed_pixels = 1 << 21;

// With fewer steps than this in a round, moving the orbits would cost more than stepping them.
constexpr std::uint32_t least_round_steps = 2048;

}  // namespace

void CutJob::start(const Job& job, const LaunchSettings& launch) {
    kernel_ = launcher_.prepare(launch, job.precision);
    pace_ = launcher_.pace(kernel_, job.precision);
    job_ = job_for_kernel(job, launch);
    first_job_ = job_;
    first_job_.budget =
        pace_.first_budget({job_.size().width, job_.rows_to_compute()}, job_.budget);
    timing_ = {};
    begin_band(0);
}

void CutJob::step(Pixels out) {
    with_precision(job_.precision, [&]<typename T>(T) {
        switch (stage_) {
            case Stage::first_launches: return launch_piece(out);
            case Stage::collect: return collect<T>(out);
            case Stage::resume: return resume<T>(out);
        }
    });
}

void CutJob::begin_band(int top) {
    Size rest{job_.size().width, job_.rows_to_compute() - top};
    if (first_job_.budget < job_.budget) {
        rest.height = std::min(rest.height, std::max(1, max_listed_pixels / rest.width));
    }
    const Size piece = pace_.piece(rest, first_job_.budget);
    band_ = {0, top, {rest.width, piece.height}};
    piece_width_ = piece.width;
    next_column_ = 0;
    stage_ = Stage::first_launches;
}

void CutJob::launch_piece(Pixels out) {
    const ProfileRange range("escape kernel");
    const int width = std::min(piece_width_, band_.size.width - next_column_);
    run([&] {
        launcher_.launch(kernel_, first_job_, {next_column_, band_.y, {width, band_.size.height}},
                         out);
    });
    next_column_ += width;
    if (next_column_ < band_.size.width) return;
    if (first_job_.budget < job_.budget) {
        stage_ = Stage::collect;
    } else {
        begin_band(band_.y + band_.size.height);
    }
}

template <typename T>
void CutJob::collect(Pixels out) {
    const ProfileRange range("collect unfinished");
    const ResumeKernels kernels = resume_kernels<T>();
    const std::size_t pixels = band_.size.area();
    lists_[1].reserve(pixels * kernels.orbit_bytes);
    launcher_.fill(counter_.reserve(sizeof(unsigned)), 0, sizeof(unsigned));
    constexpr int block = 256;
    run([&] {
        launcher_.launch_function(kernels.collect, divide_up(static_cast<int>(pixels), block),
                                  {block, 1}, 0, make_frame<T>(job_, band_, out), next_list());
    });
    begin_round();
}

// The resume kernel runs in the user's launch shape, and is never slower than the measured pace.
template <typename T>
void CutJob::resume(Pixels out) {
    const ProfileRange range("resume unfinished");
    const ResumeKernels kernels = resume_kernels<T>();
    lists_[1].reserve(orbit_count_ * kernels.orbit_bytes);
    const LaunchShape& shape = kernel_.shape;
    const auto threads = static_cast<unsigned>(shape.threads());
    const unsigned wave = static_cast<unsigned>(shape.concurrent_blocks()) * threads;

    const unsigned most_waves = std::max(1U, pace_.steps_within_target(1) / least_round_steps);
    const unsigned waves = std::min(divide_up(orbit_count_ - next_orbit_, wave), most_waves);
    const unsigned count = std::min(orbit_count_ - next_orbit_, waves * wave);
    const unsigned steps = pace_.steps_within_target(waves);
    const void* orbits =
        static_cast<const char*>(lists_[0].get()) + next_orbit_ * kernels.orbit_bytes;
    run([&] {
        launcher_.launch_function(
            kernels.resume, static_cast<int>(divide_up(std::min(count, wave), threads)),
            shape.block, 0, make_frame<T>(job_, band_, out), orbits, count, steps, next_list());
    });
    next_orbit_ += count;
    if (next_orbit_ == orbit_count_) begin_round();
}

void CutJob::begin_round() {
    launcher_.copy(&orbit_count_, counter_.get(), sizeof orbit_count_);
    launcher_.fill(counter_.get(), 0, sizeof(unsigned));
    std::swap(lists_[0], lists_[1]);
    next_orbit_ = 0;
    stage_ = Stage::resume;
    if (orbit_count_ == 0) begin_band(band_.y + band_.size.height);
}

OrbitList CutJob::next_list() const {
    return {lists_[1].get(), static_cast<unsigned*>(counter_.get())};
}

void CutJob::run(const std::function<void()>& queue) {
    const double ms = launcher_.timed(queue);
    timing_.compute_ms += ms;
    timing_.longest_launch_ms = std::max(timing_.longest_launch_ms, ms);
    ++timing_.launches;
}

}  // namespace juliascope
