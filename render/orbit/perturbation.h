// Deep zoom, for one pixel. The CPU and the GPU both run this very code. docs/deep-zoom.md has the
// method.
//
// A pixel's z is Z + d. Z follows a reference orbit, which the host has worked out in full digits.
// The offset d is tiny but needs only the digits of a T, and steps by d -> (2Z + d) d. T is double
// in deep precision, and float in deep-float.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/offset_limits.h"
#include "render/orbit/reference_view.h"

namespace juliascope {

// The kind of number follows the size of d. Once d is large, it is simply z. The calm stage is the
// narrow one with no tests.
enum class DeepStage : std::uint8_t { calm, wide, narrow, plain, done };

template <typename T>
struct DeepOrbit {
    WideOf<T> d;       // After the wide stage, `digits` is the whole value.
    std::uint32_t at;  // In the reference orbit. In the plain stage, the count at its start.
    std::uint32_t count;
    std::uint32_t index;  // Of its pixel.
    DeepStage stage;
    bool follows_zero;  // The orbit of 0, and no longer the centre's.
    bool lingers;       // It has outstayed the plain stage, and may not go back to it.
};

// The first steps of a picture, for the offsets that start with |d|² in this range. The host has
// shown that none of the narrow stage's tests can come true during them.
template <typename T>
struct CalmStretch {
    std::uint32_t end = 0;  // The count after them.
    T least_norm = 0;
    T most_norm = 0;
};

// A deep frame tells a watcher of all that an orbit does. This one only stores the count, and
// deep_tracer.h has another.
template <typename T>
struct CountWatcher {
    // The orbit is about to step on from z...
    template <typename Number>
    JULIASCOPE_HD void step(Number /*z*/, std::uint32_t /*count*/) const {}
    // ...or to skip `length` steps from the point `at` of a reference orbit...
    JULIASCOPE_HD void skip(const ReferenceView<T>& /*reference*/, std::uint32_t /*at*/,
                            std::uint32_t /*length*/, std::uint32_t /*count*/) const {}
    // ...which it may first halve as often as it likes. 0 stands for a single step.
    JULIASCOPE_HD static std::uint32_t shortened(std::uint32_t /*at*/, std::uint32_t length) {
        return length;
    }
    [[nodiscard]] JULIASCOPE_HD static bool has_seen_enough(std::uint32_t /*count*/) {
        return false;
    }
    // It may take the first few of these calm steps itself, and returns how many.
    JULIASCOPE_HD static std::int32_t hurry(const OrbitPoint<T>* /*points*/, Complex<T>& /*d*/,
                                            std::uint32_t /*count*/, std::int32_t /*steps*/) {
        return 0;
    }
    // The same for plain steps, of which the orbit may take all up to the count `last`.
    JULIASCOPE_HD static std::uint32_t hurry(Complex<T>& /*z*/, std::uint32_t /*count*/,
                                             std::uint32_t /*last*/, std::int32_t& /*work*/) {
        return 0;
    }
    // Returns whether it wants the count stored.
    template <typename Number>
    [[nodiscard]] JULIASCOPE_HD bool end(Number /*z*/) const {
        return true;
    }
};

template <typename T>
struct DeepFrame {
    // A wide step costs about as much as this many of the others.
    static constexpr std::uint32_t wide_cost = 6;
    // Prime, so that a trap is looked for all around a cycle.
    static constexpr std::int32_t stretch = 61;
    static constexpr std::uint32_t most_plain_steps = OffsetLimits<T>::most_plain_steps;

    // Its point() is a pixel's offset after `first_count` steps, divided by 2^exponent.
    Frame<T> frame;
    int exponent;
    std::uint32_t first_count;
    int narrow_exponent;  // These two are from OffsetLimits.
    T wide_norm;
    T plain_norm;  // Past this |d|², a reference orbit adds no accuracy.
    CalmStretch<T> calm;
    ReferenceView<T> center;
    ReferenceView<T> zero;

