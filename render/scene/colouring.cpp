#include "render/scene/colouring.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/base/error.h"

namespace juliascope {
namespace {

template <typename Test>
bool any_that_shows(const std::vector<ColourLayer>& layers, Test test) {
    return std::ranges::any_of(
        layers, [&](const ColourLayer& layer) { return layer.shows() && test(layer); });
}

bool has_all(const std::vector<Reduction>& held, const std::vector<Reduction>& wanted) {
    return std::ranges::all_of(
        wanted, [&](const Reduction& one) { return std::ranges::count(held, one) > 0; });
}

}  // namespace

const ColourLayer& Colouring::base() const {
    for (const bool visible : {true, false}) {
        for (const ColourLayer& layer : layers) {
            if (layer.has_palette() && layer.visible == visible) return layer;
        }
    }
    return layers.front();
}

ColourLayer& Colouring::base() {
    return const_cast<ColourLayer&>(std::as_const(*this).base());
}

void Colouring::set_palette(const Palette& palette) {
    const std::vector<PaletteStop> before = base().palette.stops;
    for (ColourLayer& layer : layers) {
        if (layer.has_palette() && layer.palette.stops == before) layer.palette = palette;
    }
    base().palette = palette;
}

bool Colouring::cycles(const ColourLayer& layer) const {
    const auto own = [](const ColourLayer& one) { return one.has_palette() && one.cycles; };
    return own(layer) || (&layer == &base() && !any_that_shows(layers, own));
}

void Colouring::turn_palettes(double turns) {
    for (ColourLayer& layer : layers) {
        if (cycles(layer)) layer.offset = turned_offset(layer.offset, turns);
    }
}

bool Colouring::needs_neighbours() const {
    return any_that_shows(layers, [](const ColourLayer& layer) {
        return layer.reads_neighbouring_counts() || layer.reads_neighbouring_distances();
    });
}

bool Colouring::needs_histogram() const {
    return any_that_shows(
        layers, [](const ColourLayer& layer) { return layer.source == Source::histogram; });
}

Channels Colouring::channels() const {
    Channels all = counts_only;
    Texturing traced;
    for (const ColourLayer& layer : layers) {
        if (!layer.shows()) continue;
        all = all.with(layer.channels());
        if (!layer.is_texture()) continue;
        if (traced.kind == TextureKind::none) traced = layer.texturing();
        all = all.with(Channel::reductions, traced != layer.texturing());
    }
    return all;
}

OrbitNeeds Colouring::orbit_needs() const {
    OrbitNeeds needs;
    for (const ColourLayer& layer : layers) {
        if (!layer.shows()) continue;
        needs.rings = needs.rings || layer.channels().has(Channel::inner_basin);
        if (needs.texture.kind == TextureKind::none) needs.texture = layer.texturing();
        if (!layer.can_shift() || (layer.is_texture() && layer.texturing() == needs.texture))
            continue;
        const ColourLayer typed = layer.is_texture() ? layer.as_shade() : layer;
        for (const Reduction& one : typed.shade.reductions(typed.steps)) {
            if (!has_all(needs.reductions, {one})) needs.reductions.push_back(one);
            needs.reduces_inside = needs.reduces_inside || typed.shows_inside();
        }
    }
    return needs;
}

Colouring Colouring::for_orbits() const {
    Colouring plainest;
    const auto add = [&](const ColourLayer& layer) {
        if (std::ranges::count(plainest.layers, layer) == 0) plainest.layers.push_back(layer);
    };
    for (const ColourLayer& layer : layers) {
        if (!layer.shows()) continue;
        if (layer.channels().has(Channel::inner_basin)) add(ColourLayer(Source::rings));
        ColourLayer bare(layer.source);
        if (layer.is_texture()) {
            const Texturing texture = layer.texturing();
            bare.waves = texture.waves;
            bare.orbit_trap = texture.orbit_trap;
            bare.orbit_trap_size = texture.orbit_trap_size;
            add(bare);
        }
        if (layer.source != Source::shade) continue;
        for (const Reduction& one : layer.shade.reductions(layer.steps)) {
            bare.shade = Shade(one);
            bare.steps = one.steps;
            bare.mask = layer.shows_inside() ? Mask::all : Mask::outside;
            add(bare);
        }
    }
    return plainest;
}

bool Colouring::has_orbits_for(const Colouring& other) const {
    const OrbitNeeds held = orbit_needs();
    const auto is_served = [&](const ColourLayer& layer) {
        if (!layer.shows()) return true;
        if (layer.channels().has(Channel::inner_basin) && !held.rings) return false;
        if (!layer.can_shift() || (layer.is_texture() && layer.texturing() == held.texture))
            return true;
        const ColourLayer typed = layer.is_texture() ? layer.as_shade() : layer;
        const std::vector<Reduction> wanted = typed.shade.reductions(typed.steps);
        return wanted.empty() ||
               (has_all(held.reductions, wanted) && (held.reduces_inside || !typed.shows_inside()));
    };
    return std::ranges::all_of(other.layers, is_served);
}

void check_layers(const std::vector<ColourLayer>& layers) {
    if (layers.empty() || layers.size() > max_layers) {
        throw InputError(fmt::format("would leave {} layers. A colouring has from 1 to {} layers.",
                                     layers.empty() ? "no" : "too many", max_layers));
    }
    int size = 0;
    for (const Reduction& one : Colouring{layers}.orbit_needs().reductions) size += one.size();
    if (size <= max_reductions) return;
    throw InputError(fmt::format(
        "would take {} numbers from each orbit, and the limit is {}. Each sum, mean, min, max "
        "or last takes one, or two if it may be complex, as z is. So does each texture but the "
        "first.",
        size, max_reductions));
}

}  // namespace juliascope
