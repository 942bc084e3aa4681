#include "render/paint/colour_params.h"

#include <cmath>
#include <numbers>

#include "render/shade/shades.h"

namespace juliascope {
namespace {

using shading::LayerParams;
using shading::whole_turn;

constexpr double degree = std::numbers::pi / 180;

static_assert(static_cast<int>(BlendMode::difference) == shading::blend_difference);
static_assert(shading::StackParams::capacity == max_layers + 1 && ShadePlanes::most == max_layers);

shading::LinearRgb linear_of(Rgb colour) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return shading::linear_of(shading::Colour{part(colour.r), part(colour.g), part(colour.b)});
}

shading::Direction towards(double angle_deg, double height_deg, double length) {
    const double level = length * std::cos(height_deg * degree);
    return {static_cast<float>(level * std::cos(angle_deg * degree)),
            static_cast<float>(level * std::sin(angle_deg * degree)),
            static_cast<float>(length * std::sin(height_deg * degree))};
}

// A light's opacity is its strength. A lower lamp is brighter, so that the picture is not darker.
void set_lamp(LayerParams& params, const ColourLayer& layer) {
    const auto [angle_deg, height_deg, gloss] = layer.lamp;
    const double strength = layer.opacity;
    const double rise = std::sin(height_deg * degree);
    const bool is_carved = layer.source == Source::carved;
    const double brightness = is_carved ? 0.8 / (0.8 * rise + 0.2) : 1 / (rise + 0.3);
    params.kind = is_carved ? shading::kind_carved : shading::kind_light;
    params.outside_opacity = 1;
    params.lamp = towards(angle_deg, height_deg, strength * brightness);
    params.halfway = towards(angle_deg, (height_deg + 90) / 2, 1);
    params.ambient =
        static_cast<float>(1 - strength * (is_carved ? 0.8 : 0.85 * brightness * rise));
    params.gloss = static_cast<float>(gloss * strength);
}

bool can_pass_white(const Colouring& colouring) {
    return std::ranges::any_of(colouring.layers, [](const ColourLayer& layer) {
        return layer.shows() && layer.mode == BlendMode::add;
    });
}

// For rolled_off(), from what the exposure and the contrast make of white.
float easing_for(const Colouring& colouring) {
    const double exposed = std::exp2(colouring.exposure);
    const double white = exposed * std::pow(exposed / shading::middle_grey, colouring.contrast - 1);
    const double knee = shading::highlight_knee;
    return static_cast<float>(std::pow((1 - knee) / (std::max(white, 1.0) - knee), 2));
}

class StackBuilder {
public:
    StackBuilder(const ColourTables& tables, const Job& samples, Channels channels,
                 const ColourOrigins& origins, int shorter)
        : tables_(tables),
          job_(samples),
          channels_(channels),
          origins_(origins),
          shorter_(shorter) {}

    ColourParams build(bool in_double) {
        const Colouring& colouring = tables_.colouring;
        const auto is_rings = [](const ColourLayer& layer) {
            return layer.source == Source::rings;
        };
        const bool lacks_rings = std::ranges::none_of(
            colouring.layers,
            [&](const ColourLayer& layer) { return layer.shows() && is_rings(layer); });
        for (std::size_t i = 0; i < colouring.layers.size(); ++i) {
            const ColourLayer& layer = colouring.layers[i];
            if (layer.shows()) {
                add(layer, tables_.places[i]);
            } else if (layer.has_palette() && layer.shows_outside()) {
                shifted_.reset();  // A shift that would move this hidden layer is hidden with it.
            }
            if (&layer != &colouring.base() || !job_.fills_inside || !lacks_rings) continue;
            // A formula with no escape shows its basins unasked, in the colours of the base.
            const auto hidden = std::ranges::find_if(colouring.layers, is_rings);
            ColourLayer rings =
                hidden != colouring.layers.end() ? *hidden : ColourLayer(Source::rings);
            rings.visible = true;
            add(rings, tables_.places[i]);
        }

        ColourParams params{};
        params.stack.settings = {.interior = linear_of(colouring.interior),
                                 .inside_opacity = 1,
                                 .outside_opacity = 1,
                                 .per_normal = per_packed_normal,
                                 .samples_per_span = static_cast<float>(samples_per_span()),
                                 .pixels_per_span = static_cast<float>(shorter_),
                                 .gain = static_cast<float>(std::exp2(colouring.exposure)),
                                 .contrast = static_cast<float>(colouring.contrast),
                                 .saturation = static_cast<float>(colouring.saturation),
                                 .rolls_off = can_pass_white(colouring),
                                 .easing = easing_for(colouring)};
        params.stack.reads_slopes = std::ranges::any_of(layers_, [](const LayerParams& layer) {
            return layer.kind == shading::kind_light || layer.kind == shading::kind_metal ||
                   layer.softness > 0;
        });
        for (const LayerParams& layer : layers_) params.stack.layers[params.stack.count++] = layer;
        params.level = base_params(ColourLayer(), job_, origin_of(Source::smooth));
        if (!shades_.empty())
            params.shades =
                std::make_shared<ShadeProgram>(shades_, job_.reductions.get(), in_double);
        return params;
    }

private:
    [[nodiscard]] double samples_per_span() const {
        return 1.0 * job_.image.shorter() / job_.stride.width;
    }