    [[nodiscard]] JULIASCOPE_HD bool covers(std::uint32_t column, std::uint32_t row) const {
        return column < frame.width && row < frame.height;
    }

    [[nodiscard]] JULIASCOPE_HD DeepOrbit<T> start(std::uint32_t column, std::uint32_t row) const {
        DeepOrbit<T> orbit{widened(frame.point(column, row), exponent),
                           first_count,
                           first_count,
                           frame.index(column, row),
                           DeepStage::wide,
                           false,
                           false};
        narrow_if_possible(orbit);
        const T d_norm = norm(orbit.d.digits);
        if (orbit.stage == DeepStage::narrow && d_norm > calm.least_norm && d_norm < calm.most_norm)
            orbit.stage = DeepStage::calm;
        return orbit;
    }

    // Takes about `work` steps. Returns whether the orbit has ended, and its result is stored. How
    // the work is split between calls changes nothing.
    template <typename Watcher = CountWatcher<T>>
    JULIASCOPE_HD bool advance(DeepOrbit<T>& orbit, std::int32_t work,
                               Watcher&& watcher = {}) const {
        if (orbit.stage == DeepStage::calm) calm_steps(orbit, work, watcher);
        while (work > 0 && orbit.stage != DeepStage::done) {
            while (work > 0 && orbit.stage < DeepStage::plain) {
                if (orbit.stage == DeepStage::wide) {
                    wide_step(orbit, watcher);
                    work -= wide_cost;
                } else {
                    narrow_steps(orbit, work, watcher);
                }
            }
            if (orbit.stage == DeepStage::plain) plain_steps(orbit, work, watcher);
        }
        return orbit.stage == DeepStage::done;
    }

    // d -> (2Z + d) d, in six instructions.
    JULIASCOPE_HD static Complex<T> offset_step(OrbitPoint<T> point, Complex<T> d) {
        return product({std::fma(T{2}, point.re, d.re), std::fma(T{2}, point.im, d.im)}, d);
    }

private:
    JULIASCOPE_HD void narrow_if_possible(DeepOrbit<T>& orbit) const {
        if (orbit.d.exponent < narrow_exponent) return;
        orbit.d.digits = narrowed(orbit.d);
        orbit.stage = DeepStage::narrow;
    }

    // Stores the result if z has escaped, or is known never to.
    template <typename Watcher>
    JULIASCOPE_HD bool ends_at(DeepOrbit<T>& orbit, Complex<T> z, bool inside,
                               Watcher& watcher) const {
        if (frame.trap.exists() && frame.trap.holds(z)) orbit.count = frame.budget;
        if (orbit.count < frame.budget && inside && !watcher.has_seen_enough(orbit.count))
            return false;
        if (watcher.end(z)) frame.store(orbit.index, orbit.count, z);
        orbit.stage = DeepStage::done;
        return true;
    }

    // When z is nearer to 0 than to Z, it becomes its own offset from the orbit of 0. That is
    // exact, and without it the digits of d would cancel. The same is done where a reference orbit
    // ends.
    JULIASCOPE_HD static void rebase(DeepOrbit<T>& orbit, WideOf<T> z) {
        orbit.d = z;
        orbit.at = 0;
        orbit.follows_zero = true;
    }

    template <typename Watcher>
    JULIASCOPE_HD void wide_step(DeepOrbit<T>& orbit, Watcher& watcher) const {
        const ReferenceView<T> reference = orbit.follows_zero ? zero : center;
        const WideOf<T> point = reference.wide_points[orbit.at];
        const WideOf<T> z = sum(point, orbit.d);
        const bool grazes = reference.margins != nullptr;
        if (ends_at(
                orbit, narrowed(z),
                grazes ? reference.inside_margin(orbit.at, z, orbit.d) : frame.inside(narrowed(z)),
                watcher))
            return;
        if (smaller(z, orbit.d) || orbit.at == reference.last) {
            rebase(orbit, z);
        } else {
            const std::uint32_t skip =
                watcher.shortened(orbit.at, reference.longest_skip(orbit.at, orbit.d));
            skip > 0 ? watcher.skip(reference, orbit.at, skip, orbit.count)
                     : watcher.step(z, orbit.count);
            const WideOf<T> factor =
                skip > 0 ? reference.skips[orbit.at + skip / 2].factor : sum(point, z);
            orbit.d = grazes ? careful_product(factor, orbit.d) : product(factor, orbit.d);
            orbit.at += skip > 0 ? skip : 1;
            orbit.count += skip > 0 ? skip : 1;
        }
        narrow_if_possible(orbit);
    }

