#include "render/scene/layer_fields.h"

#include <fmt/format.h>

#include "render/base/text.h"
#include "render/numbers/spelling.h"
#include "render/scene/field_values.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): `path` is a chain of names.
#define JULIASCOPE_OF_LAYER(path) (+[](const ColourLayer& layer) -> auto& { return layer.path; })

namespace juliascope {
namespace fields {
namespace {

using LayerTransition = TransitionOf<ColourLayer>;
using If = RelevanceOf<ColourLayer>;

// These two go the shorter way around their circle.
double around_palette(const double& from, const double& to, const LayerTransition& transition) {
    return turned_offset(from, transition.t * std::remainder(to - from, 1));
}

double around_360(const double& from, const double& to, const LayerTransition& transition) {
    return std::remainder(from + transition.t * std::remainder(to - from, 360), 360);
}

bool same_palette(const LayerTransition& transition) {
    return transition.from.palette.stops == transition.to.palette.stops &&
           transition.from.style == transition.to.style;
}

Palette blended_palette(const Palette& from, const Palette& to, const LayerTransition& transition) {
    if (same_palette(transition)) return nearer(from, to, transition);
    const auto count = std::max<std::size_t>({128, from.stops.size(), to.stops.size()});
    std::vector<Rgb> colours = sample_palette(from, transition.from.style, count);
    const std::vector<Rgb> later = sample_palette(to, transition.to.style, count);
    for (std::size_t i = 0; i < count; ++i) colours[i] = mixed(colours[i], later[i], transition.t);
    return even_palette("custom", colours);
}

// A blended palette has already been reversed, and has had its hues turned.
template <typename T>
T unless_blended(const T& from, const T& to, const LayerTransition& transition) {
    return same_palette(transition) ? nearer(from, to, transition) : T{};
}

DecimalPoint moving_point(const DecimalPoint& from, const DecimalPoint& to,
                          const LayerTransition& transition) {
    const auto part = [&](const Decimal& a, const Decimal& b) {
        return a == b ? a : Decimal::shortest(linear(a.to_double(), b.to_double(), transition));
    };
    return {part(from.re, to.re), part(from.im, to.im)};
}

int parse_steps(std::string_view text) {
    constexpr int most = 1'000'000;  // A float holds a point's age to a tenth of a step.
    return plain_spelling(text) == "all" ? 0 : static_cast<int>(parse_integer(text, 2, most));
}

std::string steps_text(int steps) {
    return steps == 0 ? "all" : std::to_string(steps);
}

std::string parse_name(std::string_view text) {
    constexpr std::size_t longest = 100;
    const std::string name(trimmed(text));
    if (name.size() > longest || name.find_first_of(";=,") != std::string::npos ||
        plain_text(name, longest) != name)
        throw InputError(fmt::format(
            "{} cannot name a layer. Give it up to {} plain characters, with none of ; = ,",
            quote(text), longest));
    return name;
}

Shade shade_of(std::string_view text) {
    return Shade(text);
}

constexpr If if_named{[](const ColourLayer& l) { return !l.name.empty(); }};
constexpr If if_blended{[](const ColourLayer& l) { return !l.is_lighting(); }};
constexpr If if_by_distance{[](const ColourLayer& l) { return l.is_masked_by_distance(); }};
constexpr If if_palette{[](const ColourLayer& l) { return l.has_palette(); }};
constexpr If if_placed{[](const ColourLayer& l) { return l.has_palette() || l.shifts(); }};
constexpr If if_by_count{[](const ColourLayer& l) { return l.is_by_count(); }};
constexpr If if_striped{[](const ColourLayer& l) { return l.source == Source::stripe; }};
constexpr If if_orbit_trap{[](const ColourLayer& l) { return is_orbit_trap(l.texturing().kind); }};
constexpr If if_typed{[](const ColourLayer& l) { return l.source == Source::shade; }};
constexpr If if_reduced{[](const ColourLayer& l) {
    return l.source == Source::shade && l.shade.reductions(2) != l.shade.reductions(0);
}};
constexpr If if_solid{[](const ColourLayer& l) { return l.source == Source::solid; }};
constexpr If if_lamp{
    [](const ColourLayer& l) { return l.is_lighting() || l.source == Source::metal; }};
constexpr If if_lighting{[](const ColourLayer& l) { return l.is_lighting(); }};

// A row is {key, help, value, what to redo, {widget, {section, rank}, label}, relevance}.
std::vector<LayerField> layer_rows() {
    constexpr Redo paint = Redo::paint;
    // clang-format off
    return {
        {"source", "What gives each point its place in the palette",
         choice(JULIASCOPE_OF_LAYER(source), source_names), paint},
        {"name", "What the window's list calls the layer",
         custom(JULIASCOPE_OF_LAYER(name), FieldKind::text, "TEXT", parse_name, std::identity(), nearer),
         paint, {}, if_named},
        {"visible", "Whether the layer shows", on_off(JULIASCOPE_OF_LAYER(visible)), paint},
        {"shade", "The place in the palette, in turns, as a formula",
         custom(JULIASCOPE_OF_LAYER(shade), FieldKind::text, "TEXT", shade_of,
                std::mem_fn(&Shade::text), nearer), paint, {}, if_typed},
        {"steps", "How many of the orbit's last points a sum, mean, min or max takes. With a "
         "number, such as 12, they fade in and out, which leaves no seams",
         custom(JULIASCOPE_OF_LAYER(steps), FieldKind::number, "N|all", parse_steps, steps_text,
                nearer), paint, {Widget::text_box, {"Source", 1}, "Last steps"}, if_reduced},
        {"stripes", "How fine the stripes are",
         whole_number(JULIASCOPE_OF_LAYER(waves), 1, max_stripe_waves),
         paint, {Widget::buttons, {"Source", 2}, "Stripes"}, if_striped},
        {"trap", "The middle of the orbit trap",
         point(JULIASCOPE_OF_LAYER(orbit_trap), 20, moving_point),
         paint, {Widget::text_box, {"Source", 4}, "Trap"}, if_orbit_trap},
        {"trap-size", "The orbit trap's size, such as the circle's radius",
         number(JULIASCOPE_OF_LAYER(orbit_trap_size), 1e-4, 1e4),
         paint, {Widget::log_slider, {"Source", 3}, "Trap size", 0.02, 5}, if_orbit_trap},
        {"colour", "The layer's one colour", colour(JULIASCOPE_OF_LAYER(colour)),
         paint, {Widget::colour_box, {"Source", 5}, "Colour"}, if_solid},
        {"angle", "Where the light comes from: 0 is the right, and 90 the top",
         number(JULIASCOPE_OF_LAYER(lamp.angle_deg), -360, 360, around_360, "DEG"),
         paint, {Widget::slider, {"Source", 6}, "Angle", -180, 180}, if_lamp},
        {"height", "How high the light stands",
         number(JULIASCOPE_OF_LAYER(lamp.height_deg), 5, 90, linear, "DEG"),
         paint, {Widget::slider, {"Source", 7}, "Height"}, if_lamp},
        {"gloss", "How much the lit surface shines", number(JULIASCOPE_OF_LAYER(lamp.gloss), 0, 1),
         paint, {Widget::slider, {"Source", 8}, "Gloss"}, if_lighting},
        {"density", "How fast the colours go around the palette",
         number(JULIASCOPE_OF_LAYER(density), 0.01, 100),
         paint, {Widget::log_slider, {"Source", 9}, "Density", 0.05, 20}, if_placed},
        {"offset", "Where in the palette the colours start",
         number(JULIASCOPE_OF_LAYER(offset), 0, 1, around_palette),
         paint, {Widget::slider, {"Source", 10}, "Offset"}, if_palette},
        {"relief", "Shades the counts as a landscape", number(JULIASCOPE_OF_LAYER(relief), 0, 1),
         paint, {Widget::slider, {"Source", 11}, "Relief"}, if_by_count},

        {"palette", "The layer's colours",
         custom(JULIASCOPE_OF_LAYER(palette), FieldKind::text, "NAME|FILE", parse_palette,
                palette_text, blended_palette), paint, {}, if_palette},
        {"reverse", "Run through the palette backwards",
         on_off(JULIASCOPE_OF_LAYER(style.reversed), unless_blended),
         paint, {Widget::checkbox, {"Palette", 3}, "Reverse"}, if_palette},
        {"cycles", "Whether this layer's colours move when the colours cycle",
         on_off(JULIASCOPE_OF_LAYER(cycles)),
         paint, {Widget::checkbox, {"Palette", 4}, "Cycles"}, if_palette},
        {"hue", "Turns the palette's hues",
         number(JULIASCOPE_OF_LAYER(style.hue_deg), -360, 360, unless_blended, "DEG"),
         paint, {Widget::slider, {"Palette", 1}, "Hue", -180, 180}, if_palette},
        {"blend", "The space that the palette blends in: oklab, as the eye sees, or srgb",
         choice(JULIASCOPE_OF_LAYER(style.blend), blend_names),
         paint, {Widget::buttons, {"Palette", 2}, "Colour space"}, if_palette},

        {"opacity", "How much the layer shows", number(JULIASCOPE_OF_LAYER(opacity), 0, 1),
         paint, {Widget::slider, {"Mixing", 1}, "Opacity"}},
        {"mode", "How the layer joins those below. shift moves the colours of the layer below",
         choice(JULIASCOPE_OF_LAYER(mode), blend_mode_names), paint, {}, if_blended},
        {"mask", "Where the layer shows: everywhere, outside or inside the set, or near or far from it",
         choice(JULIASCOPE_OF_LAYER(mask), mask_names), paint, {Widget::menu, {"Mixing", 2}, "Mask"}},
        {"width", "How far from the set is near, as a share of the picture's shorter side",
         number(JULIASCOPE_OF_LAYER(width), 0, 1, linear, "W"),
         paint, {Widget::log_slider, {"Mixing", 3}, "Width", 0, 300, 1000,
                 "How far from the set is near, in thousandths of the picture's shorter side"},
         if_by_distance},
        {"softness", "From an edge as sharp as ink to one that fades like a glow",
         number(JULIASCOPE_OF_LAYER(softness), 0, 1),
         paint, {Widget::slider, {"Mixing", 4}, "Softness"}, if_by_distance},
    };
    // clang-format on
}

}  // namespace
}  // namespace fields

namespace {

// Where each "key=" starts. No value has a letter before an equals sign.
std::vector<std::size_t> key_starts(std::string_view text) {
    std::vector<std::size_t> starts;
    for (std::size_t at = text.find('='); at != std::string_view::npos;
         at = text.find('=', at + 1)) {
        const std::string_view before = text.substr(0, at);
        const std::size_t end = before.find_last_not_of(' ') + 1;
        if (text.substr(at).starts_with("==")) continue;
        if (end == 0 || std::isalpha(static_cast<unsigned char>(before[end - 1])) == 0) continue;
        const std::size_t start = before.substr(0, end).find_last_of(" \t\n,=") + 1;
        starts.push_back(start);
    }
    return starts;
}

}  // namespace

std::span<const LayerField> layer_fields() {
    static const std::vector<LayerField> table = fields::layer_rows();
    return table;
}

const LayerField& layer_field(std::string_view key) {
    std::vector<std::string_view> keys;
    for (const LayerField& field : layer_fields()) keys.push_back(field.flag);
    std::string spelt = usual_spelling(lower_case(trimmed(key)));
    std::ranges::replace(spelt, '_', '-');
    return layer_fields()[parse_choice(spelt, keys)];
}

std::vector<const LayerField*> changed_fields(const ColourLayer& layer) {
    const ColourLayer usual(layer.source);
    std::vector<const LayerField*> changed;
    for (const LayerField& field : layer_fields()) {
        if (field.get(layer) != field.get(usual)) changed.push_back(&field);
    }
    return changed;
}

void check_layer(const ColourLayer& layer) {
    const std::string_view source = source_names.at(static_cast<std::size_t>(layer.source));
    if (layer.mode == BlendMode::shift && !layer.can_shift())
        throw InputError(fmt::format(
            "has the mode shift, but only a texture or a shade can shift, and not {}.", source));
    if (layer.mode != BlendMode::normal && layer.is_lighting())
        throw InputError(fmt::format(
            "has a mode, but {} lights the layers below and has no blend mode.", source));
}

ColourLayer parse_layer(std::string_view text, const FindPalette& find_palette) {
    std::vector<std::size_t> starts = key_starts(text);
    starts.push_back(text.size());
    const auto without_comma = [](std::string_view part) {
        part = trimmed(part);
        return part.ends_with(',') ? trimmed(part.substr(0, part.size() - 1)) : part;
    };
    std::string_view source = without_comma(text.substr(0, starts.front()));
    std::vector<std::pair<const LayerField*, std::string_view>> values;
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
        const std::string_view pair = text.substr(starts[i], starts[i + 1] - starts[i]);
        const std::size_t sign = pair.find('=');
        if (sign == std::string_view::npos)
            throw InputError(fmt::format("{} needs a space between two settings.", quote(text)));
        const LayerField& field = layer_field(trimmed(pair.substr(0, sign)));
        const std::string_view value = without_comma(pair.substr(sign + 1));
        if (field.flag == "source") source = value;
        if (field.flag == "shade" && source.empty()) source = "shade";
        values.emplace_back(&field, value);
    }
    if (source.empty())
        throw InputError(
            fmt::format("the layer {} needs a source first, such as smooth.", quote(text)));
    if (lower_case(source).starts_with("shade "))
        throw InputError(
            fmt::format("{} needs an equals sign, as in shade=smooth/20.", quote(source)));
    ColourLayer layer(parse_enum<Source>(source, source_names));
    for (const auto& one : values) {
        with_name(one.first->flag, [&] {
            if (one.first->flag != "palette") return one.first->set(layer, one.second);
            layer.palette = find_palette(one.second);
        });
    }
    with_name(quote(trimmed(text)), [&] { check_layer(layer); });
    return layer;
}

std::vector<ColourLayer> parse_layers(std::string_view text, const FindPalette& find_palette) {
    std::vector<ColourLayer> layers;
    for (const std::string& part : split(text, ';')) {
        if (!trimmed(part).empty()) layers.push_back(parse_layer(part, find_palette));
        if (layers.size() > max_layers) break;
    }
    check_layers(layers);
    return layers;
}

std::string layers_text(const std::vector<ColourLayer>& layers) {
    std::string text;
    for (const ColourLayer& layer : layers) {
        text += (text.empty() ? "" : "; ") + layer_fields().front().get(layer);
        for (const LayerField* field : changed_fields(layer))
            text += fmt::format(" {}={}", field->flag, field->get(layer));
    }
    return text;
}

}  // namespace juliascope
