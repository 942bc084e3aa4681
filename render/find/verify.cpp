#include "render/find/verify.h"

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/find/critical_orbit.h"

namespace juliascope {
namespace {

// A point of the orbit, and how far it may lie from that of the exact c.
struct BoundedPoint {
    BigPoint z;
    double log_error = -HUGE_VAL;
};

bool may_be_equal(const BoundedPoint& a, const BoundedPoint& b) {
    return (a.z - b.z).log2() <= log_of_sum(a.log_error, b.log_error);
}

}  // namespace

bool repeats_as(int power, const DecimalPoint& c, long places, Repetition repetition,
                const std::atomic<bool>* cancel) {
    const auto [preperiod, period] = repetition;
    const BigPoint constant = BigPoint::of(c, BigFloat::bits_for(places));
    const double log_c_error = log2_of_place(places);
    BoundedPoint before_cycle;
    BoundedPoint first_of_cycle;
    BoundedPoint now{constant, log_c_error};
    for (std::uint32_t step = 1;; ++step) {
        throw_if_cancelled(cancel);
        const double log_size = now.z.log2();
        if (log_size > 2 || now.log_error > -20) return false;
        if (step + 1 == preperiod) before_cycle = now;
        if (step == preperiod) first_of_cycle = now;
        if (step == preperiod + period) return may_be_equal(first_of_cycle, now);

        if (step > preperiod && period % (step - preperiod) == 0 &&
            may_be_equal(first_of_cycle, now))
            return false;
        if (preperiod > 0 && step + 1 == preperiod + period && may_be_equal(before_cycle, now))
            return false;

        // An error e in z becomes at most n (|z| + e)ⁿ⁻¹ e, and c adds its own.
        const double log_growth =
            std::log2(power) + (power - 1) * log_of_sum(log_size, now.log_error);
        now = {now.z.raised(power) + constant, log_of_sum(log_growth + now.log_error, log_c_error)};
    }
}

}  // namespace juliascope
