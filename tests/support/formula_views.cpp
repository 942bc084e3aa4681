#include "tests/support/formula_views.h"

#include <fmt/format.h>

#include <numeric>

#include "render/base/text.h"
#include "render/dynamics/exact_map.h"
#include "render/plan/comparison.h"
#include "render/scene/view.h"

namespace juliascope::test {
namespace {

constexpr std::uint32_t walk_limit = 600;
constexpr long place_digits = 140;

// Each A becomes a small random constant.
std::vector<std::string> formulas_of(FormulaKind kind) {
    const std::array<std::vector<std::string>, formula_kind_names.size()> all{{
        {"z^3+A z^2+A z+c", "c z(1-z)(1+A z)", "z^4+A z^2+c", "z^3+c z+A", "(z-A)^5+c",
         "z^3+3z^2+3z+c", "z^12+A z+c", "z^2+A z+c^2", "(z^2+A)^2+c"},
        {"burning-ship", "(abs(re(z))+i abs(im(z)))^3+c", "conj(z)^2+A z+c", "tricorn",
         "abs(re(z^2))+i im(z^2)+c", "z^2+c+A prev", "barnsley", "z abs(z)+c",
         "re(z)<0 ? z^2+c : z^2+c+A", "z^2+A floor(z)+c", "z^2+A sign(z)+c"},
        {"z^3+c/z^2", "z^2+A/z+c", "magnet", "newton(z^3+A z+c)", "newton-cubic", "nova", "1/z^2+c",
         "z^2+c/(z-A)", "(z^3+c)/(z+A)", "c(z^2-1)/(z^2+A+1)"},
        {"c sin(z)", "c cos(z)+A", "exp(z)+c", "c tan(z)", "z^2.5+c", "z+sin(z)+c", "sqrt(z^4+A)+c",
         "z^2+A log(z)+c", "c z exp(z)", "cosh(z)+c", "z^2+A asin(z)+c", "z^(2+A)+c"},
    }};
    return all.at(static_cast<std::size_t>(kind));
}

Scene random_scene_of_kind(FormulaKind kind, bool c_varies, Random& random) {
    const auto number = [&](double most) {
        const double re = random.real(-most, most);
        return fmt::format("{:.2f}, {:.2f}", re, random.real(-most, most));
    };
    std::string formula;
    for (const char letter : random.pick(formulas_of(kind)))
        formula += letter == 'A' ? "(" + number(0.4) + ")" : std::string(1, letter);
    const std::string c = number(1.2);
    Scene scene = scene_of({{"formula", formula},
                            {"c", c},
                            {"plane", c_varies ? "parameter" : "dynamic"},
                            {"projection", random.chance(0.15) ? "1/(z-0.3)" : "z"},
                            {"max-iter", std::to_string(walk_limit)},
                            {"precision", "deep"}});
    scene.view = {{}, Decimal("4"), random.chance(0.5) ? 0.0 : random.integer(-180, 180)};
    return scene;
}

// Zooms towards pixels with high counts. Returns false if the picture turns flat.
bool zoom_in(Scene& scene, int times, Random& random) {
    constexpr Size size{10, 10};
    for (int i = 0; i < times; ++i) {
        const Surface picture = compute_on_one_thread(plan_job(scene, size, Precision::deep, true),
                                                      counts_only, nullptr);
        const auto counts = picture.counts();
        std::vector<int> ended(counts.size());
        std::iota(ended.begin(), ended.end(), 0);
        const auto count_at = [&](int pixel) { return counts[static_cast<std::size_t>(pixel)]; };
        std::erase_if(ended, [&](int pixel) { return count_at(pixel) >= scene.max_iter; });
        std::ranges::stable_sort(ended, std::greater(), count_at);
        if (ended.size() < 8 || count_at(ended.front()) == count_at(ended.back())) return false;
        std::size_t rank = 0;
        for (int more = random.integer(0, 5);
             more > 0 && count_at(ended[rank + 1]) > count_at(ended.back()) + 2; --more)
            ++rank;
        const auto [row, column] = std::div(ended[rank], size.width);
        scene.view = zoomed(panned(scene.view, offset_of(column + 0.5, row + 0.5, size)), 0.125);
    }
    return true;
}

// Solves for a point near the view whose orbit comes to the place.
class PlaceFinder {
public:
    PlaceFinder(const Scene& scene, HardPlace place, Random& random)
        : scene_(scene),
          place_(place),
          map_(scene, bits),
          start_(static_cast<std::size_t>(
              random.integer(0, static_cast<int>(map_.formula().start_count()) - 1))),
          period_(static_cast<std::size_t>(random.integer(1, 2))),
          is_upright_(random.chance(0.5)) {}

