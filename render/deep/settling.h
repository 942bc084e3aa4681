// Finds where a reference orbit may end because it has settled on an attracting cycle. Pixels leave
// an orbit's end with z rounded to double, which loses least at the cycle's point nearest to 0. So
// the orbit ends there.
#pragma once

#include "render/orbit/wide.h"

namespace juliascope {

// Keeps one point of the orbit as a mark, and waits for the orbit to come back to it. As in Brent's
// method for finding cycles, the mark moves on whenever the count has doubled.
class SettlingWatch {
public:
    // `factor` is what the next step multiplies a small offset by.
    bool has_settled(std::uint32_t count, Wide point, Wide factor) {
        const bool settled = count / least_laps >= count - marked_at_ && count > 0 &&
                             multiplier_.exponent < 0 && is_back(point);
        if ((count & (count - 1)) == 0 || !smaller(mark_, point)) {
            mark_ = point;
            marked_at_ = count;
            multiplier_ = widened({1, 0});
        }
        if (count / least_laps >= count - marked_at_) multiplier_ = product(multiplier_, factor);
        return settled;
    }

private:
    static constexpr std::uint32_t least_laps = 8;  // The inside's colouring reads a few laps.

    // An orbit that crawls through a gate also comes back nearly to the mark, with a multiplier
    // just below 1. But its gap never gets far below (1 - multiplier)², as a settling one's does.
    [[nodiscard]] bool is_back(Wide point) const {
        const double pull = 1 - std::sqrt(norm(narrowed(multiplier_)));
        if (pull < 0x1p-15) return false;
        const Wide gap = difference(point, mark_);
        return !smaller(product(mark_, widened({0x1p-20 * pull * pull, 0})), gap);
    }

    Wide mark_{};
    std::uint32_t marked_at_ = 0;
    Wide multiplier_{};  // Of the steps since the mark.
};

}  // namespace juliascope
