// A point of a Julia set that can be followed as the set changes: one whose orbit lands on a
// repelling cycle. Such points lie everywhere in the set, and each moves smoothly with c.
//
// Going forwards along the orbit would magnify every error. So the cycle is moved first, and the
// orbit is then pulled back from it, each time to the preimage that is nearest to the old point.
#pragma once

#include <complex>
#include <map>
#include <vector>

#include "render/numbers/big_point.h"
#include "render/scene/scene.h"

namespace juliascope {

// Whether the scene is a close view of a Julia set, of a kind that can have an anchor.
bool can_have_anchor(const Scene& scene);

class Anchor {
public:
    // An anchor of a low period within the scene's view. None if the view shows no edge of the set.
    static std::optional<Anchor> find(const Scene& scene);

    // The same point of another set, whose letters must be near this one's. None if it is lost.
    [[nodiscard]] std::optional<Anchor> moved_to(const Scene& set) const;

    [[nodiscard]] const BigPoint& point() const { return point_; }
    [[nodiscard]] std::size_t period() const { return cycle_.size(); }

private:
    class Search;

    // A point of the orbit, roughly, and the bits that it needs to resolve the view's image there.
    struct Step {
        std::complex<double> z;
        long bits;
    };

    BigPoint point_;
    std::vector<Step> way_;
    // With all their bits, the points of the way that a double cannot tell from a critical point.
    std::map<std::size_t, BigPoint> close_passes_;
    std::vector<std::complex<double>> cycle_;
};

// The view moved by as much as an anchor has, from `before` to `now`.
View carried(const View& view, const BigPoint& before, const BigPoint& now);

}  // namespace juliascope