    [[nodiscard]] ColourOrigin origin_of(Source source) const {
        return origins_.of(source, tables_.colouring.steady);
    }

    // A picture that was computed for an earlier colouring, or by a student's kernel, may lack the
    // channels that the layer reads.
    [[nodiscard]] bool can_paint(const ColourLayer& layer) const {
        if (layer.is_by_count() && !layer.is_masked_by_distance()) return true;
        if (layer.source == Source::rings && job_.rules.inside.kind == InsideKind::none)
            return false;
        return channels_.covers(layer.channels().without(Channel::fraction)) &&
               (layer.source != Source::shade || has_reductions_for(layer, job_.reductions.get()));
    }

    void add(const ColourLayer& given, ColourTables::Place place) {
        const bool is_traced = given.texturing() == job_.texture;
        const ColourLayer layer = given.is_texture() && !is_traced ? given.as_shade() : given;
        if (!can_paint(layer) || (layer.shifts() && !shifted_)) return;

        LayerParams params{};
        params.mode = layer.shifts() ? shading::blend_normal : static_cast<int>(layer.mode);
        params.shade = layer.source == Source::shade ? static_cast<int>(shades_.size()) : -1;
        if (layer.source == Source::shade) shades_.push_back(layer);
        params.first_phase_step = place.first_phase_step;
        params.first_colour = place.first_colour;
        set_mask(params, layer);
        set_source(params, layer);
        if (layer.shifts()) {
            layers_.insert(layers_.begin() + static_cast<std::ptrdiff_t>(*shifted_), params);
            ++*shifted_;
            return;
        }
        // A texture lies outside the set, so it passes over layers that show only inside.
        if (layer.has_palette() && (layer.shows_outside() || !shifted_)) shifted_ = layers_.size();
        layers_.push_back(params);
    }

    void set_mask(LayerParams& params, const ColourLayer& layer) const {
        params.inside_opacity = layer.shows_inside() ? static_cast<float>(layer.opacity) : 0;
        params.outside_opacity = layer.shows_outside() ? static_cast<float>(layer.opacity) : 0;
        if (!layer.is_masked_by_distance()) return;
        constexpr double thinnest = 0.75;  // A thinner line could pass between two samples.
        const double width = std::max(layer.width * samples_per_span(), thinnest);
        params.nearness = layer.mask == Mask::near_set ? 1 : -1;
        params.reach = static_cast<float>(width) + 0.5F;
        params.per_width = static_cast<float>(samples_per_span() / width);
        params.softness = static_cast<float>(layer.softness);
    }

    void set_source(LayerParams& params, const ColourLayer& layer) const {
        const auto place_by = [&](int kind, double turns, double turns_a_unit) {
            params.kind = kind;
            params.phase = static_cast<float>(shading::phase_of_turns(turns));
            params.phase_rate = static_cast<float>(turns_a_unit * whole_turn);
        };
        const double density = layer.density;
        params.base = base_params(layer, job_, origin_of(layer.source));
        if (layer.is_by_count()) {
            const bool glows = layer.source == Source::glow && channels_.has(Channel::distance);
            place_by(glows ? shading::kind_glow : shading::kind_count, 0, density / 16);
            if (!channels_.has(Channel::fraction)) {
                params.base.fraction_mask = 0;
                return;
            }
            params.base.by_distance = layer.source == Source::distance;
            params.base.relief = static_cast<float>(layer.relief);
            params.base.relief_height = static_cast<float>(shorter_) / (50.0F * 65536);
        } else if (layer.shifts()) {
            place_by(shading::kind_shift, 0, density / 5);
        } else if (layer.source == Source::shade) {
            place_by(shading::kind_value, 0, 1);  // The shade's graph has the density and offset.
        } else if (layer.is_texture() || layer.source == Source::metal) {
            // Their values from -1 to 1 take half of the palette.
            place_by(layer.is_texture() ? shading::kind_value : shading::kind_metal,
                     layer.offset + density / 4, density / 4);
            params.lamp = towards(layer.lamp.angle_deg, layer.lamp.height_deg, 1);
        } else if (layer.source == Source::rings) {
            // The basins share half of the palette, since most palettes are dark for the rest.
            const InsideRule& rule = job_.rules.inside;
            const double apart = 0.5 / rule.basins;
            place_by(shading::kind_rings, layer.offset - apart, density / (4 + 4 * rule.basins));
            params.basin_phase = shading::phase_of_turns(apart);
            params.first_level =
                static_cast<float>(origin_of(tables_.colouring.base().source).count) *
                rule.levels_a_step;
        } else if (layer.source == Source::solid) {
            params.kind = shading::kind_solid;
            params.colour = linear_of(layer.colour);
        } else {
            set_lamp(params, layer);
        }
    }

