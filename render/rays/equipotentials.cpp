// The level of a point is −logₙ of its potential, which is its smooth count but for a constant. So
// a device finds the levels of a grid, by perturbation if the view is deep.
#include "render/rays/equipotentials.h"

#include "render/base/error.h"
#include "render/cpu/cpu_device.h"
#include "render/plan/planner.h"
#include "render/rays/exact_orbits.h"

namespace juliascope {
namespace {

constexpr int finest_grid = 720;  // Points along the picture's shorter side.
constexpr int exact_grid = 12;

struct Levels {
    View view;  // A little wider than the picture's, so that lines run right up to its edges.
    Size grid;
    std::vector<double> values{};
    double inside = HUGE_VAL;  // The value of a point that does not escape.
};

Levels grid_for(const View& view, Size picture, int shorter) {
    const auto side = [&](int pixels) {
        constexpr double longest = 8 * finest_grid;
        return static_cast<int>(
            std::ceil(std::min(1.0 * pixels * shorter / picture.shorter(), longest)));
    };
    const Size grid{side(picture.width) + 2, side(picture.height) + 2};
    View wider = view;
    wider.span = (BigFloat(view.span) * BigFloat(1.0 * grid.shorter() / shorter)).to_decimal(17);
    return {wider, grid};
}

Levels counted_levels(const Scene& shown, int power, Size picture, double highest_level,
                      const std::atomic<bool>* cancel) {
    const int longer = std::max(picture.width, picture.height);
    const int shorter =
        std::min({picture.shorter(), finest_grid,
                  std::max(1, static_cast<int>(8.0 * finest_grid * picture.shorter() / longer))});
    Levels levels = grid_for(shown.view, picture, shorter);
    Scene scene;
    scene.formula = shown.formula;
    if (scene.formula.plane == Plane::parameter) scene.formula.start = "c";
    scene.c = shown.c;
    scene.k = shown.k;
    scene.view = levels.view;
    // The first |z|² beyond this radius still fits in a float.
    scene.escape_radius = std::clamp(std::pow(10, 18.0 / power), 2.0, 1e9);
    if (highest_level < max_iteration_limit - 64)
        scene.fix_limit(static_cast<std::uint32_t>(std::max(0.0, highest_level)) + 64);
    Planner planner;
    Plan plan = planner.plan(scene, levels.grid, true, cancel);
    if (plan.job.precision == Precision::float32) {
        scene = plan.with_its_limit(scene);
        scene.precision = Precision::float64;
        plan = planner.plan(scene, levels.grid, true, cancel);
    }

    const Surface results(levels.grid, {Channel::count, Channel::fraction});
    Progress progress(cancel);
    CpuDevice().compute(plan.job, {}, results, progress);
    throw_if_cancelled(cancel);
    const double shift = 1 + std::log(std::log(plan.job.radius_squared) / 2) / std::log(power);
    levels.inside = plan.job.max_iter - shift;
    for (std::size_t i = 0; i < levels.grid.area(); ++i)
        levels.values.push_back(results.counts()[i] + (results.fractions()[i] + 0.5) / 65536 -
                                shift);
    return levels;
}

// Whole levels, evenly spaced, over the three quarters of the outside that are furthest from the
// set.
std::vector<double> levels_that_show(const Levels& levels) {
    constexpr double most_lines = 10;
    std::vector<double> outside = levels.values;
    std::erase_if(outside, [&](double level) { return level >= levels.inside; });
    if (outside.empty()) return {};
    std::ranges::sort(outside);
    const double first = outside.front() - 0.01;
    const double last = std::max(outside[outside.size() * 3 / 4], first + 6);
    const double stride =
        std::exp2(std::ceil(std::log2(std::max(1.0, (last - first) / most_lines))));
    std::vector<double> chosen;
    for (auto i = std::llround(std::ceil(first / stride));
         i <= std::llround(std::floor(last / stride)); ++i)
        chosen.push_back(static_cast<double>(i) * stride);
    return chosen;
}

// In a view so small that the potential hardly changes, a count's fraction is too coarse. There the
// line is nearly straight, so a few points in big numbers give it.
std::vector<Contour> exact_contours(const Scene& scene, int power, const Levels& grid,
                                    const BigFloat& potential, std::size_t most_steps,
                                    const std::atomic<bool>* cancel) {
    const long bits = potential.bits();
    const RayPlane plane{power, scene.formula.plane, BigPoint::of(scene.c, bits), cancel};
    std::vector<BigFloat> misses;
    double log_largest = -HUGE_VAL;
    for (int row = 0; row < grid.grid.height; ++row) {
        for (int column = 0; column < grid.grid.width; ++column) {
            const DecimalPoint point =
                point_at(grid.view, offset_of(column + 0.5, row + 0.5, grid.grid));
            const auto escape = exact_escape(plane, BigPoint::of(point, bits), most_steps);
            if (!escape) return {};
            BigFloat scale(power, bits);
            mpfr_pow_ui(scale.get(), scale.get(), escape->steps, MPFR_RNDN);
            misses.push_back(escape->potential / scale - potential);
            log_largest = std::max(log_largest, misses.back().log2());
        }
    }
    std::vector<double> values;
    values.reserve(misses.size());
    for (const BigFloat& miss : misses)
        values.push_back((miss / BigFloat::exp2(log_largest)).to_double());
    return contours_of(values, grid.grid, 0);
}

}  // namespace

std::vector<Contour> equipotentials_of(const Scene& scene, int power, Size picture,
                                       const std::vector<Decimal>& potentials,
                                       const std::atomic<bool>* cancel) {
    std::vector<double> wanted;
    wanted.reserve(potentials.size());
    for (const Decimal& potential : potentials)
        wanted.push_back(-BigFloat(potential).log2() / std::log2(power));
    const Levels levels =
        counted_levels(scene, power, picture,
                       wanted.empty() ? HUGE_VAL : *std::ranges::max_element(wanted), cancel);
    if (wanted.empty()) wanted = levels_that_show(levels);
    const auto [lowest, highest] = std::ranges::minmax(levels.values);

    const bool is_flat = highest - lowest < 0.25;
    const Levels coarse = grid_for(scene.view, picture, exact_grid);
    const Levels& grid = is_flat ? coarse : levels;
    std::vector<Contour> all;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (wanted[i] < lowest - 0.01 || wanted[i] > highest + 0.01) continue;
        std::vector<Contour> contours;
        if (is_flat) {
            BigFloat potential(potentials.empty() ? Decimal::shortest(power) : potentials[i],
                               bits_to_resolve(power * log_shortest_span(scene.view)));
            if (potentials.empty())
                mpfr_pow_si(potential.get(), potential.get(), -std::lround(wanted[i]), MPFR_RNDN);
            contours =
                exact_contours(scene, power, grid, potential,
                               static_cast<std::size_t>(std::max(0.0, highest)) + 64, cancel);
        } else {
            contours = contours_of(levels.values, levels.grid, wanted[i]);
        }
        const ViewMap to_picture = map_between(grid.view, scene.view);
        for (Contour& contour : contours) {
            for (Offset& place : contour) place = to_picture(place);
            all.push_back(std::move(contour));
        }
    }
    return all;
}

}  // namespace juliascope
