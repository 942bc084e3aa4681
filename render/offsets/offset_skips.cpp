#include "render/offsets/offset_skips.h"

#include <numeric>

#include "render/base/error.h"

namespace juliascope {
namespace {

// A shorter skip would cost more than its steps.
constexpr std::size_t least_skip_length = 4;

LinearSteps joined(const LinearSteps& first, const LinearSteps& second, FormulaTraits traits) {
    LinearSteps both;
    if (first.z_limit == -HUGE_VAL || second.z_limit == -HUGE_VAL) return both;
    both.set_maps(traits, [&](Wide Offsets::*part, Complex<double> direction) {
        Offsets offsets;
        offsets.*part = {direction, 0};
        skip_offsets(offsets, first.maps.data(), traits);
        skip_offsets(offsets, second.maps.data(), traits);
        return offsets;
    });
    both.z_limit = std::min(first.z_limit, second.z_limit - first.z_gain(traits));
    both.c_limit = std::min({first.c_limit, second.c_limit, second.z_limit - first.c_gain(traits)});
    both.least_gain = std::min(first.least_gain, first.z_gain(traits) + second.least_gain);
    return both;
}

// A number whose exponent is below the result is smaller than 2^log_limit.
int exponent_limit(double log_limit) {
    return static_cast<int>(std::floor(std::clamp(log_limit - 0.5, -2e8, 2e8)));
}

}  // namespace

// The skips in the order in which they are made. Of those from one row, the shorter come first.
struct RowSteps::Found {
    const std::atomic<bool>* cancel;
    std::vector<std::uint32_t> rows{};
    std::vector<OffsetSkip> skips{};
    std::vector<LinearMap> maps{};
};

LinearSteps RowSteps::operator[](std::size_t row) const {
    const Limits own = limits_[row];
    LinearSteps step{.z_limit = own.z, .c_limit = own.c, .least_gain = own.least_gain};
    const std::size_t each = maps_a_skip(traits_);
    std::copy_n(&maps_[row * each], each, step.maps.begin());
    return step;
}

void RowSteps::add(const LinearSteps& step) {
    const bool holds = step.c_limit > -HUGE_VAL;
    limits_.push_back({holds ? static_cast<float>(step.z_limit) : -HUGE_VALF,
                       static_cast<float>(step.c_limit), static_cast<float>(step.least_gain)});
    maps_.insert(maps_.end(), step.maps.begin(), step.maps.begin() + maps_a_skip(traits_));
}

void RowSteps::cut_to(std::size_t rows) {
    limits_.resize(rows);
    maps_.resize(rows * maps_a_skip(traits_));
}

void RowSteps::limit_result(std::size_t row, double log_size) {
    const LinearSteps step = (*this)[row];
    Limits& own = limits_[row];
    own.z = std::min(own.z, static_cast<float>(log_size - skip_margin - step.z_gain(traits_)));
    own.c = std::min(own.c, static_cast<float>(log_size - skip_margin - step.c_gain(traits_)));
}

void RowSteps::forbid_up_to(std::size_t row) {
    for (std::size_t i = row - std::min<std::size_t>(row, 2); i <= row; ++i)
        limits_[i].z = -HUGE_VALF;
}

// A pixel has to stop before a row with a low limit, as beside a critical point, and goes on after
// it. So the range is split at the low limit nearest to its middle. Beside a small copy of the
// Mandelbrot set, that makes skips follow the copy's period.
std::size_t RowSteps::place_to_split(std::size_t first, std::size_t end, int depth) const {
    constexpr int most_uneven_depth = 40;
    constexpr float about_as_low = 3;
    const std::size_t middle = (first + end) / 2;
    if (depth > most_uneven_depth) return middle;
    const float low =
        std::ranges::min(std::span(limits_).subspan(first, end - first), {}, &Limits::z).z +
        about_as_low;
    for (std::size_t away = 0;; ++away) {
        if (middle + away < end && limits_[middle + away].z <= low) return middle + away;
        if (middle - first > away && limits_[middle - away - 1].z <= low) return middle - away;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): place_to_split() bounds the depth.
LinearSteps RowSteps::join(std::size_t first, std::size_t end, int depth, Found& found) const {
    if (end - first == 1) return (*this)[first];
    throw_if_cancelled(found.cancel);
    const std::size_t split = place_to_split(first, end, depth);
    const LinearSteps before = join(first, split, depth + 1, found);
    const LinearSteps both = joined(before, join(split, end, depth + 1, found), traits_);
    if (both.z_limit > -HUGE_VAL && end - first >= least_skip_length) {
        found.rows.push_back(static_cast<std::uint32_t>(first));
        found.skips.push_back({static_cast<std::uint32_t>(end - first),
                               exponent_limit(both.z_limit), exponent_limit(both.c_limit),
                               static_cast<float>(both.least_gain)});
        found.maps.insert(found.maps.end(), both.maps.begin(),
                          both.maps.begin() + maps_a_skip(traits_));
    }
    return both;
}

void RowSteps::add_skips_to(OffsetReferences& table, const std::atomic<bool>* cancel) const {
    Found found{cancel};
    if (size() > 0) join(0, size(), 0, found);
    std::vector<std::size_t> order(found.rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return found.rows[i]; });

    const std::size_t each = maps_a_skip(traits_);
    auto next = order.begin();
    for (std::size_t row = 0; row < size(); ++row) {
        for (; next != order.end() && found.rows[*next] == row; ++next) {
            table.skips.push_back(found.skips[*next]);
            std::copy_n(&found.maps[*next * each], each, std::back_inserter(table.maps));
        }
        table.skips_end.push_back(static_cast<std::uint32_t>(table.skips.size()));
    }
}

}  // namespace juliascope
