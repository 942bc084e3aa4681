#include "app/gui/viewport/pass_costs.h"

#include <algorithm>
#include <cmath>

namespace juliascope {

// One pass shows much the same as the next. So where the precision has changed between the two,
// that is what changed the cost.
void PassCosts::learn(bool in_float, double ms_a_pixel) {
    const double measured = std::max(ms_a_pixel, 1e-12);
    if (known() && in_float != last_in_float_) {
        const double gain = in_float ? *ms_a_pixel_ / measured : measured / this->ms_a_pixel(true);
        gain_ = std::clamp(std::sqrt(gain * gain_.value_or(gain)), 0.1, 100.0);
        in_a_row_ = 0;
    }
    last_in_float_ = in_float;
    ++in_a_row_;
    ms_a_pixel_ = measured * (in_float ? gain_.value_or(1) : 1);
}

void PassCosts::raise(bool in_float, double ms_a_pixel) {
    ms_a_pixel_ =
        std::max(ms_a_pixel_.value_or(0), ms_a_pixel * (in_float ? gain_.value_or(1) : 1));
}

bool PassCosts::wants_float() const {
    if (!gain_) return true;
    constexpr double least_gain = 1.25;
    const bool float_pays = *gain_ > least_gain;
    // A trial of the slower one makes a coarser picture, so the wider the gap, the fewer of them.
    const bool trial_due =
        last_in_float_ == float_pays && in_a_row_ > 12 * std::max(*gain_, 1 / *gain_);
    return float_pays != trial_due;
}

}  // namespace juliascope
