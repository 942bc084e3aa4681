// Tracing gives the channels that need more than a count: the distance and the normal, a texture,
// and the colours of the inside.
//
// Once a pixel's count is known, its orbit is run again. This run needs no escape test, knows which
// points are the last, and can put pixels of equal count side by side so that no lane waits. The
// kernels that count need no change, so a student's own kernel gets lighting too.
//
// This file has what all the tracers of loop.h share. square_tracer.h is the simplest of them.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/distance_estimate.h"
#include "render/orbit/interior.h"
#include "render/orbit/texture.h"

namespace juliascope {

// A derivative soon outgrows its number type. So after this many steps it is scaled back to a size
// near 1, and the power of two that was taken out is added to an exponent.
constexpr std::uint32_t steps_between_rescales = 8;

// a + b modulo 2³². Over billions of steps, the terms of an exponent can overflow an int though
// their sum does not.
JULIASCOPE_HD int wrapping_sum(int a, int b) {
    return static_cast<int>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

// Pixels are sorted into bins by their counts: one bin for each count below 16, and then 8 for each
// doubling. The exponent and the first three bits of the count as a float give its bin. The last
// bin also takes all counts above 2²⁸.
constexpr std::uint32_t order_bins = 224;

JULIASCOPE_HD std::uint32_t order_bin(std::uint32_t count) {
    constexpr std::uint32_t in_last_bin = (1U << 28) - (1U << 23);
    const auto bits =
        bits_of(static_cast<float>(static_cast<std::int32_t>(lesser(count, in_last_bin)) + 1));
    return static_cast<std::uint32_t>((bits >> 20) - (127 << 3));
}

// Whether counts from `least` to `most` are so alike that sorting would cost more than it saves.
JULIASCOPE_HD bool are_alike(std::uint32_t least, std::uint32_t most) {
    return most - least <= 6 + least / 4;
}

// What is known of one pixel while it is traced.
struct TraceNotes {
    std::uint32_t index;
    std::uint32_t end;  // The count at which to stop.
    bool inside;
    float fraction;
    float tally;  // What the texture has gathered from the points so far.
    Arrival arrival;
};

// A normal as two 16-bit numbers. Both are rounded towards 0, so that turned_normal() is exact.
JULIASCOPE_HD std::uint32_t packed_normal(Complex<float> away) {
    const auto part = [](float x) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(x * 32000) + 32768);
    };
    return part(away.re) | part(away.im) << 16;
}

constexpr float per_packed_normal = 1.0F / 32000;

// The packed normal that points the opposite way.
JULIASCOPE_HD std::uint32_t turned_normal(std::uint32_t normal) {
    return 0x10000U - normal;
}

// All that a traced pixel's channels depend on. `exact_distance` is a function, since it is costly.
template <typename ExactDistance>
struct TraceEnd {
    TraceNotes notes;
    DistanceEstimate estimate;  // It has been through TraceRules::checked().
    ExactDistance exact_distance;
};

template <typename ExactDistance>
TraceEnd(TraceNotes, DistanceEstimate, ExactDistance) -> TraceEnd<ExactDistance>;

// What a job's colouring wants to know of each orbit.
struct TraceRules {
    TextureRule texture;
    InsideRule inside;
    // The step in the plane from the picture's middle to one span to its right, in units of
    // 2^span_exponent. Its larger part is from 1 up to 2.
    Complex<double> span{1, 0};
    Complex<double> span_up{0, 1};  // The same for one span above the middle, in the same units.
    int span_exponent = 0;
    Complex<double> up_over_right{0, 1};  // span_up / span. It is i unless the view is sheared.
    // In a deep job, the reference orbits of the centre and of 0 are far from every attractor's
    // disc before the points with these indices. So an orbit may skip up to them and miss nothing.
    std::uint32_t center_nears_disc = 0;
    std::uint32_t zero_nears_disc = 0;

    // For a holomorphic step, the upward derivative follows from the rightward one.
    template <typename T>
    [[nodiscard]] JULIASCOPE_HD Complex<T> upwards_from(Complex<T> rightwards) const {
        return product(rightwards, rounded<T>(up_over_right));
    }

    // Corrects what with_derivative() gave, which takes the view to have no shear.
    template <typename T>
    [[nodiscard]] JULIASCOPE_HD WithDerivative<T> on_screen(WithDerivative<T> end) const {
        end.upwards = upwards_from(end.rightwards);
        return end;
    }

    // Whether any wanted channel needs escaping orbits to be traced.
    [[nodiscard]] JULIASCOPE_HD bool traces_outside(const Pixels& out) const {
        return out.distances != nullptr || out.normals != nullptr ||
               out.exact_distances != nullptr ||
               (out.patterns != nullptr && texture.kind != TextureKind::none);
    }

