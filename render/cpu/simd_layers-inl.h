// Takes a run of samples through a colouring's layers, with the same result as stack.h. The loops
// are turned inside out: each step of a layer runs along the whole run before the next step starts,
// so that the compiler can vectorise it.
#include <hwy/highway.h>

#include "render/cpu/simd_colour_run-inl.h"

HWY_BEFORE_NAMESPACE();
namespace juliascope::HWY_NAMESPACE {

// A vector has no branches, so a layer is worked out for every sample of the run, and kept for
// those that it covers.
class LayeredRun {
public:
    HWY_INLINE LayeredRun(const PaintParams& params, int lowest, int length, shading::PerSide steps)
        : params_(params), lowest_(lowest), length_(length), steps_(steps) {}

    // Fills `run` with PaintParams::stacked_colour() of each sample.
    HWY_NOINLINE HWY_FLATTEN void paint(const shading::StackParams& stack, ColourRun& run) {
        const shading::StackSettings settings = stack.settings;
        int inside_count = 0;
        each_sample([&](std::ptrdiff_t i, shading::Traced here) {
            run.set(i, under_all_layers(settings, here.inside).colour);
            inside_count += here.inside ? 1 : 0;
        });
        stack.reads_slopes ? find_tilts(settings)
                           : void(std::fill_n(tilts_.begin(), length_, 0.0F));
        forget_shifts();
        bool is_shifted = false;
        for (int number = 0; number < stack.count; ++number) {
            const shading::LayerParams& layer = stack.layers[number];
            if ((layer.inside_opacity > 0 && inside_count > 0) ||
                (layer.outside_opacity > 0 && inside_count < length_))
                add_layer(settings, layer, run);
            if (is_shifted && layer.kind != shading::kind_shift) forget_shifts();
            is_shifted = layer.kind == shading::kind_shift;
        }
        if (is_opaque(settings)) std::fill_n(run.opacity.begin(), length_, 1.0F);
        if (is_graded(settings))
            each_up_to(length_, [&](std::ptrdiff_t i) { run.set(i, graded(settings, run.at(i))); });
        if (has_finish(settings))
            each_up_to(length_,
                       [&](std::ptrdiff_t i) { run.set(i, rolled_off(settings, run.at(i))); });
    }

private:
    // The compiler knows that no store changes a local copy, so each loop works from such copies.
    template <typename Work>
    HWY_INLINE void each_sample(Work work) const {
        const PaintParams params = params_;
        const int lowest = lowest_;
        each_up_to(length_, [&](std::ptrdiff_t i) {
            work(i, params.traced(lowest + i, [&](const auto* channel) {
                return run_or_zeros(channel, lowest)[i];
            }));
        });
    }

    HWY_INLINE void forget_shifts() {
        std::fill_n(shifts_.begin(), length_, 0);
        std::fill_n(gains_.begin(), length_, 1.0F);
    }

    HWY_INLINE void find_tilts(const shading::StackSettings& settings) {
        const PaintParams params = params_;
        each_up_to(length_, [&, lowest = lowest_, steps = steps_](std::ptrdiff_t i) {
            tilts_[i] = params.tilt(settings, lowest + i, steps);
        });
    }

    HWY_INLINE const float* values_for(const shading::LayerParams& layer) const {
        return layer.shade >= 0 ? params_.shade_plane(layer.shade) + lowest_
                                : run_or_zeros(params_.in.patterns, lowest_);
    }

    HWY_NOINLINE HWY_FLATTEN void add_layer(const shading::StackSettings& its_settings,
                                            const shading::LayerParams& its_layer, ColourRun& run) {
        const shading::StackSettings settings = its_settings;
        shading::LayerParams layer = its_layer;
        const float* const values = values_for(layer);
        const auto find_shares = [&] {
            each_sample([&](std::ptrdiff_t i, shading::Traced here) {
                shares_[i] = coverage(settings, layer, here, tilts_[i]);
            });
        };
        // Each branch gets its own copy of the loop, from which the compiler drops the test.
        // NOLINTNEXTLINE(*-branch-clone,misc-redundant-expression)
        layer.nearness == 0 ? find_shares() : find_shares();
        if (layer.shade >= 0) {
            each_up_to(length_, [&](std::ptrdiff_t i) {
                shares_[i] = values[i] == shading::no_value ? 0 : shares_[i];
            });
        }
        if (layer.kind == shading::kind_shift) {
            return each_up_to(length_, [&](std::ptrdiff_t i) {
                const int shift = shift_of(layer, values[i], shares_[i]);
                const float gain = shading::gain_of(values[i], shares_[i]);
                shifts_[i] += shares_[i] > 0 ? shift : 0;
                gains_[i] *= shares_[i] > 0 ? gain : 1;
            });
        }
        find_tops(settings, layer, values, run);
        switch (layer.mode) {
#define JULIASCOPE_CASE(mode) \
    case shading::mode: return cover<shading::mode>(run);
            JULIASCOPE_CASE(blend_multiply)
            JULIASCOPE_CASE(blend_screen)
            JULIASCOPE_CASE(blend_add)
            JULIASCOPE_CASE(blend_overlay)
            JULIASCOPE_CASE(blend_lighten)
            JULIASCOPE_CASE(blend_darken)
            JULIASCOPE_CASE(blend_difference)
#undef JULIASCOPE_CASE
            default: return cover<shading::blend_normal>(run);
        }
    }

