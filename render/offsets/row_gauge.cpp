#include "render/offsets/row_gauge.h"

namespace juliascope {
namespace {

// An offset of this size is far below any view's, so a step of it is purely linear.
constexpr int infinitesimal = -(1 << 24);

// Neither a curvature nor a kink can vanish in both of these directions.
constexpr std::array<Complex<double>, 2> test_directions{{{0.8, 0.6}, {-0.96, 0.28}}};

double gain_of(const LinearMap& map) {
    return map.exponent + std::log2(std::max(norm(map.right), norm(map.up))) / 2;
}

double log2_size(WideReal x) {
    return x.exponent + std::log2(std::abs(x.digits));
}

Wide rescaled(Wide z, int by) {
    return widened(z.digits, z.exponent + by);
}

}  // namespace

double LinearSteps::z_gain(FormulaTraits traits) const {
    if (!traits.needs_prev) return gain_of(maps[0]);
    const std::size_t half = maps_a_skip(traits) / 2;
    return std::max(
        {gain_of(maps[0]), gain_of(maps[1]), gain_of(maps.at(half)), gain_of(maps.at(half + 1))});
}

double LinearSteps::c_gain(FormulaTraits traits) const {
    if (!traits.c_varies) return -HUGE_VAL;
    return traits.needs_prev ? std::max(gain_of(maps[2]), gain_of(maps[5])) : gain_of(maps[1]);
}

Wide wide_of_size(double log_size, Complex<double> direction) {
    if (!(log_size > Wide::exponent_of_zero)) return {};
    const double whole = std::floor(std::min(log_size, 1e8));
    return widened(times(direction, std::exp2(std::min(log_size - whole, 1.0))),
                   static_cast<int>(whole));
}

RowGauge::RowGauge(const OffsetProgram& program, const TableValues& headings, double log_error)
    : program_(program),
      log_error_(log_error),
      probe_(program.probe, headings.digits.data(), headings.exponents.data()),
      results_(program.probe.outputs.size()),
      edges_(program.may_jump.size()) {}

void RowGauge::measure(const double* row, const int* exponents, double log_reach) {
    probe_.go_to(row, exponents);
    find_linear_part();
    double z_reach = HUGE_VAL;
    double c_reach = -24;
    for (const auto& [value, gradient] : edges_) {
        // An edge that does not move gives NaN or infinity, and changes nothing.
        z_reach = std::min(z_reach, log2_size(value) - log2_size(gradient) - skip_margin);
        c_reach = std::min(c_reach, log2_size(value) - log2_size(gradient.c) - skip_margin);
    }
    linear_.least_gain = gain_of(linear_.maps[0]);
    log_smooth_reach_ = HUGE_VAL;
    linear_.z_limit = z_limit_from(std::min(z_reach, log_reach));
    linear_.c_limit = program_.traits.c_varies ? c_limit_from(c_reach) : HUGE_VAL;
}

double RowGauge::least_stretch() const {
    const LinearMap& map = linear_.maps[0];
    const double area = std::abs(map.right.re * map.up.im - map.right.im * map.up.re);
    return 2.0 * map.exponent + std::log2(area) - gain_of(map);
}

Wide RowGauge::image(const Offsets& offsets) {
    run(offsets);
    return joined(results_[0], results_[1]);
}

std::vector<LinearMap> RowGauge::far_maps(const double* row, const int* exponents) {
    if (!program_.traits.converges || program_.traits.needs_prev) return {};
    probe_.go_to(row, exponents);
    constexpr int far = 1 << 12;
    const auto factor = [&](Complex<double> way) {
        return rescaled(image({{way, far}, {}, {}}), -far);
    };
    const LinearMap map = linear_map(factor({1, 0}), factor({0, 1}));
    const bool shrinks = gain_of(map) < -0x1p-10 && gain_of(map) > -8;
    if (!shrinks) return {};
    const Wide dc = program_.traits.c_varies ? wide_of_size(-4, test_directions[0]) : Wide{};
    for (const int exponent : {OffsetTable::far_exponent, 4 * OffsetTable::far_exponent}) {
        for (const Complex<double> way : test_directions) {
            const Wide z = widened(way, exponent);
            const Wide error = sum(image({z, {}, dc}), map({times(z.digits, -1.0), z.exponent}));
            if (!(log2_size(error) < exponent - 46)) return {};
        }
    }
    std::vector<LinearMap> maps{map};
    while (maps.size() < OffsetTable::far_map_count) {
        const LinearMap last = maps.back();
        maps.push_back(linear_map(last(last({{1, 0}, 0})), last(last({{0, 1}, 0}))));
    }
    return maps;
}

bool RowGauge::has_jump_within(double log_z_reach, double log_c_reach) const {
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const auto& [value, gradient] = edges_[i];
        const double reach =
            std::max(log2_size(gradient) + log_z_reach, log2_size(gradient.c) + log_c_reach);
        if (program_.may_jump[i] && log2_size(value) < reach) return true;
    }
    return false;
}

