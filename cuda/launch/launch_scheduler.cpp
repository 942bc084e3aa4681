#include "cuda/launch/launch_scheduler.h"

#include <algorithm>

namespace juliascope {
namespace {

// With fewer steps than these in a launch, listing the orbits would cost more than stepping them.
constexpr std::uint32_t least_listed_steps = 1024;
constexpr std::uint32_t least_round_steps = 2048;

// This many pixels fill the largest GPU several times over, and more would only take memory.
constexpr double most_listed = 1 << 21;
constexpr double most_band_pixels = 1 << 23;

// A band ends with a few orbits that take all their steps, while most of the GPU is idle. So where
// orbits stop early a band is made large, but no larger than could take this long.
constexpr double longest_band_ms = 5000;
// Cycle detection catches a repeating orbit just after its count passes a power of two.
constexpr std::uint32_t steps_to_catch_most = 4096 + 256;

// A pace that is measured while other streams have the GPU can come out hundreds of times too slow,
// and every job would then be cut into tiny launches. So jobs that take more than one launch
// measure the pace again now and then.
constexpr int launches_between_measures = 16;

}  // namespace

void LaunchScheduler::start(const Job& job) {
    job_ = job;
    pace_ = device_.pace(false);
    timing_ = {};
    band_pixels_ = std::min(most_band_pixels, 1.05 * band_pixels_);
    begin_band(0);
}

void LaunchScheduler::step(Pixels out) {
    switch (next_) {
        case Launch::Kind::first: return launch_piece(out);
        case Launch::Kind::collect: return collect(out);
        case Launch::Kind::resume: return resume(out);
    }
}

bool LaunchScheduler::stops_early() const {
    return job_.finds_repeats && job_.method() == Method::direct && !device_.first_launch_lists();
}

std::size_t LaunchScheduler::list_room() const {
    return std::min(device_.list_capacity(), static_cast<std::size_t>(most_listed));
}

void LaunchScheduler::begin_band(int top) {
    const Size whole{job_.size().width, job_.rows_to_compute()};
    first_steps_ = pace_.first_budget(whole, job_.budget);
    first_lists_ = job_.method() != Method::direct ||
                   (device_.first_launch_lists() && first_steps_ < job_.budget);
    if (first_lists_) first_steps_ = least_listed_steps;
    const bool is_large = stops_early() && first_steps_ < job_.budget;
    if (is_large) first_steps_ = std::min(first_steps_, steps_to_catch_most);
    round_steps_ = 2 * std::max(first_steps_, least_round_steps);
    Size rest{whole.width, whole.height - top};
    if (first_lists_ || first_steps_ < job_.budget) {
        // Where few orbits get as far as the list, a band may have more pixels than the list holds.
        const auto room = static_cast<double>(list_room());
        const auto pixels = static_cast<int>(
            std::max(is_large ? band_pixels_ : std::min(most_listed, band_pixels_), room));
        rest.height = std::min(rest.height, std::max(1, pixels / rest.width));
    }
    piece_ = pace_.piece(rest, first_steps_);
    const double share = is_large ? longest_band_ms / pace_.worst_case_ms(rest, job_.budget) : 0;
    const auto rows = static_cast<int>(std::min(1.0, share) * rest.height);
    band_ = {0, top, {rest.width, std::max(piece_.height, rows)}};
    // A listed orbit's pixel index is relative to its launch, so one launch must cover the band.
    if (first_lists_) piece_.width = rest.width;
    next_column_ = 0;
    next_row_ = top;
    next_ = Launch::Kind::first;
}

void LaunchScheduler::launch_piece(Pixels out) {
    if (first_lists_) {
        first_steps_ = pace_.steps_within_target(pace_.shape.waves(band_.size));
        open_first_list();
    }
    const Size size{std::min(piece_.width, band_.size.width - next_column_),
                    std::min(piece_.height, end_row() - next_row_)};
    run({Launch::Kind::first, {next_column_, next_row_, size}, first_steps_}, out);
    next_column_ += size.width;
    if (next_column_ < band_.size.width) return;
    next_column_ = 0;
    next_row_ += size.height;
    if (next_row_ < end_row()) return;
    if (first_lists_) {
        begin_first_round();
    } else if (first_steps_ < job_.budget) {
        next_ = Launch::Kind::collect;
    } else {
        begin_band(band_.y + band_.size.height);
    }
}

void LaunchScheduler::collect(Pixels out) {
    open_first_list();
    run({Launch::Kind::collect, band_}, out);
    begin_first_round();
}

// Resumes the next part of the list, in the first launch's shape, whose pace bounds the time.
void LaunchScheduler::resume(Pixels out) {
    if (next_orbit_ == 0) device_.open_next_list(orbit_count_);
    const auto wave =
        static_cast<unsigned>(pace_.shape.concurrent_blocks() * pace_.shape.threads());
    const unsigned most_waves = std::max(1U, pace_.steps_within_target(1) / least_round_steps);
    const unsigned waves = std::min(divide_up(orbit_count_ - next_orbit_, wave), most_waves);
    const unsigned count = std::min(orbit_count_ - next_orbit_, waves * wave);
    std::uint32_t steps = pace_.steps_within_target(waves);
    // Most orbits are soon found to repeat, and the few that go on would each hold up a whole warp.
    // So the list is packed again after rounds of growing length, until the GPU has warps to spare.
    if (stops_early() && orbit_count_ > wave / 8) steps = std::min(steps, round_steps_);
    run({Launch::Kind::resume, band_, steps, next_orbit_, count}, out);
    next_orbit_ += count;
    if (next_orbit_ < orbit_count_) return;
    round_steps_ = std::min(2 * round_steps_, most_work);
    begin_round(device_.swap_lists());
}

// A single row cannot be cut, so the list always has room for at least one row's orbits.
void LaunchScheduler::open_first_list() {
    const auto row = static_cast<std::size_t>(band_.size.width);
    room_ = std::min(band_.size.area(), std::max(row, list_room()));
    device_.open_next_list(room_);
}

// If the list overflowed, the band is redone at half the size. A smaller band gets more steps, and
// may well list nothing. Bands grow back slowly, job by job, since each overflow wastes a launch.
void LaunchScheduler::begin_first_round() {
    const unsigned orbits = device_.swap_lists();
    if (orbits <= room_) return begin_round(orbits);
    band_pixels_ = static_cast<double>(band_.size.area()) / 2;
    begin_band(band_.y);
}

void LaunchScheduler::begin_round(unsigned orbits) {
    orbit_count_ = orbits;
    next_orbit_ = 0;
    next_ = Launch::Kind::resume;
    if (orbit_count_ == 0) begin_band(band_.y + band_.size.height);
}

void LaunchScheduler::run(const Launch& launch, Pixels out) {
    const double ms = device_.run(launch, out);
    timing_.compute_ms += ms;
    timing_.longest_launch_ms = std::max(timing_.longest_launch_ms, ms);
    if (++timing_.launches > 1 && ++extra_launches_ % launches_between_measures == 0)
        pace_ = device_.pace(true);
}

}  // namespace juliascope
