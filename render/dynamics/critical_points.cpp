#include "render/dynamics/critical_points.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "render/dynamics/sampler.h"
#include "render/formula/roots.h"

namespace juliascope {
namespace {

using Point = Sampler::Point;

StartFamily roots_for_each_c(const PolynomialInZ& monic) {
    std::vector<Typed> coefficients;
    int period = monic.degree();
    for (int j = 0; j < monic.degree(); ++j) {
        coefficients.push_back(monic[j].tree().typed());
        if (!monic[j].is_zero()) period = std::gcd(period, j);
    }
    if (monic.degree() / period > most_moving_points) {
        throw InputError(fmt::format(
            "the formula has {} critical points that move with c, and the limit is {}. Choose one "
            "first z with --start, or in the Start box.",
            monic.degree(), most_moving_points));
    }
    // The step's derivative is 0 there, so it does not matter how fast a critical point moves.
    StartFamily family{[coefficients](const VariableDuals& variables) {
        const auto& [z, prev, c, k] = variables;
        std::vector<Value> values;
        values.reserve(coefficients.size());
        for (const Typed& typed : coefficients)
            values.push_back(
                translate(typed, VariableValues{z.value, prev.value, c.value, k.value}).back());
        std::vector<Dual> roots;
        for (const Value root : roots_in_graph(values)) roots.push_back(steady(root));
        return roots;
    }};
    family.followed.resize(coefficients.size());
    std::iota(family.followed.begin(), family.followed.end(), 0);
    return family;
}

// The first points of one start's orbit, for each value of c.
using FirstPoints = std::vector<std::array<Point, 6>>;

bool soon_repeats(const FirstPoints& orbits) {
    return std::ranges::all_of(orbits, [](const auto& z) {
        if (!is_finite(z[1])) return true;
        for (std::size_t j = 1; j < 5 && std::abs(z[j]) < 1e300; ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                if (std::abs(z[j] - z[i]) <= 1e-11 * std::max(std::abs(z[0]), std::abs(z[i])))
                    return true;
            }
        }
        return false;
    });
}

// Orbits that merge, and those that a symmetry takes to each other, have steps of equal lengths.
bool are_congruent(const FirstPoints& a, const FirstPoints& b) {
    bool compared = false;
    for (std::size_t sample = 0; sample < a.size(); ++sample) {
        for (std::size_t i = 3; i < a[sample].size(); ++i) {
            const double own = std::abs(a[sample][i] - a[sample][i - 1]);
            const double other = std::abs(b[sample][i] - b[sample][i - 1]);
            if (!std::isfinite(own) && !std::isfinite(other)) break;
            if (!(std::abs(own - other) <= 1e-9 * own + 1e-13 * std::abs(a[sample][i])))
                return false;
            compared = true;
        }
    }
    return compared;
}

}  // namespace

void sort_nearest_first(std::vector<Point>& points) {
    std::ranges::sort(points, {}, [](Point z) {
        return std::abs(z) * (1 + 1e-4 * std::abs(std::arg(z * Point(1, -0.01))));
    });
}

StartFamily start_at(Point point) {
    return start_at(Tree(big_point(point)).typed());
}

std::vector<StartFamily> critical_points_of(const RationalMap& map) {
    // A pole's orbit is that of infinity, and a critical point that is fixed is not free.
    const PolynomialInZ all = map.critical();
    PolynomialInZ finite = all.square_free();
    const PolynomialInZ poles = finite.shared_with(map.bottom);
    finite = finite / poles;
    finite = finite / finite.shared_with(map.fixed());

    std::vector<Point> still;
    std::vector<StartFamily> starts;
    const PolynomialInZ zeros = finite.shared_with(map.top);
    for (const PolynomialInZ& part : {zeros, finite / zeros}) {
        const PolynomialInZ for_all_c = part.fixed_at(0).shared_with(part.fixed_at(1));
        for (const Point root : for_all_c.roots()) still.push_back(root);
        if (part.degree() > for_all_c.degree())
            starts.push_back(roots_for_each_c(part / for_all_c));
    }
    sort_nearest_first(still);
    std::ranges::transform(still, std::inserter(starts, starts.begin()),
                           [](Point z) { return start_at(z); });

    // An orbit through infinity starts where infinity goes.
    const int m = map.degree_at_infinity();
    if (m < 1 && (poles.degree() > 0 || all.degree() < 2 * map.degree() - 2)) {
        const Typed image = (m == 0 ? map.leading().tree() : Tree(0)).typed();
        starts.push_back(start_at(image));
        starts.back().exact_point = image;
    }
    return starts;
}

FreeStarts free_starts(std::vector<StartFamily> starts, const Typed& step,
                       std::span<const Point> values_of_c, Point k) {
    std::optional<Complex<double>> symmetry_center;
    Sampler next(step, k);
    std::vector<FirstPoints> kept;
    for (StartFamily& family : starts) {
        Sampler points(
            [&](const VariableValues& in) {
                std::vector<Value> values;
                for (const Dual& point :
                     family.points({steady(in[0]), steady(in[1]), steady(in[2]), steady(in[3])}))
                    values.push_back(point.value);
                return values;
            },
            k);
        std::vector<FirstPoints> orbits(family.followed.size());
        for (const Point c : values_of_c) {
            points(0, c);
            for (std::size_t i = 0; i < orbits.size(); ++i) {
                auto& z = orbits[i].emplace_back();
                z[0] = points[i];
                for (std::size_t n = 1; n < z.size(); ++n) z.at(n) = next(z.at(n - 1), c);
            }
        }
        std::erase_if(family.followed, [&](std::size_t i) {
            const auto is_like = [&](const FirstPoints& other) {
                return are_congruent(orbits[i], other);
            };
            if (soon_repeats(orbits[i])) return true;
            const auto twin = std::ranges::find_if(kept, is_like);
            if (twin == kept.end()) return kept.push_back(orbits[i]), false;
            const Point later = orbits[i][0][3];
            if (orbits.size() > 1 && std::abs(later - (*twin)[0][3]) > 1e-6 * std::abs(later)) {
                Point mean = 0;
                for (const FirstPoints& orbit : orbits)
                    mean += orbit[0][0] / static_cast<double>(orbits.size());
                symmetry_center = {mean.real(), mean.imag()};
            }
            return true;
        });
    }
    std::erase_if(starts, [](const StartFamily& family) { return family.followed.empty(); });
    return {starts, symmetry_center};
}

}  // namespace juliascope