    std::optional<BigPoint> find() {
        BigPoint point = BigPoint::of(scene_.view.center, bits);
        const BigFloat span(scene_.view.span);
        const std::vector<BigPoint> own = misses(point, scene_.max_iter);
        const std::vector<BigPoint> beside =
            misses(point + BigPoint{span * BigFloat(1e-6)}, scene_.max_iter);
        std::size_t steps = 0;
        double least = HUGE_VAL;
        for (std::size_t i = 3; i < std::min(own.size(), beside.size()); ++i) {
            const double spans_away = own[i].log2() - (beside[i] - own[i]).log2() - 20;
            if (spans_away < least && least > -2) std::tie(steps, least) = std::pair{i, spans_away};
        }
        for (int round = 0; steps > 0 && round < 12; ++round) {
            const std::optional<BigPoint> move = newton_move(point, steps);
            if (!move || !(move->log2() < span.log2() + 8)) break;
            point = point + *move;
            if (move->log2() < -3.4 * place_digits) return point;
        }
        return std::nullopt;
    }

    // The critical point of the chosen start.
    BigPoint critical_point(const BigPoint& point) {
        map_.start(point, start_);
        return map_.z();
    }
    BigPoint c() { return map_.c(); }

private:
    static constexpr long bits = 1200;

    // By how much each point of the orbit misses the place.
    std::vector<BigPoint> misses(const BigPoint& point, std::size_t steps) {
        map_.start(point, start_);
        std::vector<BigPoint> orbit{map_.z()};
        if (map_.formula().c_varies()) {
            target_ = orbit[0];
        } else if (!target_) {
            const auto guesses = map_.formula().guesses_at_all(map_.c());
            if (!guesses.empty()) target_ = map_.critical_point_near(big_point(guesses[0]));
        }
        std::vector<BigPoint> result{orbit[0]};
        while (result.size() <= steps && map_.size() < 1e12) {
            map_.step();
            const BigPoint z = orbit.emplace_back(map_.z());
            if (place_ == HardPlace::repelling_cycle) {
                result.push_back(z - orbit[orbit.size() - 1 - std::min(period_, orbit.size() - 1)]);
            } else if (place_ == HardPlace::axis) {
                result.push_back({is_upright_ ? z.re : z.im});
            } else {
                result.push_back(place_ == HardPlace::zero ? z : z - target_.value_or(BigPoint()));
            }
        }
        return result;
    }

    std::optional<BigPoint> newton_move(const BigPoint& point, std::size_t steps) {
        const BigFloat length = BigFloat::exp2(-bits / 2.0);
        std::vector<BigPoint> last;
        for (const BigPoint& way :
             {BigPoint(), BigPoint{length}, BigPoint{BigFloat(0.0), length}}) {
            const std::vector<BigPoint> all = misses(point + way, steps);
            if (all.size() <= steps) return std::nullopt;
            last.push_back(all.back());
        }
        const BigPoint own = last[0];
        const BigPoint right = last[1] - own;
        const BigPoint up = last[2] - own;
        if (place_ == HardPlace::axis) {
            const BigPoint slope{right.re, up.re};
            return BigPoint() - slope.times(own.re * length / slope.norm());
        }
        return BigPoint{own.im * up.re - own.re * up.im, own.re * right.im - own.im * right.re}
            .times(length / (right.re * up.im - right.im * up.re));
    }

    Scene scene_;
    HardPlace place_;
    ExactMap map_;
    std::size_t start_;
    std::size_t period_;
    bool is_upright_;
    std::optional<BigPoint> target_;
};

}  // namespace

std::optional<Scene> deep_formula_view(FormulaKind kind, HardPlace place, Random& random) {
    const bool is_embedded = place == HardPlace::embedded_set;
    Scene scene = random_scene_of_kind(kind, is_embedded || random.chance(0.5), random);
    try {
        if (!zoom_in(scene, random.integer(place == HardPlace::anywhere ? 15 : 8, 22), random))
            return std::nullopt;
    } catch (const TooDeep&) {
        return scene;  // The caller meets the same refusal, and counts it.
    }
    scene.precision = Precision::automatic;
    if (place == HardPlace::anywhere) return scene;

    PlaceFinder finder(scene, place, random);
    const std::optional<BigPoint> point = finder.find();
    if (!point) return std::nullopt;
    // A small copy is about as small as the square of the span at which it first shows.
    const double log_span = BigFloat(scene.view.span).log2();
    scene.view.center = point->to_places(place_digits);
    scene.view.span = BigFloat::exp2(log_span * random.real(1.2, 2.1)).to_decimal(3);
    if (random.chance(0.6))
        scene.view = panned(scene.view, {random.real(-0.4, 0.4), random.real(-0.4, 0.4)});
    scene.fix_limit(2 * walk_limit);
    if (!is_embedded) return scene;

    const BigPoint critical = finder.critical_point(BigPoint::of(scene.view.center, 1200));
    scene.c = finder.c().to_places(place_digits);
    scene.formula.plane = Plane::dynamic;
    scene.formula.projection = "z";
    scene.view.center = critical.to_places(place_digits);
    scene.view.span =
        BigFloat::exp2(BigFloat(scene.view.span).log2() * random.real(0.4, 0.6)).to_decimal(3);
    return scene;
}

}  // namespace juliascope::test
