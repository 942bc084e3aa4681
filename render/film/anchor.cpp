#include "render/film/anchor.h"

#include <utility>

#include "render/film/two_way_step.h"
#include "render/scene/named_formulas.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr std::size_t highest_period = 16;

}  // namespace

// Follows a point of the view and a neighbour, until the view's image is large enough to hold a
// cycle's point of low period.
class Anchor::Search {
public:
    explicit Search(const Scene& scene)
        : scene_(scene),
          octaves_(std::max(0.0, -log_shortest_span(scene.view))),
          bits_(2 * static_cast<long>(octaves_) + 2 * spare_bits),  // Passing 0 squares the view.
          step_(scene, bits_) {}

    std::optional<Anchor> from(Offset start) {
        follow(start);
        for (std::size_t period = 1; period <= highest_period; ++period) {
            for (const Chance& chance : chances_) {
                if (std::optional<Anchor> anchor = landing(chance, period)) return anchor;
            }
        }
        return std::nullopt;
    }

private:
    // A step at which the view's image has the radius 2^log_radius.
    struct Chance {
        std::size_t steps;
        double log_radius;
    };

    void follow(Offset start) {
        way_.clear();
        close_passes_.clear();
        chances_.clear();
        BigPoint z = BigPoint::of(point_at(scene_.view, start), bits_);
        BigPoint neighbour =
            BigPoint::of(point_at(scene_.view, {start.x + 0.2, start.y + 0.15}), bits_);
        const auto most_steps = static_cast<std::size_t>(5000 + 300 * octaves_);
        for (double next_chance = -10; way_.size() < most_steps && z.log2() < 8;) {
            const double log_radius = (neighbour - z).log2() + 1;
            if (!(log_radius > static_cast<double>(spare_bits - bits_)) || log_radius > 1) return;
            way_.push_back({nearest_double(z), spare_bits - static_cast<long>(log_radius)});
            if (log_radius > next_chance) {
                chances_.push_back({way_.size() - 1, log_radius});
                next_chance = log_radius + 0.5;
            }
            const BigPoint before = std::exchange(z, step_.image(z));
            neighbour = step_.image(neighbour);
            if ((neighbour - z).log2() < log_radius - 30)
                close_passes_.emplace(way_.size() - 1, before);
        }
    }

    std::optional<Anchor> landing(const Chance& chance, std::size_t period) {
        const BigPoint near = big_point(way_[chance.steps].z);
        const std::optional<BigPoint> found =
            step_.periodic_point(near, period, chance.log_radius + 1);
        if (!found || (*found - near).log2() > chance.log_radius) return std::nullopt;
        if (!step_.repels(*found, period)) return std::nullopt;

        Anchor rough;
        rough.way_.assign(way_.begin(), way_.begin() + static_cast<std::ptrdiff_t>(chance.steps));
        rough.close_passes_ = close_passes_;
        for (std::size_t i = 0; i < period; ++i)
            rough.cycle_.push_back(nearest_double(step_.image(*found, i)));
        std::optional<Anchor> anchor = rough.moved_to(scene_);
        if (!anchor) return std::nullopt;
        const View there =
            carried(scene_.view, BigPoint::of(scene_.view.center, bits_), anchor->point_);
        return map_between(there, scene_.view).distance() < 0.7 ? anchor : std::nullopt;
    }

    const Scene& scene_;
    double octaves_;
    long bits_;
    TwoWayStep step_;
    std::vector<Step> way_;
    std::map<std::size_t, BigPoint> close_passes_;
    std::vector<Chance> chances_;
};

bool can_have_anchor(const Scene& scene) {
    return log_shortest_span(scene.view) < -2 && scene.formula.plane == Plane::dynamic &&
           !is_projected(scene.formula) && !step_uses(scene.formula, Term::prev);
}

std::optional<Anchor> Anchor::find(const Scene& scene) {
    if (!can_have_anchor(scene)) return std::nullopt;
    Search search(scene);
    for (const Offset start : {Offset{}, {0.21, -0.13}, {-0.3, 0.2}, {-0.25, -0.3}, {0.3, 0.3}}) {
        if (std::optional<Anchor> anchor = search.from(start)) return anchor;
    }
    return std::nullopt;
}

std::optional<Anchor> Anchor::moved_to(const Scene& set) const {
    long most_bits = spare_bits;
    for (const Step& own : way_) most_bits = std::max(most_bits, own.bits);
    TwoWayStep step(set, most_bits);
    Anchor moved = *this;

    // Laps backwards draw a point towards a repelling cycle, and Newton's method ends the job.
    std::optional<BigPoint> z = big_point(cycle_.front());
    const auto lap_backwards = [&] {
        for (std::size_t i = period(); z && i-- > 0;) {
            z = step.preimage(*z, big_point(moved.cycle_[i]), spare_bits);
            if (z) moved.cycle_[i] = nearest_double(*z);
        }
    };
    for (int lap = 0; lap < 3; ++lap) lap_backwards();
    if (z) z = step.periodic_point(*z, period(), 0);
    lap_backwards();

    for (std::size_t i = way_.size(); z && i-- > 0;) {
        const auto pass = moved.close_passes_.find(i);
        const bool is_close = pass != moved.close_passes_.end();
        z = is_close ? step.preimage(*z, pass->second, most_bits)
                     : step.preimage(*z, big_point(way_[i].z), way_[i].bits);
        if (z) moved.way_[i].z = nearest_double(*z);
        if (z && is_close) pass->second = *z;
    }
    if (!z) return std::nullopt;
    moved.point_ = *z;
    return moved;
}

View carried(const View& view, const BigPoint& before, const BigPoint& now) {
    const long places = static_cast<long>(-log_shortest_span(view) * 0.30103) + 10;
    View moved = view;
    moved.center =
        (BigPoint::of(view.center, BigFloat::bits_for(std::max(0L, places))) + (now - before))
            .to_places(places);
    return moved;
}

}  // namespace juliascope
