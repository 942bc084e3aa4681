// The colours of the window and of its charts.
#pragma once

#include <array>
#include <cstdint>

#include "render/colour/ramp.h"

namespace juliascope {

// Red is in the lowest byte, as Dear ImGui has it.
using Rgba = std::uint32_t;

constexpr Rgba rgba(unsigned red, unsigned green, unsigned blue, unsigned opacity = 255) {
    return red | green << 8 | blue << 16 | opacity << 24;
}

namespace colours {

// The greys have almost no hue, so that they do not tint the picture beside them.
constexpr Rgba panel = rgba(27, 28, 31);
constexpr Rgba card = rgba(23, 24, 27, 248);
constexpr Rgba well = rgba(18, 19, 21);   // What holds a value lies below the panel,
constexpr Rgba field = rgba(47, 49, 55);  // and what is pressed stands above it.
constexpr Rgba hovered = rgba(61, 64, 72);
constexpr Rgba line = rgba(43, 45, 50);
constexpr Rgba lit = rgba(36, 62, 87);  // Behind what is switched on.
constexpr Rgba lit_text = rgba(150, 205, 252);
constexpr Rgba text = rgba(228, 229, 233);
constexpr Rgba dim = rgba(152, 155, 164);
constexpr Rgba accent = rgba(92, 172, 240);
constexpr Rgba good = rgba(104, 208, 160);
constexpr Rgba warning = rgba(245, 184, 86);
constexpr Rgba error = rgba(250, 128, 120);

// Float and double have these colours wherever they are compared. Colour-blind viewers can tell
// them apart.
constexpr Rgba in_float = accent;
constexpr Rgba in_double = warning;

// For the machines of a comparison, in turn. The colours of float and double come last, so as not
// to mislead.
constexpr std::array<Rgba, 6> machines{good, rgba(200, 160, 250), error, text, accent, warning};

// What lies over a picture.
constexpr Ramp differences{{{0, 0, 0, 0.55F}, {0, 0, 0, 0}, {1, 0.15F, 0.75F, 1}}};
constexpr Ramp divergence{
    {{0.92F, 0.2F, 0.25F, 0.92F}, {0.98F, 0.78F, 0.25F, 0.88F}, {0.06F, 0.17F, 0.3F, 0.85F}}};
// For the Marks of a student's picture.
constexpr Ramp mistakes{{{0, 0, 0, 0}, {1, 0.15F, 0.75F, 1}, {0.55F, 0.58F, 0.62F, 1}}};

// For a value from 0 to 1.
constexpr Rgba along(const Ramp& ramp, float value) {
    const std::size_t from = value < 0.5F ? 0 : 1;
    const auto part = [&](std::size_t i) {
        const float way = 2 * value - static_cast<float>(from);
        return static_cast<unsigned>(255 *
                                     (ramp[from][i] + way * (ramp[from + 1][i] - ramp[from][i])));
    };
    return rgba(part(0), part(1), part(2), part(3));
}

}  // namespace colours

}  // namespace juliascope
