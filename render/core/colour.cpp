#include "render/core/colour.h"

#include <cmath>

namespace juliascope {
namespace {

// The count that an entry of the phase table stands for.
double count_of_entry(std::uint32_t entry) {
    if (entry < 256) return entry;
    return std::ldexp(128 + entry % 128, static_cast<int>(entry / 128) - 1);
}

// Turns of the palette. Counts crowd together towards the set, so the colours must change ever
// more slowly with the count, or the picture would turn to noise there.
double turns_at(double count) {
    return 0.62 * (std::cbrt(1 + count / 9) - 1);
}

}  // namespace

ColourTables::ColourTables(const Colouring& colouring) {
    for (const Rgb colour : sample_palette(colouring.palette, palette_entries))
        colours.push_back({colour});
    colours.push_back({Rgb{0, 0, 0}});
    for (std::uint32_t entry = 0; entry == 0 || count_of_entry(entry - 1) <= max_iteration_limit;
         ++entry) {
        phases.push_back(
            static_cast<std::uint32_t>(std::llround(turns_at(count_of_entry(entry)) * 65536)));
    }
}

}  // namespace juliascope
