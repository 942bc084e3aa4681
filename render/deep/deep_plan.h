// All that the host works out for a deep picture: its reference orbits, and the first stretch
// of steps, which all of its pixels skip together.
#pragma once

#include <memory>

#include "render/compute/job.h"
#include "render/deep/reference_orbit.h"
#include "render/dynamics/growth.h"
#include "render/offsets/offset_references.h"
#include "render/orbit/perturbed_orbit.h"

namespace juliascope {

struct DeepPlan {
    // For any formula but zⁿ + c, this takes the place of `center`, `zero` and `series`.
    std::shared_ptr<const OffsetReferences> typed;
    std::shared_ptr<const ReferenceOrbit> center;
    std::shared_ptr<const ReferenceOrbit> zero;  // Of 0. Equals `center` if c varies.
    View view;                                   // The view that the orbits were made for.
    bool c_varies = false;
    bool starts_at_c = false;
    ViewGrowth growth;

    // In units of 2^exponent: `middle` is the offset of the picture's middle from the reference,
    // and `span` and `span_up` lead from the middle to one span to its right and above it. They are
    // offsets of c if that varies.
    int exponent = 0;
    Complex<double> middle{};
    Complex<double> span{};
    Complex<double> span_up{};

    // Gives each pixel's offset at the point `first_count` of the centre's orbit.
    OffsetSeries<double> series;
    std::uint32_t first_count = 0;

    // The memory that the reference orbits take, for offsets in T.
    template <typename T>
    [[nodiscard]] std::size_t bytes() const {
        if (typed) return typed->bytes();
        return center->bytes<T>() + (c_varies ? 0 : zero->bytes<T>());
    }

    // Fills in the offsets and the series for a picture of `to`. They depend on the shape of the
    // image, but not on its size.
    void aim(const View& to, Size image);

    // Makes frame.point() a pixel's offset from the reference.
    template <typename T>
    void place_pixels(Frame<T>& frame, Size image) const {
        frame.center = rounded<T>(middle);
        frame.pixel = rounded<T>({span.re / image.shorter(), span.im / image.shorter()});
        frame.pixel_up = rounded<T>({span_up.re / image.shorter(), span_up.im / image.shorter()});
    }
};

// Borrowing makes a plan for another view at once, from the reference orbits of the `lender`. Such
// a plan is good only for a preview, and only if can_borrow() finds the two views near enough.
bool can_borrow(const View& lender, const View& view, Precision precision);
std::shared_ptr<const DeepPlan> borrow_plan(const DeepPlan& plan, const View& view, Size image);

// As make_frame(), for a perturbed job. Its reference orbits are those in host memory.
template <typename T>
PerturbedSetup<T> make_perturbed_setup(const Job& job, Rect area, Pixels out);

// The same for a plan with `typed` references: it makes the `frame` of the job's direct loop or
// tracer give offsets, and adds the table.
template <typename Loop, typename Direct>
Loop with_references(const Direct& direct, const Job& job) {
    const DeepPlan& plan = *job.deep;
    Loop loop{direct, plan.typed->table(), plan.exponent};
    loop.frame.c = plan.typed->c;
    plan.place_pixels(loop.frame, job.image);
    return loop;
}

// Calls `use` with a number of the type that the offsets of a deep precision have.
template <typename Use>
auto with_offsets(Precision precision, const Use& use) {
    return precision == Precision::deep_2float ? use(FloatPair{}) : with_precision(precision, use);
}

// Calls the lambda `use` with the plan's Family for its template argument.
template <typename Use>
auto with_family(const DeepPlan& plan, const Use& use) {
    if (plan.c_varies) return use.template operator()<Family::map>();
    return plan.center->points.power == 2 ? use.template operator()<Family::square_julia>()
                                          : use.template operator()<Family::power_julia>();
}

}  // namespace juliascope