    // In a larger function, GCC would leave these long steps as calls, and not vectorise them.
    HWY_NOINLINE HWY_FLATTEN void light_tops(const shading::StackSettings settings,
                                             const shading::LayerParams layer,
                                             const ColourRun& run) {
        if (layer.kind == shading::kind_light) {
            each_sample([&](std::ptrdiff_t i, shading::Traced here) {
                tops_.set_rgb(i, lit(settings, layer, here, tilts_[i], run.at(i).rgb));
            });
        } else {
            each_sample([&](std::ptrdiff_t i, shading::Traced here) {
                tops_.set_rgb(i, carved(settings, layer, here, run.at(i).rgb));
            });
        }
    }

    HWY_INLINE void find_tops(const shading::StackSettings& settings,
                              const shading::LayerParams& layer, const float* values,
                              const ColourRun& run) {
        using shading::Traced;
        const auto shift_by = [&](auto more) {
            each_sample(
                [&](std::ptrdiff_t i, Traced here) { phases_[i] = shifts_[i] + more(i, here); });
        };
        switch (layer.kind) {
            case shading::kind_solid:
                return each_up_to(length_,
                                  [&](std::ptrdiff_t i) { tops_.set_rgb(i, layer.colour); });
            case shading::kind_light:
            case shading::kind_carved: return light_tops(settings, layer, run);
            case shading::kind_count: shift_by([](auto, Traced) { return 0; }); break;
            case shading::kind_glow:
                shift_by([&](auto, Traced here) { return glow_shift(layer, here); });
                break;
            case shading::kind_value:
                shift_by([&](auto i, Traced) { return value_phase(layer, values[i]); });
                break;
            case shading::kind_metal:
                shift_by([&](auto i, Traced here) {
                    return metal_phase(settings, layer, here, tilts_[i]);
                });
                break;
            default:
                shift_by([&](auto i, Traced here) {
                    shares_[i] *= here.inside ? ring_opacity(layer, here) : 0;
                    return ring_phase(layer, here);
                });
        }
        look_up(layer);
    }

    HWY_INLINE void look_up(const shading::LayerParams& layer) {
        PaintParams params = params_;
        params.base = layer.base;
        params.tables = tables_of(params.tables, layer);
        params.reads_neighbours = layer.base.by_distance || layer.base.relief > 0;
        const auto take = [&](std::ptrdiff_t i, shading::Colour colour) {
            tops_.set_rgb(i, scaled(linear_of(colour), gains_[i]));
        };
        if (layer.kind <= shading::kind_glow) {
            return colour_samples(
                params, lowest_, length_, steps_, [&](std::ptrdiff_t i) { return phases_[i]; },
                take);
        }
        const auto loop = [&] {
            each_up_to(length_, [&](std::ptrdiff_t i) {
                take(i, shifted_colour(params.base, params.tables, phases_[i]));
            });
        };
        // NOLINTNEXTLINE(*-branch-clone,misc-redundant-expression): a copy of the loop for each.
        params.base.between_entries ? loop() : loop();
    }

    template <int mode>
    HWY_INLINE void cover(ColourRun& run) const {
        each_up_to(length_, [&](std::ptrdiff_t i) {
            const shading::LinearRgba old = run.at(i);
            const shading::LinearRgba colour = covered(
                old, blended(mode, old.rgb, {tops_.r[i], tops_.g[i], tops_.b[i]}), shares_[i]);
            const bool kept = shares_[i] > 0;
            run.set(i, {{kept ? colour.rgb.r : old.rgb.r, kept ? colour.rgb.g : old.rgb.g,
                         kept ? colour.rgb.b : old.rgb.b},
                        kept ? colour.opacity : old.opacity});
        });
    }

    // NOLINTBEGIN(*-member-init): each is filled before it is read, and clearing it would be slow.
    ColourRun tops_;     // The layer's own colours, before they are blended.
    Run<float> shares_;  // The layer's opacity at each sample; see coverage().
    Run<float> tilts_;   // See tilt_of().
    Run<float> gains_;   // How much the shift layers below darken this layer...
    Run<int> shifts_;    // ...and how far they turn its palette.
    Run<int> phases_;    // What is added to each sample's place in the palette.
    // NOLINTEND(*-member-init)
    const PaintParams& params_;
    int lowest_;
    int length_;
    shading::PerSide steps_;
};

}  // namespace juliascope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
