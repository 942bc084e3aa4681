#include "render/scene/layers_between.h"

#include <algorithm>
#include <cmath>

#include "render/base/error.h"
#include "render/scene/colouring.h"
#include "render/scene/layer_fields.h"

namespace juliascope {
namespace {

// Whether there is anything between the two layers' values.
bool same_pattern(const ColourLayer& a, const ColourLayer& b) {
    if (a.is_by_count()) return b.is_by_count();
    return a.source == b.source && a.texturing().waves == b.texturing().waves &&
           (a.source != Source::shade || (a.shade == b.shade && a.steps == b.steps));
}

bool are_partners(const ColourLayer& a, const ColourLayer& b) {
    return a.mode == b.mode && a.mask == b.mask &&
           (same_pattern(a, b) || (a.shifts() && b.shifts()));
}

ColourLayer faded(ColourLayer layer, double share) {
    // An outline grows thinner too, or a wide one would show as a pale band.
    if (layer.mask == Mask::near_set && layer.softness == 0) layer.width *= share;
    layer.opacity *= share;
    return layer;
}

ColourLayer layer_between(ColourLayer from, ColourLayer to, double t) {
    const bool visible = from.visible || to.visible;
    if (!from.visible && visible) from.opacity = 0;
    if (!to.visible && visible) to.opacity = 0;
    // There is nothing between two kinds of texture, so the first fades out and the second in.
    ColourLayer layer = faded(t < 0.5 ? from : to, std::abs(2 * t - 1));
    if (same_pattern(from, to)) {
        for (const LayerField& field : layer_fields()) field.interpolate(layer, {from, to, t});
    }
    layer.visible = visible;
    return layer;
}

}  // namespace

std::vector<ColourLayer> layers_between(const std::vector<ColourLayer>& from,
                                        const std::vector<ColourLayer>& to, double t) {
    std::vector<ColourLayer> layers;
    auto next = to.begin();
    const auto fade_in_up_to = [&](auto end) {
        for (; next != end; ++next) layers.push_back(faded(*next, layers.empty() ? 1 : t));
    };
    for (const ColourLayer& layer : from) {
        const auto partner = std::find_if(
            next, to.end(), [&](const ColourLayer& other) { return are_partners(layer, other); });
        if (partner == to.end()) {
            // The bottom layer stays, so that the picture does not darken while it is covered.
            const bool is_covered = layers.empty() && layer.mask == to.front().mask;
            layers.push_back(is_covered ? layer : faded(layer, 1 - t));
            continue;
        }
        fade_in_up_to(partner);
        layers.push_back(layer_between(layer, *next++, t));
    }
    fade_in_up_to(to.end());
    try {
        check_layers(layers);
    } catch (const InputError&) {
        return t < 0.5 ? from : to;  // Both lists together pass a limit, so the film cuts.
    }
    return layers;
}

}  // namespace juliascope