    template <typename Watcher>
    JULIASCOPE_HD void calm_steps(DeepOrbit<T>& orbit, std::int32_t& work, Watcher& watcher) const {
        const auto left = static_cast<std::int32_t>(calm.end - orbit.at);
        const std::int32_t steps = left < work ? left : work;
        const OrbitPoint<T>* points = center.points + orbit.at;
        Complex<T>& d = orbit.d.digits;
        for (std::int32_t i = watcher.hurry(points, d, orbit.at, steps); i < steps; ++i) {
            const OrbitPoint<T> point = points[i];
            watcher.step(Complex<T>{point.re + d.re, point.im + d.im}, orbit.at + i);
            d = offset_step(point, d);
        }
        work -= steps;
        orbit.count = orbit.at += static_cast<std::uint32_t>(steps);
        if (orbit.at == calm.end) orbit.stage = DeepStage::narrow;
    }

    template <typename Watcher>
    JULIASCOPE_HD void narrow_steps(DeepOrbit<T>& orbit, std::int32_t& work,
                                    Watcher& watcher) const {
        const ReferenceView<T> reference = orbit.follows_zero ? zero : center;
        const T most_norm = orbit.lingers ? infinite<T> : plain_norm;
        const std::int32_t pause = orbit.lingers && work > stretch ? work - stretch : 0;
        Complex<T>& d = orbit.d.digits;
        for (; work > pause; --work, ++orbit.at, ++orbit.count) {
            const OrbitPoint<T> point = reference.points[orbit.at];
            const Complex<T> z{point.re + d.re, point.im + d.im};
            const T z_norm = norm(z);
            const T d_norm = norm(d);
            if (d_norm < wide_norm) {
                orbit.d = widened(d);
                orbit.stage = DeepStage::wide;
                return;
            }
            if (!(z_norm < frame.radius_squared) || d_norm > most_norm ||
                orbit.count >= frame.budget || watcher.has_seen_enough(orbit.count)) {
                d = z;
                orbit.at = orbit.count;
                orbit.stage = DeepStage::plain;
                return;
            }
            if (z_norm < d_norm || orbit.at == reference.last) {
                rebase(orbit, {z, 0});
                if (orbit.lingers && frame.trap.holds(z)) orbit.count = frame.budget;
                return;
            }
            watcher.step(z, orbit.count);
            d = offset_step(point, d);
        }
        const OrbitPoint<T> point = reference.points[orbit.at];
        if (frame.trap.holds({point.re + d.re, point.im + d.im})) orbit.count = frame.budget;
    }

    template <typename Watcher>
    JULIASCOPE_HD void plain_steps(DeepOrbit<T>& orbit, std::int32_t& work,
                                   Watcher& watcher) const {
        Complex<T>& z = orbit.d.digits;
        orbit.count += watcher.hurry(z, orbit.count, orbit.at + most_plain_steps, work);
        for (; !ends_at(orbit, z, frame.inside(z), watcher) && work > 0; work -= stretch) {
            if (orbit.count - orbit.at > most_plain_steps) {
                rebase(orbit, {z, 0});
                orbit.stage = DeepStage::narrow;
                orbit.lingers = true;
                return;
            }
            for (int i = 0; i < stretch && frame.inside(z); ++i, ++orbit.count) {
                watcher.step(z, orbit.count);
                z = step(z, frame.c);
            }
        }
    }
};

}  // namespace juliascope
