// All that the host works out for a deep picture: its reference orbits, and the first stretch
// of steps, which all of its pixels skip together.
#pragma once

#include <memory>

#include "render/deep/first_stretch.h"
#include "render/deep/reference_orbit.h"

namespace juliascope {

struct DeepPlan {
    std::shared_ptr<const ReferenceOrbit> center;
    std::shared_ptr<const ReferenceOrbit> zero;  // Of 0. Equals `center` if c varies.
    View view;                                   // The view that the orbits were made for.
    Precision precision = Precision::deep;       // The fields below are for this precision.

    // After `first_count` steps, in units of 2^exponent: `middle` is the offset of the picture's
    // middle from the centre's orbit, and `span` leads from the middle to one span to its right.
    std::uint32_t first_count = 0;
    int exponent = 0;
    Complex<double> middle{};
    Complex<double> span{};
    UncheckedSteps<double> unchecked;

    // In the parameter plane `middle` and `span` are offsets of c, and this gives the offsets of z.
    OffsetSeries<double> series;
    bool starts_at_c = false;
    double radius_squared = 0;

    [[nodiscard]] bool c_varies() const { return center == zero; }

    // Whether a reference orbit passes within rounding of the escape circle; see `margins`.
    [[nodiscard]] bool grazes() const { return !center->margins.empty() || !zero->margins.empty(); }
};

// Makes DeepPlans, and reuses the last picture's reference orbits if they would come out the same.
class DeepPlanner {
public:
    // The plan depends on the shape of the image, but not on its size. Throws Cancelled.
    std::shared_ptr<const DeepPlan> plan(const Scene& scene, Size image, Precision precision,
                                         const std::atomic<bool>* cancel);

    // The steps so far of the orbit that is being computed, or 0 if none is. Any thread may ask.
    [[nodiscard]] std::uint32_t steps_done() const { return center_.steps_done + zero_.steps_done; }

private:
    struct CachedOrbit {
        std::shared_ptr<const ReferenceOrbit> get(const Scene& for_scene, const DecimalPoint& from,
                                                  double for_log_radius,
                                                  const std::atomic<bool>* cancel);

        std::atomic<std::uint32_t> steps_done{0};
        Scene scene;  // With only what an orbit depends on.
        double log_radius = 0;
        std::shared_ptr<const ReferenceOrbit> orbit;
    };

    CachedOrbit center_;
    CachedOrbit zero_;
};

// Borrowing makes a plan for another view at once, from the reference orbits of the `lender`. Such
// a plan is good only for a preview, and only if can_borrow() finds the two views near enough.
bool can_borrow(const View& lender, const View& view, Precision precision);
std::shared_ptr<const DeepPlan> borrow_plan(const DeepPlan& plan, const View& view, Size image,
                                            Precision precision);

// As make_frame(), for a perturbed job. Its reference orbits are those in host memory.
template <typename T>
PerturbedSetup<T> make_perturbed_setup(const Job& job, Rect area, Pixels out);

}  // namespace juliascope
