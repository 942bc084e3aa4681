#include "render/scene/layers_between.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "render/base/error.h"
#include "render/scene/colouring.h"
#include "render/scene/layer_fields.h"

namespace juliascope {
namespace {

using Layers = std::vector<ColourLayer>;
// A layer, and those right above it that shift it. They stay together, or the shifts would move
// another layer.
using Group = std::span<const ColourLayer>;

std::vector<Group> groups_of(const Layers& layers) {
    std::vector<Group> groups;
    for (auto first = layers.begin(); first != layers.end();) {
        const auto end =
            std::find_if_not(first + 1, layers.end(), std::mem_fn(&ColourLayer::shifts));
        groups.emplace_back(first, end);
        first = end;
    }
    return groups;
}

// Whether the two differ only in settings that can change gradually.
bool are_partners(const ColourLayer& a, const ColourLayer& b) {
    return a.source == b.source && a.mode == b.mode && a.mask == b.mask &&
           a.texturing().waves == b.texturing().waves &&
           (a.source != Source::shade || (a.shade == b.shade && a.steps == b.steps));
}

ColourLayer faded(ColourLayer layer, double share) {
    // An outline grows thinner too, or a wide one would show as a pale band.
    if (layer.mask == Mask::near_set && layer.softness == 0) layer.width *= share;
    layer.opacity *= share;
    return layer;
}

// Of two shifts that are no partners, the first fades out and then the second fades in.
ColourLayer layer_between(ColourLayer from, ColourLayer to, double t) {
    const bool visible = from.visible || to.visible;
    if (!from.visible && visible) from.opacity = 0;
    if (!to.visible && visible) to.opacity = 0;
    ColourLayer layer = faded(t < 0.5 ? from : to, std::abs(2 * t - 1));
    if (are_partners(from, to)) {
        for (const LayerField& field : layer_fields()) field.interpolate(layer, {from, to, t});
    }
    layer.visible = visible;
    return layer;
}

void add_between(Layers& layers, Group from, Group to, double t) {
    for (std::size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
        layers.push_back(i >= to.size()     ? faded(from[i], 1 - t)
                         : i >= from.size() ? faded(to[i], t)
                                            : layer_between(from[i], to[i], t));
    }
}

// Only its first layer fades. Fading a shift would move the colours.
void add_faded(Layers& layers, Group group, double share) {
    layers.push_back(faded(group.front(), share));
    layers.insert(layers.end(), group.begin() + 1, group.end());
}

bool covers(const ColourLayer& upper, const ColourLayer& lower) {
    return upper.visible && upper.opacity == 1 && upper.mode == BlendMode::normal &&
           !upper.is_lighting() && upper.mask == Mask::outside && !lower.shows_inside();
}

Layers merged(const Layers& from, const Layers& to, double t) {
    const std::vector<Group> later = groups_of(to);
    Layers layers;
    auto next = later.begin();
    const auto fade_in_up_to = [&](auto end) {
        for (; next != end; ++next) add_faded(layers, *next, t);
    };
    for (const Group group : groups_of(from)) {
        const auto partner = std::find_if(next, later.end(), [&](Group other) {
            return are_partners(group.front(), other.front());
        });
        if (partner != later.end()) {
            fade_in_up_to(partner);
            add_between(layers, group, *next++, t);
            continue;
        }
        // The bottom layer stays, so that the picture does not darken while it is covered.
        add_faded(layers, group, layers.empty() && covers(to.front(), group.front()) ? 1 : 1 - t);
    }
    fade_in_up_to(later.end());
    return layers;
}

bool fit(const Layers& layers) {
    try {
        check_layers(layers);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Layers bottom_of(const Layers& layers) {
    const Group group = groups_of(layers).front();
    return {group.begin(), group.end()};
}

}  // namespace

Layers layers_between(const Layers& from, const Layers& to, double t) {
    if (Layers all = merged(from, to, t); fit(all)) return all;
    // The two lists together pass a limit. So the film goes by way of their bottom layers alone.
    const std::array stops{from, bottom_of(from), bottom_of(to), to};
    const std::size_t leg = std::min<std::size_t>(static_cast<std::size_t>(3 * t), 2);
    const double along = 3 * t - static_cast<double>(leg);
    Layers some = merged(stops.at(leg), stops.at(leg + 1), along);
    return fit(some) ? some : stops.at(along < 0.5 ? leg : leg + 1);
}

}  // namespace juliascope
