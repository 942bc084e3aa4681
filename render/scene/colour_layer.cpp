#include "render/scene/colour_layer.h"

#include <fmt/format.h>

namespace juliascope {
namespace {

// TextureRule of render/orbit/texture.h, in the language of shades.
std::string texture_formula(const Texturing& texture) {
    const auto sum_of = [](const std::string& term) {
        return fmt::format("re(sign(sum({}) + sqrt(3)*i))", term);  // It is s / √(s² + 3).
    };
    const auto trap_of = [](const std::string& gap_squared) {
        return fmt::format("2*max(min(2*weight, 1)/(1 + {})) - 1", gap_squared);
    };
    const DecimalPoint& trap = texture.orbit_trap;
    const std::string away = fmt::format("(z - complex({}, {}))/{}", trap.re.to_double(),
                                         trap.im.to_double(), texture.orbit_trap_size);
    switch (texture.kind) {
        case TextureKind::stripe: return sum_of(fmt::format("re(sign(z)^{})", 2 * texture.waves));
        case TextureKind::triangle:
            // 1 stands in for a c of 0.
            return sum_of(
                fmt::format("(2*re((z-{0})*conj{0}) + min(|z-{0}|, |{0}|)^2)/min(|z-{0}|, "
                            "|{0}|)/(|z| + max(|z-{0}|, |{0}|))",
                            "(c + (|c| <= 0))"));
        case TextureKind::point: return trap_of(fmt::format("2*|{}|^2", away));
        case TextureKind::cross:
            return trap_of(fmt::format("36*min(|re({0})|, |im({0})|)^2", away));
        case TextureKind::circle: return trap_of(fmt::format("9*(|{}|^2 - 1)^2", away));
        default: return sum_of("if(im(z) < 0, -3, 3)");
    }
}

}  // namespace

ColourLayer::ColourLayer(Source its_source) : source(its_source) {
    if (is_texture()) {
        mode = BlendMode::shift;
        opacity = 0.5;
    }
    if (is_lighting()) opacity = 0.7;
    if (source == Source::rings) {
        mask = Mask::inside;
        offset = 0.3;
        cycles = false;
    }
}

bool ColourLayer::shows_inside() const {
    const bool has_value =
        source == Source::shade || source == Source::rings || source == Source::solid;
    return has_value && (mask == Mask::all || mask == Mask::inside);
}

bool ColourLayer::shows_outside() const {
    return source != Source::rings && mask != Mask::inside && (mask != Mask::near_set || width > 0);
}

Channels ColourLayer::channels() const {
    const auto reads = [&](Reading reading) {
        return source == Source::shade && shade.reads(reading);
    };
    const bool reduces = source == Source::shade && !shade.reductions(steps).empty();
    const bool has_rings = source == Source::rings || reads(Reading::cycle) || reads(Reading::ring);
    const bool is_lit = is_lighting() || source == Source::metal;
    const bool is_smooth = source <= Source::shade && (source != Source::banded || relief > 0);
    return counts_only.with(Channel::fraction, is_smooth)
        .with(Channel::distance, source == Source::glow || is_masked_by_distance() ||
                                     reads_neighbouring_distances() || reads(Reading::distance))
        .with(Channel::normal, is_lit || reads(Reading::normal))
        .with(Channel::pattern, is_texture() || has_rings)
        .with(Channel::inner_basin, has_rings)
        .with(Channel::reductions, reduces);
}

Texturing ColourLayer::texturing() const {
    Texturing texture;
    if (!is_texture()) return texture;
    texture.kind =
        static_cast<TextureKind>(static_cast<int>(source) - static_cast<int>(Source::glow));
    if (source == Source::stripe) texture.waves = waves;
    if (is_orbit_trap(texture.kind)) {
        texture.orbit_trap = orbit_trap;
        texture.orbit_trap_size = orbit_trap_size;
    }
    return texture;
}

ColourLayer ColourLayer::as_shade() const {
    const std::string value = texture_formula(texturing());
    ColourLayer typed = *this;
    typed.source = Source::shade;
    // A texture's values from -1 to 1 take half of the palette.
    typed.shade = Shade(shifts() ? value : fmt::format("({} + 1)/4", value));
    typed.steps = texturing().steps();
    if (mask == Mask::all) typed.mask = Mask::outside;
    return typed;
}

}  // namespace juliascope