    // The number of steps to trace for a pixel with this count.
    template <typename T>
    [[nodiscard]] JULIASCOPE_HD std::uint32_t steps_for(const Frame<T>& frame,
                                                        std::uint32_t count) const {
        if (count < frame.budget) return traces_outside(frame.out) ? count : 0;
        return frame.out.inner_basins != nullptr ? lesser(inside.steps, frame.budget - 1) : 0;
    }

    template <typename T>
    [[nodiscard]] JULIASCOPE_HD TraceNotes open(const Frame<T>& frame, std::uint32_t column,
                                                std::uint32_t row) const {
        const std::uint32_t index = frame.index(column, row);
        const std::uint32_t count = frame.out.counts[index];
        const float fraction =
            frame.out.fractions != nullptr ? frame.out.fractions[index] * 0x1p-16F : 0.0F;
        return {index, steps_for(frame, count), count >= frame.budget, fraction, 0, {}};
    }

    // A point's age for the texture, if the orbit has `left` steps to go from it; see texture.h.
    JULIASCOPE_HD static float age_of(std::uint32_t left, float fraction) {
        return static_cast<float>(static_cast<std::int32_t>(left) - 1) + fraction;
    }

    // Gives the point z, reached after `count` steps, to the texture or the InsideRule. An escaping
    // orbit's last point must not be given. The first point is ignored, so that the pixels z and -z
    // get the same value and a picture can still be mirrored.
    template <typename T>
    JULIASCOPE_HD void see(TraceNotes& notes, Complex<T> z, Complex<T> c,
                           std::uint32_t count) const {
        if (count == 0) return;
        if (notes.inside) return inside.see(inside.kind, notes.arrival, z, count);
        if (notes.end - count > texture.steps) return;
        notes.tally = texture.add(texture.kind, notes.tally, rounded<float>(z), triangle_side(c),
                                  age_of(notes.end - count, notes.fraction));
    }

    // The c for the triangle texture, which divides by |c|. So 1 stands in for 0.
    template <typename T>
    JULIASCOPE_HD static Complex<float> triangle_side(Complex<T> c) {
        const bool zero = (c.re == 0) & (c.im == 0);
        return {zero ? 1.0F : static_cast<float>(c.re), static_cast<float>(c.im)};
    }

    [[nodiscard]] JULIASCOPE_HD bool is_done(const TraceNotes& notes, std::uint32_t count) const {
        return count >= notes.end || (notes.inside && inside.has_arrived(notes.arrival));
    }

    // An orbit that has overflowed gives no estimate. It is taken to be right on the set.
    JULIASCOPE_HD static DistanceEstimate checked(DistanceEstimate estimate) {
        const bool good = (estimate.distance < 3e38F) & (norm(estimate.normal) < 1.01F);
        return {good ? estimate.distance : 0.0F,
                {good ? estimate.normal.re : 0.0F, good ? estimate.normal.im : 0.0F}};
    }

    // Calls `put` with each traced channel's array and two functions. The first turns a pixel's
    // value into that of its mirror image. The second gives the value from the pixel's TraceEnd.
    template <typename Put>
    JULIASCOPE_HD void each_channel(const Pixels& out, Put put) const {
        const auto same = [](auto value) { return value; };
        put(out.distances, same, [](const auto& end) { return end.estimate.distance; });
        put(
            out.normals, [](std::uint32_t normal) { return turned_normal(normal); },
            [](const auto& end) { return packed_normal(end.estimate.normal); });
        put(out.patterns, same, [&](const auto& end) {
            if (!end.notes.inside) return texture.value_of(end.notes.tally);
            return end.notes.end > 0 ? inside.level_of(end.notes.arrival) : 0.0F;
        });
        put(out.inner_basins, same, [&](const auto& end) {
            return end.notes.inside ? inside.basin_of(end.notes.arrival) : std::uint16_t{0};
        });
        // An unknown distance is stored as infinity, since the bits of a NaN differ by device.
        put(out.exact_distances, same, [](const auto& end) {
            const double distance = end.notes.inside ? 0 : end.exact_distance();
            return distance >= 0 ? distance : HUGE_VAL;
        });
    }

    // Stores a pixel's channels.
    template <typename T, typename ExactDistance>
    JULIASCOPE_HD void close(const Frame<T>& frame, const TraceNotes& notes,
                             DistanceEstimate estimate, ExactDistance exact_distance) const {
        const TraceEnd<ExactDistance> end{
            notes, notes.inside ? DistanceEstimate{} : checked(estimate), exact_distance};
        each_channel(frame.out, [&](auto* values, auto mirrored, auto value_of) {
            if (values == nullptr) return;
            const auto value = value_of(end);
            if (frame.mirror != 0) values[frame.mirror - notes.index] = mirrored(value);
            values[notes.index] = value;
        });
    }

    template <typename T, typename Rough>
    JULIASCOPE_HD void close(const Frame<T>& frame, const TraceNotes& notes,
                             const WithDerivative<Rough>& end) const {
        close(frame, notes, estimate_distance(end), [&] { return exact_distance_of(end); });
    }
};

}  // namespace juliascope
