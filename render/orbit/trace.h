// Tracing is the second pass over a picture, for the colourings that need more than a count.
//
// Once a pixel's count is known, its orbit is run again. This time it needs no escape test, it is
// known which points are the last, and pixels of equal count can be put side by side so that no
// lane waits. So the kernels that count stay as they are, and a student's own can be lit too.
//
// This is what all tracers share. They differ in how they step: square_tracer.h is the simplest.
#pragma once

#include "render/core/frame.h"
#include "render/orbit/distance_estimate.h"
#include "render/orbit/interior.h"
#include "render/orbit/texture.h"

namespace juliascope {

// A derivative is brought back to a size near 1 whenever the steps up to the texture's window are a
// multiple of this.
constexpr std::uint32_t steps_between_rescales = 8;

// Pixels are put in order by these bins: one for each count below 16, and then 8 for each doubling.
// The float's exponent and first bits say which.
constexpr std::uint32_t order_bins = 224;

JULIASCOPE_HD std::uint32_t order_bin(std::uint32_t count) {
    const auto bits = bits_of(static_cast<float>(static_cast<std::int32_t>(count) + 1));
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
    float tally;  // Of the texture.
    Arrival arrival;
};

// Two parts from -1 to 1, as 16 bits each. Both signs round alike.
JULIASCOPE_HD std::uint32_t packed_normal(Complex<float> away) {
    const auto part = [](float x) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(x * 32000) + 32768);
    };
    return part(away.re) | part(away.im) << 16;
}

// Of the opposite direction.
JULIASCOPE_HD std::uint32_t turned_normal(std::uint32_t normal) {
    return 0x10000U - normal;
}

struct TraceRules {
    TextureRule texture;
    InsideRule inside;
    // The step in the plane from the picture's middle to one span to its right, in units of
    // 2^span_exponent. Its larger part is from 1 up to 2.
    Complex<double> span{1, 0};
    int span_exponent = 0;
    // In a deep job, the reference orbits of the centre and of 0 are far from every goal of the
    // inside's rule before these points. So an orbit may skip up to them and miss nothing.
    std::uint32_t center_nears_goal = 0;
    std::uint32_t zero_nears_goal = 0;

    [[nodiscard]] JULIASCOPE_HD bool traces_outside(const Pixels& out) const {
        return out.distances != nullptr || out.normals != nullptr ||
               out.exact_distances != nullptr ||
               (out.patterns != nullptr && texture.kind != TextureKind::none);
    }

    // The steps that the pixel with this count is to take.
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

    // For a point with `left` steps to go, from 1 up to the texture's window.
    JULIASCOPE_HD static float age_of(std::uint32_t left, float fraction) {
        return static_cast<float>(static_cast<std::int32_t>(left) - 1) + fraction;
    }

    // Takes in the orbit's point after `count` steps, for any count before its end, or inside up to
    // it. The first point is left out, so that z and -z look alike and a picture can still be
    // mirrored.
    template <typename T>
    JULIASCOPE_HD void see(TraceNotes& notes, Complex<T> z, Complex<T> c,
                           std::uint32_t count) const {
        if (count == 0) return;
        if (notes.inside) return inside.see(inside.kind, notes.arrival, z, count);
        if (notes.end - count > texture.steps) return;
        notes.tally = texture.add(texture.kind, notes.tally, rounded<float>(z), triangle_side(c),
                                  age_of(notes.end - count, notes.fraction));
    }

    // A formula with no c still gets a triangle.
    template <typename T>
    JULIASCOPE_HD static Complex<float> triangle_side(Complex<T> c) {
        const bool zero = (c.re == 0) & (c.im == 0);
        return {zero ? 1.0F : static_cast<float>(c.re), static_cast<float>(c.im)};
    }

    [[nodiscard]] JULIASCOPE_HD bool is_done(const TraceNotes& notes, std::uint32_t count) const {
        return count >= notes.end || (notes.inside && inside.has_arrived(notes.arrival));
    }

    // Where even the step before the last has overflowed, the set is as near as can be.
    JULIASCOPE_HD static DistanceEstimate checked(DistanceEstimate bearing) {
        const bool good = (bearing.distance < 3e38F) & (norm(bearing.away) < 1.01F);
        return {good ? bearing.distance : 0.0F,
                {good ? bearing.away.re : 0.0F, good ? bearing.away.im : 0.0F}};
    }

    // Infinity stands for a distance that is not known. NaNs' bits differ between processors.
    JULIASCOPE_HD static double checked(double exact_distance) {
        return exact_distance >= 0 ? exact_distance : HUGE_VAL;
    }

    // Stores a pixel's channels. `exact_distance` is called only if that is one of them.
    template <typename T, typename Exact>
    JULIASCOPE_HD void close(const Frame<T>& frame, const TraceNotes& notes,
                             DistanceEstimate bearing, Exact exact_distance) const {
        const Pixels& out = frame.out;
        const std::uint32_t index = notes.index;
        bearing = notes.inside ? DistanceEstimate{} : checked(bearing);
        if (out.distances != nullptr) frame.put(out.distances, index, bearing.distance);
        if (out.normals != nullptr) {
            const std::uint32_t normal = packed_normal(bearing.away);
            if (frame.mirror != 0) out.normals[frame.mirror - index] = turned_normal(normal);
            out.normals[index] = normal;
        }
        if (out.exact_distances != nullptr)
            frame.put(out.exact_distances, index, notes.inside ? 0 : checked(exact_distance()));
        const bool followed = notes.inside && notes.end > 0;
        if (out.patterns != nullptr) {
            frame.put(out.patterns, index,
                      followed       ? inside.level_of(notes.arrival)
                      : notes.inside ? 0.0F
                                     : texture.value_of(notes.tally));
        }
        if (out.inner_basins != nullptr) {
            frame.put(out.inner_basins, index,
                      followed ? inside.basin_of(notes.arrival) : std::uint16_t{0});
        }
    }

    template <typename T>
    JULIASCOPE_HD void close(const Frame<T>& frame, const TraceNotes& notes,
                             const WithDerivative<T>& end) const {
        close(frame, notes, estimate_distance(end), [&] { return exact_distance_of(end); });
    }
};

}  // namespace juliascope
