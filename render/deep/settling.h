// Finds where a reference orbit in the dynamic plane may end because it has settled on an
// attracting cycle. Pixels leave an orbit's end with z rounded to double, which loses least at the
// cycle's point nearest to 0. So the orbit ends there.
#pragma once

#include <algorithm>
#include <bit>

#include "render/orbit/wide.h"

namespace juliascope {

// Keeps one point of the orbit as a mark, and waits for the orbit to come back to it. As in Brent's
// method for finding cycles, the mark moves on whenever the count has doubled.
class SettlingWatch {
public:
    // `log_factor` is log₂ of what the next step multiplies a small offset by, and `log_radius` is
    // log₂ of the view's radius.
    bool has_settled(std::uint32_t count, Wide point, double log_factor, double log_radius) {
        const bool settled = count >= least_laps * (count - marked_at_) && count > 0 &&
                             log_radius <= log_radius_at_mark_ && is_back(point);
        if (count == 0 || std::has_single_bit(count) || !smaller(mark_, point)) {
            mark_ = point;
            marked_at_ = count;
            log_multiplier_ = 0;
            log_radius_at_mark_ = log_radius;
        }
        log_multiplier_ += std::max(log_factor, -1e6);
        return settled;
    }

private:
    static constexpr std::uint32_t least_laps = 8;  // The inside's colouring reads a few laps.

    // An orbit that crawls through a gate also comes back nearly to the mark, with a multiplier
    // just below 1. But its gap never gets far below (1 - multiplier)², as a settling one's does.
    [[nodiscard]] bool is_back(Wide point) const {
        const double pull = 1 - std::exp2(log_multiplier_);
        if (pull < 0x1p-15) return false;
        const Wide gap = sum(point, Wide{{-mark_.digits.re, -mark_.digits.im}, mark_.exponent});
        return !smaller(product(mark_, widened({0x1p-20 * pull * pull, 0})), gap);
    }

    Wide mark_{};
    std::uint32_t marked_at_ = 0;
    double log_multiplier_ = 0;  // Of the steps since the mark.
    double log_radius_at_mark_ = 0;
};

}  // namespace juliascope