// A conditional may join its branches with no jump, and its rule then loses nothing. But two jumps
// that cancel do lose digits, and so does a function whose cut is crossed.
std::optional<Offsets> RowGauge::across_jump(double log_reach, double log_margin) {
    const EdgeNearby* nearest = nullptr;
    int within_reach = 0;
    const auto distance = [](const EdgeNearby& edge) {
        return log2_size(edge.value) - log2_size(edge.gradient);
    };
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (!program_.may_jump[i] || !(distance(edges_[i]) < log_reach)) continue;
        if (within_reach++ == 0 || distance(edges_[i]) < distance(*nearest)) nearest = &edges_[i];
    }
    if (nearest == nullptr) return std::nullopt;

    const auto [value, gradient] = *nearest;
    const Complex<WideReal> z = parts_of(gradient.z);
    const Complex<WideReal> prev = parts_of(gradient.prev);
    const WideReal margin = parts_of(wide_of_size(log_margin + log2_size(gradient), {1, 0})).re;
    const WideReal factor =
        -(value + value + (value < 0.0 ? -margin : margin)) / (norm(z) + norm(prev));
    const Offsets mirror{
        joined(z.re * factor, z.im * factor), joined(prev.re * factor, prev.im * factor), {}};
    const bool jumps =
        within_reach > 1 || !program_.is_tame ||
        log2_size(image(mirror)) > log2_size(mirror) + linear_.z_gain(program_.traits) + 8;
    return jumps ? std::optional(mirror) : std::nullopt;
}

void RowGauge::run(const Offsets& offsets) {
    const auto [z, prev, c] =
        std::array{parts_of(offsets.z), parts_of(offsets.prev), parts_of(offsets.c)};
    probe_.run(std::array{z.re, z.im, prev.re, prev.im, c.re, c.im}, results_.data());
}

void RowGauge::find_linear_part() {
    linear_.set_maps(program_.traits, [&](Wide Offsets::*part, Complex<double> direction) {
        Offsets unit;
        unit.*part = {direction, infinitesimal};
        const Wide z = image(unit);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            edges_[i].value = results_[2 + 2 * i];
            const WideReal slope = results_[3 + 2 * i] * WideReal(1, -infinitesimal);
            Wide& gradient = edges_[i].gradient.*part;
            gradient = direction.im == 0 ? joined(slope, 0) : joined(parts_of(gradient).re, slope);
        }
        return Offsets{rescaled(z, -infinitesimal), rescaled(unit.z, -infinitesimal), {}};
    });
}

// log₂ of the linear part's error over the error allowed. It is NaN if the step is not defined.
double RowGauge::excess_error(const Offsets& offsets, double log_allowed) {
    Offsets linear = offsets;
    skip_offsets(linear, linear_.maps.data(), program_.traits);
    const Wide actual = image(offsets);
    if (!std::isfinite(norm(actual.digits))) return std::nan("");
    return log2_size(difference(actual, linear.z)) - log_allowed;
}

// The linear part's relative error grows at least in proportion to the offset. So shrinking the
// offset by the excess error gives a safe limit, once that error is small.
double RowGauge::z_limit_from(double log_size) {
    const FormulaTraits traits = program_.traits;
    const double gain = traits.needs_prev
                            ? std::max(gain_of(linear_.maps[0]), gain_of(linear_.maps[1]))
                            : std::max(least_stretch(), linear_.z_gain(traits) - 10);
    for (int round = 0; round < 6 && std::isfinite(log_size + gain); ++round) {
        double excess = -HUGE_VAL;
        for (const Complex<double> direction : test_directions) {
            const Wide z = wide_of_size(log_size, direction);
            const Wide prev = wide_of_size(log_size, {direction.im, -direction.re});
            const double own = excess_error({z, traits.needs_prev ? prev : Wide{}, {}},
                                            log_size + gain + log_error_);
            if (std::isnan(own)) return -HUGE_VAL;
            excess = std::max(excess, own);
            if (!traits.two_directions) break;
        }
        if (excess <= 0) return log_size;
        log_size -= excess;
        log_smooth_reach_ = log_size - log_error_;
        if (excess + log_error_ < -4) return log_size;
    }
    return -HUGE_VAL;
}

// With both offsets at their limits, the test also covers the terms that have both.
double RowGauge::c_limit_from(double log_size) {
    const FormulaTraits traits = program_.traits;
    const double of_z = linear_.z_limit + linear_.z_gain(traits);
    for (int round = 0; round < 6 && std::isfinite(log_size + of_z); ++round) {
        const Offsets offsets{wide_of_size(linear_.z_limit, test_directions[0]),
                              {},
                              wide_of_size(log_size, test_directions[1])};
        const double excess = excess_error(
            offsets, std::max(of_z, log_size + linear_.c_gain(traits)) + log_error_ + 2);
        if (excess <= 0) return log_size;
        log_size -= excess + 2;
    }
    return -HUGE_VAL;
}

}  // namespace juliascope
