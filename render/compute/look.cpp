#include "render/compute/look.h"

#include <numbers>

namespace juliascope {
namespace {

constexpr double whole_turn = 65536;

int phase_of(double turns) {
    return static_cast<int>(std::llround((turns - std::floor(turns)) * whole_turn));
}

shading::Light light_of(Rgb colour) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return shading::light_of(shading::Colour{part(colour.r), part(colour.g), part(colour.b)});
}

void add_lighting(shading::Stack& stack, const Lighting& lighting) {
    constexpr double degree = std::numbers::pi / 180;
    const auto towards = [&](double height_deg, double length) {
        const double along = length * std::cos(height_deg * degree);
        return shading::Direction{static_cast<float>(along * std::cos(lighting.angle_deg * degree)),
                                  static_cast<float>(along * std::sin(lighting.angle_deg * degree)),
                                  static_cast<float>(length * std::sin(height_deg * degree))};
    };
    // A lower lamp is brighter, so that the picture as a whole is not darker.
    const double brightness = 0.8 / (0.8 * std::sin(lighting.height_deg * degree) + 0.2);
    stack.lamp = towards(lighting.height_deg, lighting.strength * brightness);
    stack.halfway = towards((lighting.height_deg + 90) / 2, 1);
    stack.ambient = static_cast<float>(1 - 0.8 * lighting.strength);
    stack.gloss = static_cast<float>(lighting.gloss * lighting.strength);
}

void add_inside(shading::Stack& stack, const Colouring& colouring, const InsideRule& rule,
                ColourOrigin origin) {
    const Inside& inside = colouring.inside;
    // The basins share a part of the palette, since most palettes are dark for the rest.
    const double apart = 0.5 / rule.basins;
    stack.filled = true;
    stack.inside_phase = phase_of(inside.offset - apart);
    stack.basin_phase = phase_of(apart);
    stack.first_level = static_cast<float>(origin.count) * rule.levels_a_step;
    stack.level_phase = static_cast<float>(inside.density * whole_turn / (4 + 4 * rule.basins));
    stack.interior = light_of(colouring.interior);
}

}  // namespace

ColourOrigin origin_of(const Colouring& colouring, const Job& job) {
    if (colouring.mode == ColourMode::log) return {};
    if (!colouring.steady) return {job.lead_in};
    // A histogram's bins start at a whole count.
    return colouring.mode == ColourMode::histogram ? ColourOrigin{std::floor(job.lead_in)}
                                                   : job.steady_origin;
}

shading::Look look_of(const Colouring& colouring, const Job& job, ColourOrigin origin,
                      const shading::Stack& stack, int shorter) {
    const auto fine_lead_in = static_cast<std::int64_t>(origin.count * 65536);
    const bool by_count =
        colouring.mode == ColourMode::smooth || colouring.mode == ColourMode::banded;
    return {.max_iter = static_cast<int>(job.max_iter),
            .lead_in_count = static_cast<int>(fine_lead_in >> 16),
            .lead_in_fraction = static_cast<int>(fine_lead_in & 0xffff),
            .fraction_mask = colouring.mode == ColourMode::banded ? 0 : 0xffff,
            .first_phase = static_cast<int>(std::llround(colouring.offset * whole_turn)),
            .origin_phase = by_count ? phase_of(colouring.density * origin.turns) : 0,
            .interior_entry = stack.filled ? 0 : shading::palette_entries,
            .between_entries = false,
            .by_distance = colouring.mode == ColourMode::distance,
            .relief = static_cast<float>(colouring.relief),
            .relief_height = static_cast<float>(shorter) / (50.0F * 65536)};
}

shading::Stack stack_of(const Colouring& colouring, const Job& job, ColourOrigin origin,
                        Channels channels) {
    shading::Stack stack{};
    if (channels.has(Channel::distance) && colouring.mode == ColourMode::glow)
        stack.glow_phase = static_cast<float>(colouring.density * whole_turn / 16);
    if (channels.has(Channel::pattern) && colouring.texture.kind != TextureKind::none) {
        stack.texture_phase = static_cast<float>(colouring.texture.strength * whole_turn / 5);
        stack.texture_shade = static_cast<float>(0.3 * colouring.texture.strength);
    }
    if (channels.has(Channel::normal)) add_lighting(stack, colouring.lighting);
    if (channels.has(Channel::distance) && colouring.outline.width > 0) {
        // A thinner line could pass between two samples.
        constexpr double thinnest = 0.75;
        const double samples = 1.0 * job.image.shorter() / job.stride.width;
        stack.samples_a_span = static_cast<float>(samples);
        stack.outline_width =
            static_cast<float>(std::max(colouring.outline.width * samples, thinnest));
        stack.outline = light_of(colouring.outline.colour);
    }
    if (channels.has(Channel::inner_basin) && colouring.inside.mode == InsideMode::automatic &&
        job.rules.inside.kind != InsideKind::none)
        add_inside(stack, colouring, job.rules.inside, origin);
    return stack;
}

}  // namespace juliascope
