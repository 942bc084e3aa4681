#include "render/paint/colour_params.h"

#include <cmath>

namespace juliascope {

ColourOrigin origin_of(const Colouring& colouring, const Job& job) {
    if (colouring.mode == ColourMode::log) return {};
    if (!colouring.steady) return {job.lead_in};
    // A histogram's bins start at a whole count.
    return colouring.mode == ColourMode::histogram ? ColourOrigin{std::floor(job.lead_in)}
                                                   : job.steady_origin;
}

ColourParams colour_params(const Colouring& colouring, const Job& samples, Channels channels,
                           ColourOrigin origin, int shorter) {
    const shading::StackParams stack = shading::stack_params(
        colouring, channels, 1.0 * samples.image.shorter() / samples.stride.width,
        samples.rules.inside, origin.count);
    const auto in_65536ths = static_cast<std::int64_t>(origin.count * 65536);
    const bool by_count =
        colouring.mode == ColourMode::smooth || colouring.mode == ColourMode::banded;
    const shading::BaseParams base{
        .max_iter = samples.max_iter,
        .origin_count = static_cast<std::uint32_t>(in_65536ths >> 16),
        .origin_fraction = static_cast<int>(in_65536ths & 0xffff),
        .fraction_mask = colouring.mode == ColourMode::banded ? 0 : 0xffff,
        .first_phase = static_cast<int>(std::llround(colouring.offset * shading::whole_turn)),
        .origin_phase = by_count ? shading::phase_of_turns(colouring.density * origin.turns) : 0,
        .interior_entry = stack.filled ? 0 : shading::palette_entries,
        .between_entries = false,
        .by_distance = colouring.mode == ColourMode::distance,
        .relief = static_cast<float>(colouring.relief),
        .relief_height = static_cast<float>(shorter) / (50.0F * 65536)};
    return {base, stack};
}

}  // namespace juliascope
