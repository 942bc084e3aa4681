#include "render/scene/shorthands.h"

#include <algorithm>
#include <optional>

#include "render/numbers/spelling.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layer_fields.h"

namespace juliascope::fields {
namespace {

constexpr auto texture_names = std::to_array<std::string_view>(
    {"none", "stripe", "triangle", "point", "cross", "circle", "binary"});
constexpr auto inside_names = std::to_array<std::string_view>({"flat", "auto"});
constexpr std::size_t sources_by_count = static_cast<std::size_t>(Source::glow) + 1;

using Edit = std::function<void(ColourLayer&)>;

Role role_of(const ColourLayer& layer) {
    if (layer.is_texture() && layer.shifts()) return Role::texture;
    if (layer.source == Source::rings || layer.mask == Mask::inside) return Role::rings;
    if (layer.is_lighting()) return Role::light;
    const bool is_ink = layer.mask == Mask::near_set && layer.softness == 0;
    return layer.source == Source::solid && is_ink ? Role::outline : Role::base;
}

// What a role's layer is like before any of its flags is given.
ColourLayer unused_layer(const Colouring& colouring, Role role) {
    ColourLayer layer(role == Role::texture ? Source::stripe
                      : role == Role::rings ? Source::rings
                      : role == Role::light ? Source::carved
                                            : Source::solid);
    layer.visible = false;
    if (role == Role::outline) layer.mask = Mask::near_set;
    if (role == Role::rings) {
        layer.palette = colouring.base().palette;
        layer.style = colouring.base().style;
    }
    return layer;
}

// A visible layer goes before a hidden one.
std::optional<std::size_t> place_of(const Colouring& colouring, Role role) {
    if (role == Role::base) return &colouring.base() - colouring.layers.data();
    for (const bool visible : {true, false}) {
        for (std::size_t i = 0; i < colouring.layers.size(); ++i) {
            const ColourLayer& layer = colouring.layers[i];
            const bool is_base = layer.has_palette() && &layer == &colouring.base();
            if (!is_base && role_of(layer) == role && layer.visible == visible) return i;
        }
    }
    return std::nullopt;
}

ColourLayer layer_of(const Scene& scene, Role role) {
    const std::optional<std::size_t> place = place_of(scene.colouring, role);
    return place ? scene.colouring.layers[*place] : unused_layer(scene.colouring, role);
}

// A texture goes right above the base, which it shifts. The others go below those of later roles.
std::size_t new_place(const Colouring& colouring, Role role) {
    const std::size_t above_base = place_of(colouring, Role::base).value_or(0) + 1;
    if (role == Role::texture) return above_base;
    std::size_t place = colouring.layers.size();
    while (place > above_base && role_of(colouring.layers[place - 1]) > role) --place;
    return place;
}

void edit_layer(Scene& scene, Role role, const Edit& edit) {
    ColourLayer layer = layer_of(scene, role);
    edit(layer);
    if (layer == layer_of(scene, role)) return;
    check_layer(layer);

    std::vector<ColourLayer> layers = scene.colouring.layers;
    const std::optional<std::size_t> place = place_of(scene.colouring, role);
    const auto at = layers.begin() +
                    static_cast<std::ptrdiff_t>(place ? *place : new_place(scene.colouring, role));
    if (!place) {
        layers.insert(at, layer);
    } else if (layers.size() > 1 && role != Role::base &&
               layer == unused_layer(scene.colouring, role)) {
        layers.erase(at);
    } else {
        *at = layer;
    }
    check_layers(layers);
    scene.colouring.layers = layers;
}

// Hides every layer that has the role.
void switch_off(Scene& scene, Role role, const Edit& reset) {
    while (layer_of(scene, role).visible) {
        edit_layer(scene, role, [&](ColourLayer& layer) {
            layer.visible = false;
            reset(layer);
        });
    }
}

// `like` has the kind and the range. Giving a shorthand the value that it has changes nothing.
FieldValue shorthand_like(const FieldValueOf<ColourLayer>& like,
                          const decltype(FieldValue::set)& set,
                          const decltype(FieldValue::get)& get) {
    const auto set_if_other = [=](Scene& scene, std::string_view text) {
        if (text != get(scene)) set(scene, text);
    };
    return {like.kind,
            like.value_name,
            set_if_other,
            get,
            [=](Scene& scene, const Scene& source) { set_if_other(scene, get(source)); },
            [](Scene& /*scene*/, const Transition& /*transition*/) {},  // `layers` does that.
            like.min,
            like.max,
            like.whole,
            like.names,
            true};
}

FieldValue choice_among(std::span<const std::string_view> names,
                        const decltype(FieldValue::set)& set,
                        const decltype(FieldValue::get)& get) {
    FieldValue value = shorthand_like(layer_field("source"), set, get);
    value.names = names;
    return value;
}

void set_base_source(ColourLayer& base, Source source) {
    if (base.source == Source::rings) base.mask = Mask::outside;
    base.source = source;
    if (base.mode == BlendMode::shift || base.is_lighting()) base.mode = BlendMode::normal;
}

}  // namespace

FieldValue shorthand(Role role, std::string_view key) {
    const LayerField* field = &layer_field(key);
    return shorthand_like(
        *field,
        [=](Scene& scene, std::string_view text) {
            edit_layer(scene, role, [&](ColourLayer& layer) { field->set(layer, text); });
        },
        [=](const Scene& scene) { return field->get(layer_of(scene, role)); });
}

FieldValue switching_shorthand(Role role, std::string_view key) {
    const LayerField* field = &layer_field(key);
    const double most = role == Role::outline ? 0.1 : field->max;
    const auto set = [=](Scene& scene, std::string_view text) {
        if (parse_number(text, 0, most) == 0) {
            return switch_off(scene, role, [&](ColourLayer& layer) {
                field->copy(layer, ColourLayer(layer.source));
            });
        }
        edit_layer(scene, role, [&](ColourLayer& layer) {
            field->set(layer, text);
            layer.visible = true;
        });
    };
    FieldValue value = shorthand_like(*field, set, [=](const Scene& scene) {
        const ColourLayer layer = layer_of(scene, role);
        return layer.visible ? field->get(layer) : "0";
    });
    value.max = most;
    return value;
}

FieldValue palette_shorthand(std::string_view key) {
    const LayerField* field = &layer_field(key);
    const auto set = [=](Scene& scene, std::string_view text) {
        ColourLayer& base = scene.colouring.base();
        const std::vector<PaletteStop> shared = base.palette.stops;
        field->set(base, text);
        for (ColourLayer& layer : scene.colouring.layers) {
            if (layer.has_palette() && layer.palette.stops == shared) field->copy(layer, base);
        }
    };
    return shorthand_like(*field, set,
                          [=](const Scene& scene) { return field->get(scene.colouring.base()); });
}

FieldValue base_source_shorthand() {
    const auto names = std::span(source_names).first(sources_by_count);
    return choice_among(
        names,
        [=](Scene& scene, std::string_view text) {
            // The base may have any source, but a mistake is told of only the usual ones.
            const bool is_exact = std::ranges::count(source_names, text) > 0;
            const auto source = parse_enum<Source>(
                text, is_exact ? std::span<const std::string_view>(source_names) : names);
            edit_layer(scene, Role::base,
                       [&](ColourLayer& base) { set_base_source(base, source); });
        },
        [](const Scene& scene) { return layer_field("source").get(scene.colouring.base()); });
}

FieldValue shade_shorthand() {
    return shorthand_like(
        layer_field("shade"),
        [](Scene& scene, std::string_view text) {
            edit_layer(scene, Role::base, [&](ColourLayer& base) {
                const bool is_none = plain_spelling(text) == "none";
                base.shade = is_none ? Shade() : Shade(text);
                if (!is_none || base.source == Source::shade)
                    set_base_source(base, is_none ? Source::smooth : Source::shade);
            });
        },
        [](const Scene& scene) {
            const ColourLayer& base = scene.colouring.base();
            return base.source == Source::shade ? base.shade.text() : "none";
        });
}

FieldValue texture_shorthand() {
    return choice_among(
        texture_names,
        [](Scene& scene, std::string_view text) {
            const auto kind = parse_enum<TextureKind>(text, texture_names);
            if (kind == TextureKind::none) {
                return switch_off(scene, Role::texture,
                                  [](ColourLayer& layer) { layer.source = Source::stripe; });
            }
            edit_layer(scene, Role::texture, [&](ColourLayer& layer) {
                layer.source = source_of(kind);
                layer.visible = true;
            });
        },
        [](const Scene& scene) {
            const ColourLayer layer = layer_of(scene, Role::texture);
            return layer.visible ? layer_field("source").get(layer) : "none";
        });
}

FieldValue inside_shorthand() {
    return choice_among(
        inside_names,
        [](Scene& scene, std::string_view text) {
            if (parse_choice(text, inside_names) == 0)
                return switch_off(scene, Role::rings, [](ColourLayer& /*layer*/) {});
            edit_layer(scene, Role::rings, [](ColourLayer& layer) { layer.visible = true; });
        },
        [](const Scene& scene) {
            return std::string(inside_names.at(layer_of(scene, Role::rings).visible ? 1 : 0));
        });
}

}  // namespace juliascope::fields
