// A channel is one kind of value that each point of a picture has. This is the table of the
// channels that orbits give, and the view of their memory that a kernel writes to.
#pragma once

#include <cstddef>
#include <cstdint>

// A row has the channel's name, the name of its array in Pixels, the type of a value, and whether
// the value comes from tracing (see render/orbit/trace.h). The values are worked out by
// each_channel() in render/orbit/direct_loop.h and trace.h, and by reduce.h.
#define JULIASCOPE_ORBIT_CHANNELS(ROW)                                                        \
    /* The steps until the orbit ended. */                                                    \
    ROW(count, counts, std::uint32_t, false)                                                  \
    /* How near the orbit came to lasting one more step; see fraction.h. */                   \
    ROW(fraction, fractions, std::uint16_t, false)                                            \
    /* A place in the palette for how the orbit ended, or 0; see render/orbit/fate.h. */      \
    ROW(basin, basins, std::uint16_t, false)                                                  \
    /* Which orbit gave the count, and what it converged on, as a packed Fate. */             \
    ROW(fate, fates, std::uint32_t, false)                                                    \
    /* The distance to the set, in spans; see render/orbit/distance_estimate.h. */            \
    ROW(distance, distances, float, true)                                                     \
    /* The direction away from the set, as two numbers of 16 bits. */                         \
    ROW(normal, normals, std::uint32_t, true)                                                 \
    /* Outside the set, the texture of render/orbit/texture.h. Inside, interior.h's level. */ \
    ROW(pattern, patterns, float, true)                                                       \
    /* Inside the set, the basin of render/orbit/interior.h. */                               \
    ROW(inner_basin, inner_basins, std::uint16_t, true)                                       \
    /* The distance again with all the digits of a double, for a file of numbers. */          \
    ROW(exact_distance, exact_distances, double, true)                                        \
    /* What a typed colouring takes from the orbit; see render/orbit/reduce.h. */             \
    ROW(reductions, reductions, FourFloats, false)                                            \
    ROW(more_reductions, more_reductions, FourFloats, false)

namespace juliascope {

struct alignas(16) FourFloats {
    float part[4];  // NOLINT(*-avoid-c-arrays): a GPU cannot call std::array's code.
};

constexpr int max_reductions = 8;  // The numbers that the two channels of reductions hold.

// An array for each channel, with one entry a pixel, row after row from the top. The array of a
// channel that nobody needs is null.
struct Pixels {
#define JULIASCOPE_ROW(name, array, Value, is_traced) Value* array = nullptr;
    JULIASCOPE_ORBIT_CHANNELS(JULIASCOPE_ROW)  // NOLINT(bugprone-macro-parentheses)
#undef JULIASCOPE_ROW

    // The same arrays, from the entry `first` on.
    [[nodiscard]] Pixels from(std::size_t first) const {
#define JULIASCOPE_ROW(name, array, Value, is_traced) \
    (array) != nullptr ? (array) + first : nullptr,
        return {JULIASCOPE_ORBIT_CHANNELS(JULIASCOPE_ROW)};
#undef JULIASCOPE_ROW
    }

    // Whether any channel that comes from tracing is wanted.
    [[nodiscard]] bool traced() const {
#define JULIASCOPE_ROW(name, array, Value, is_traced) ((is_traced) && (array) != nullptr) ||
        return JULIASCOPE_ORBIT_CHANNELS(JULIASCOPE_ROW) false;
#undef JULIASCOPE_ROW
    }
};

}  // namespace juliascope