    const ColourTables& tables_;
    const Job& job_;
    Channels channels_;
    ColourOrigins origins_;
    int shorter_;

    std::vector<LayerParams> layers_;
    std::vector<ColourLayer> shades_;
    std::optional<std::size_t> shifted_;  // Which of `layers_` a layer that shifts would move.
};

}  // namespace

ColourOrigin ColourOrigins::of(Source source, bool is_steady) const {
    if (source == Source::log) return {};
    if (!is_steady) return {lead_in};
    // A histogram's bins start at a whole count.
    return source == Source::histogram ? ColourOrigin{std::floor(lead_in)} : steady;
}

bool ColourParams::is_plain() const {
    const LayerParams& only = stack.layers[0];
    return stack.count == 1 && only.kind == shading::kind_count && only.outside_opacity == 1 &&
           only.mode == shading::blend_normal && only.nearness == 0 && !has_finish(stack.settings);
}

// Ink and glow along the set's edge stay in a picture whose outside is transparent. With nothing
// under them, they have no blend mode.
shading::StackParams ColourParams::stack_for(PixelFormat format, bool turned) const {
    shading::StackParams own = stack;
    if (turned) own.settings.per_normal = -per_packed_normal;
    if (format.transparent == Transparent::inside) own.settings.inside_opacity = 0;
    if (format.transparent == Transparent::outside) own.settings.outside_opacity = 0;
    for (LayerParams& layer : std::span(own.layers).first(static_cast<std::size_t>(own.count))) {
        layer.base.between_entries = format.bits > 8;
        if (format.transparent == Transparent::inside) layer.inside_opacity = 0;
        if (format.transparent != Transparent::outside || layer.kind == shading::kind_shift)
            continue;
        const bool adds_colour = layer.mode == shading::blend_normal ||
                                 layer.mode == shading::blend_add ||
                                 layer.mode == shading::blend_screen;
        const bool stays = layer.nearness > 0 && layer.kind <= shading::kind_solid && adds_colour;
        if (stays) layer.mode = shading::blend_normal;
        if (!stays) layer.outside_opacity = 0;
    }
    return own;
}

ShadeInputs ColourParams::shade_inputs(const Pixels& in, bool turned) const {
    return {in, level, turned ? -per_packed_normal : per_packed_normal};
}

ColourParams colour_params(const ColourTables& tables, const Job& samples, Channels channels,
                           const ColourOrigins& origins, int shorter, bool for_a_shader) {
    return StackBuilder(tables, samples, channels, origins, shorter)
        .build(!for_a_shader && shades_need_double(tables.colouring, samples));
}

bool shades_need_double(const Colouring& colouring, const Job& job) {
    return job.max_iter > 1U << 16 &&
           std::ranges::any_of(colouring.layers, [](const ColourLayer& layer) {
               return layer.shows() && layer.source == Source::shade &&
                      (layer.shade.reads(Reading::count) || layer.shade.reads(Reading::smooth));
           });
}

shading::BaseParams base_params(const ColourLayer& layer, const Job& job, ColourOrigin origin) {
    const auto in_65536ths = static_cast<std::int64_t>(origin.count * 65536);
    const bool turns_with_count = layer.source <= Source::banded;
    return {.max_iter = job.max_iter,
            .origin_count = static_cast<std::uint32_t>(in_65536ths >> 16),
            .origin_fraction = static_cast<int>(in_65536ths & 0xffff),
            .fraction_mask = layer.source == Source::banded ? 0 : 0xffff,
            .first_phase = static_cast<int>(std::llround(layer.offset * whole_turn)),
            .origin_phase =
                turns_with_count ? shading::phase_of_turns(layer.density * origin.turns) : 0,
            .between_entries = false,
            .by_distance = false,
            .relief = 0,
            .relief_height = 0};
}

}  // namespace juliascope
