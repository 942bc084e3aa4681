// The *shape* of a painting is all that decides which code runs: the kinds of its layers, their
// blend modes and masks, and so on, but none of their numbers. A paint kernel that is compiled for
// one shape has no tests of those, and needs fewer registers than the one that takes any.
#pragma once

#include "render/colour/paint_params.h"

namespace juliascope {

// Passes each whole number of the shape through `known`. The host notes them in that way, and a
// kernel replaces them, in the same order, by the constants that it was compiled for.
template <typename Known>
JULIASCOPE_HD void each_of_shape(PaintParams& params, shading::StackParams& stack, Known known) {
    const auto flag = [&](bool& value) { value = known(value ? 1 : 0) != 0; };
    const auto usually = [&](auto& value, auto usual) {
        value = known(value == usual ? 1 : 0) != 0 ? usual : value;
    };
    flag(params.reads_neighbours);
    usually(params.side, 1);
    params.out_step =
        known(params.out_step <= 4 ? 1 : 0) != 0 ? (params.out_step == 3 ? 3 : 4) : params.out_step;
#define JULIASCOPE_ROW(name, array, Value, is_traced) \
    usually(params.in.array, static_cast<decltype(Pixels::array)>(nullptr));
    JULIASCOPE_ORBIT_CHANNELS(JULIASCOPE_ROW)
#undef JULIASCOPE_ROW

    shading::StackSettings& settings = stack.settings;
    usually(settings.inside_opacity, 1.0F);
    usually(settings.outside_opacity, 1.0F);
    usually(settings.gain, 1.0F);
    usually(settings.contrast, 1.0F);
    usually(settings.saturation, 1.0F);
    flag(settings.rolls_off);
    flag(stack.reads_slopes);
    stack.count = known(stack.count);
    JULIASCOPE_UNROLL
    for (shading::LayerParams& layer : stack.layers) {
        layer.kind = known(layer.kind);
        layer.mode = known(layer.mode);
        layer.shade = known(layer.shade);
        layer.nearness = known(layer.nearness);
        usually(layer.inside_opacity, 0.0F);
        usually(layer.outside_opacity, 0.0F);
        usually(layer.inside_opacity, 1.0F);
        usually(layer.outside_opacity, 1.0F);
        usually(layer.softness, 0.0F);
        usually(layer.base.relief, 0.0F);
        flag(layer.base.by_distance);
        flag(layer.base.between_entries);
    }
}

}  // namespace juliascope
