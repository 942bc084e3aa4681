#include "render/formats/scene_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "render/base/error.h"
#include "render/film/animation.h"
#include "render/formats/film_tables.h"
#include "render/formats/looks.h"
#include "render/formats/stored_formula.h"
#include "render/formats/toml_keys.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layer_fields.h"
#include "render/scene/palette_text.h"
#include "render/scene/parameter_text.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

std::string toml_value(FieldKind kind, const std::string& value) {
    switch (kind) {
        case FieldKind::point: {
            const std::vector<std::string> parts = split(value, ',');
            return fmt::format("[{}, {}]", toml_string(parts.at(0)), toml_string(parts.at(1)));
        }
        case FieldKind::list: {
            std::string lines;
            for (const std::string& item : items_of(value))
                lines += "\n  " + toml_string(item) + ",";
            return lines.empty() ? toml_string(value) : "[" + lines + "\n]";
        }
        case FieldKind::boolean: return parse_switch(value) ? "true" : "false";
        case FieldKind::number: return Decimal::read(value) ? value : toml_string(value);
        case FieldKind::text: break;
    }
    return toml_string(value);
}

class Reader {
public:
    explicit Reader(const TomlText& toml) : toml_(toml) {}

    Document read() {
        TableKeys keys(toml_.table());
        // Other programs' files have a `name` too, so that alone does not make a scene.
        const std::size_t count = keys.left().size() - (keys.has("name") ? 1 : 0);
        keys.take("format", [&](const toml::node& node) {
            format_ = parse_integer(scalar(node), 1, scene_format);
        });
        // A file that lacks a key may be older than it, and must keep its look.
        document_.scene = format_1_scene();
        keys.take("name", [&](const toml::node& node) {
            document_.name = plain_text(scalar(node), max_name_bytes);
        });
        keys.take("look", [&](const toml::node& node) {
            Colouring& colouring = document_.scene.colouring;
            colouring = with_look(colouring, look_named(scalar(node)).document.scene.colouring);
        });
        keys.take("layer", [&](const toml::node& node) { read_layers(node); });
        keys.take("layers",
                  [&](const toml::node& node) { set(scene_field("layers"), scalar(node)); });
        if (const std::optional<Palette> palette = read_palette(keys))
            document_.scene.colouring.set_palette(*palette);
        keys.take("param", [&](const toml::node& node) {
            param_text_ = scalar(node);
            given_ = parse_letter_values(param_text_);
        });
        // The span says how many digits an expression for c or the centre is worked out to.
        keys.take("span", [&](const toml::node& node) { set(scene_field("span"), scalar(node)); });
        for (const SceneField& field : scene_fields()) {
            keys.take(key_for(field.flag), [&](const toml::node& node) {
                if (field.kind == FieldKind::list) return set(field, list(node));
                set(field, field.kind == FieldKind::point ? point(node) : scalar(node));
                if (field.flag == "c") c_ = document_.scene.c;
                if (field.kind != FieldKind::point || !node.is_string()) return;
                if (const std::string doubt = doubt_about_point(scalar(node)); !doubt.empty())
                    document_.warnings.add(doubt);
            });
        }
        settle_letters();
        if (format_ <= 2) keep_stored_look(document_.scene);
        keys.take("export", [&](const toml::node& node) { read_export(node); });
        document_.film = read_film(toml_, keys, document_.scene, document_.warnings);
        if (document_.film) document_.scene = Animation(*document_.film).frame(0);
        if (toml_.table().empty() || (count > 0 && keys.left().size() == count))
            keys.refuse_as_no_scene();
        keys.warn_of_unknown(document_.warnings, "");
        return document_;
    }

private:
    void set(const SceneField& field, const std::string& text) {
        if (is_formula_text(field.flag)) offer_values(document_.scene, given_);
        try {
            field.set(document_.scene, text);
        } catch (const InputError&) {
            if (format_ > 2 || !is_formula_text(field.flag)) throw;
            const std::string respelt = with_stored_meaning(text);
            if (respelt == text) throw;
            field.set(document_.scene, respelt);
            document_.warnings.add(
                fmt::format("{} is ambiguous, and is read as {}.", quote(text), quote(respelt)));
        }
    }

    // Only now is it known which letters the formula has, and which of them is the variable.
    void settle_letters() {
        Scene& scene = document_.scene;
        if (format_ <= 2) choose_variable(scene, 'c');
        if (c_) with_name("c", [&] { set_letters(scene, {{'c', *c_}}); });
        with_name("param", [&] { set_parameters(scene, param_text_); });
        if (const std::string note = note_on_defaults(scene, given_); !note.empty())
            document_.warnings.add(note);
    }

    static constexpr std::size_t max_name_bytes = 400;

    [[nodiscard]] std::string scalar(const toml::node& node) const { return toml_.scalar(node); }

    [[nodiscard]] std::string point(const toml::node& node) const {
        const toml::array* parts = node.as_array();
        if (parts == nullptr) return scalar(node);
        if (parts->size() != 2)
            throw InputError(fmt::format(R"(has {} parts, and needs two, as in ["-0.8", "0.156"].)",
                                         parts->size()));
        return DecimalPoint{parse_decimal(scalar((*parts)[0])), parse_decimal(scalar((*parts)[1]))}
            .text();
    }

    // Two plain numbers are one point, here as everywhere else in the file.
    [[nodiscard]] std::string list(const toml::node& node) const {
        const toml::array* items = node.as_array();
        if (items == nullptr) return scalar(node);
        const auto is_number = [&](const toml::node& item) {
            return !item.is_array() && Decimal::read(scalar(item)).has_value();
        };
        if (items->size() == 2 && is_number((*items)[0]) && is_number((*items)[1]))
            return point(node);
        std::string lines;
        for (const toml::node& item : *items) lines += point(item) + "\n";
        return lines;
    }

    // With its stops written out, a palette's name is only a label.
    std::optional<Palette> read_palette(TableKeys& keys) {
        if (!keys.has("palette_stops")) return std::nullopt;
        Palette palette{"custom", {}};
        keys.take("palette", [&](const toml::node& node) {
            palette.name = plain_text(scalar(node), max_name_bytes);
        });
        keys.take("palette_stops", [&](const toml::node& node) {
            const toml::array* stops = node.as_array();
            if (stops == nullptr || !stops->is_homogeneous(toml::node_type::string) ||
                stops->size() > max_palette_stops) {
                throw InputError(
                    fmt::format("must be a list of 1 to {} stops, such as \"0.5:#ff8800\".",
                                max_palette_stops));
            }
            std::string list;
            for (const toml::node& stop : *stops) list += "," + scalar(stop);
            palette.stops = parse_stops(list.substr(1));
        });
        for (const Palette& built_in : palettes()) {
            if (built_in.name != lower_case(palette.name) || built_in.stops == palette.stops)
                continue;
            document_.warnings.add(
                fmt::format("palette_stops overrides the palette {}. Remove it to use that one.",
                            quote(palette.name)));
        }
        return palette;
    }

    void read_layers(const toml::node& node) {
        const toml::array* tables = node.as_array();
        if (tables == nullptr || !tables->is_array_of_tables())
            throw InputError("must be a list of tables, each under the heading [[layer]].");
        std::vector<ColourLayer> layers;
        for (const toml::node& table : *tables) {
            if (layers.size() > max_layers) break;
            layers.push_back(with_name(fmt::format("number {}", layers.size() + 1),
                                       [&] { return read_layer(TableKeys(*table.as_table())); }));
        }
        check_layers(layers);
        document_.scene.colouring.layers = layers;
    }

    ColourLayer read_layer(TableKeys keys) {
        if (!keys.has("source") && !keys.has("shade")) throw InputError("needs a source.");
        ColourLayer layer(Source::shade);
        keys.take("source", [&](const toml::node& node) {
            layer = ColourLayer(parse_enum<Source>(scalar(node), source_names));
        });
        layer.palette = read_palette(keys).value_or(layer.palette);
        for (const LayerField& field : layer_fields()) {
            keys.take(key_for(field.flag), [&](const toml::node& node) {
                field.set(layer, field.kind == FieldKind::point ? point(node) : scalar(node));
            });
        }
        check_layer(layer);
        keys.warn_of_unknown(document_.warnings, "layer.");
        return layer;
    }

    void read_export(const toml::node& table) {
        if (!table.is_table()) throw InputError("must be a table.");
        TableKeys keys(*table.as_table());
        if (!keys.has("size")) throw InputError("needs a size.");
        ExportRecord& record = document_.exported.emplace();
        keys.take("size", [&](const toml::node& node) { record.size = parse_size(scalar(node)); });
        keys.take("precision", [&](const toml::node& node) {
            record.precision = parse_enum<Precision>(scalar(node), precision_names);
        });
        keys.take("dpi", [&](const toml::node& node) {
            record.dpi = parse_number(scalar(node), 1, 100'000);
        });
        keys.take("bits", [&](const toml::node& node) {
            record.pixels.bits = 8 << parse_choice(scalar(node), bits_names);
        });
        keys.take("transparent", [&](const toml::node& node) {
            record.pixels.transparent = parse_enum<Transparent>(scalar(node), transparent_names);
        });
        keys.take("motion_blur", [&](const toml::node& node) {
            record.moments = static_cast<int>(parse_integer(scalar(node), 1, 1000));
        });
        keys.take("limit_chosen", [&](const toml::node& node) {
            record.limit_chosen = parse_switch(scalar(node));
        });
        keys.take("strip",
                  [&](const toml::node& node) { record.from_strip = parse_switch(scalar(node)); });
        keys.warn_of_unknown(document_.warnings, "export.");
    }

    const TomlText& toml_;
    long long format_ = scene_format;
    Document document_;
    std::optional<DecimalPoint> c_;
    std::string param_text_ = "none";
    LetterValues given_;
};

// The text's `format`, or "". Each line is parsed alone, since the rest of a later format may make
// no sense to this release.
std::string stated_format(std::string_view text) {
    int tries_left = 100;
    for (const std::string_view line : lines_of(text.substr(0, max_scene_bytes))) {
        if (line.find('=', lower_case(line).find("format")) == std::string_view::npos) continue;
        if (tries_left-- == 0) break;
        try {
            std::string format = TomlText(trimmed(line)).scalar_or("format", "");
            if (!format.empty()) return format;
        } catch (const InputError&) {
            continue;  // If the line is a mistake, reading the whole text will report it.
        }
    }
    return "";
}

template <typename Field>
std::string line_for(const Field& field, const std::string& value) {
    return fmt::format("{} = {}\n", key_for(field.flag), toml_value(field.kind, value));
}

std::string stops_text(const Palette& palette) {
    std::string text = "palette_stops = [";
    for (std::size_t i = 0; i < palette.stops.size(); ++i)
        text += (i % 4 == 0 ? "\n  " : " ") + toml_string(stop_text(palette.stops[i])) + ",";
    return text + "\n]\n";
}

// Each setting that has an effect is written, so that the file does not depend on the defaults.
std::string layer_text(const ColourLayer& layer) {
    const std::vector<const LayerField*> changed = changed_fields(layer);
    std::string text = "\n[[layer]]\n";
    std::string stops;
    for (const LayerField& field : layer_fields()) {
        if (!field.relevance.test(layer) && std::ranges::count(changed, &field) == 0) continue;
        if (field.flag == "palette") stops = stops_text(layer.palette);
        text += line_for(field, field.flag == "palette" ? layer.palette.name : field.get(layer));
    }
    return text + stops;
}

}  // namespace

std::string scene_text(const Document& document) {
    std::string text = fmt::format("format = {}\n", scene_format);
    if (!document.name.empty())
        text += fmt::format("name = {}\n", toml_string(plain_text(document.name, max_scene_bytes)));
    const Colouring& colouring = document.scene.colouring;
    const bool in_shorthand = fits_shorthand(colouring);
    for (const SceneField& field : scene_fields()) {
        if (field.flag == "shear" && !document.scene.view.shear.exists()) continue;
        if (field.flag == "layers" || !is_written(field, in_shorthand)) continue;
        text += line_for(field, field.flag == "palette" ? colouring.base().palette.name
                                                        : field.get(document.scene));
    }
    if (in_shorthand) text += stops_text(colouring.base().palette);
    for (const ColourLayer& layer : colouring.layers) text += in_shorthand ? "" : layer_text(layer);
    if (document.exported) {
        const ExportRecord& record = *document.exported;
        text += fmt::format("\n[export]\nsize = \"{}x{}\"\nprecision = \"{}\"\n", record.size.width,
                            record.size.height, name_of(record.precision));
        if (record.dpi > 0) text += fmt::format("dpi = {}\n", Decimal::shortest(record.dpi).text());
        // Floats are no choice of the user's, but come with an .exr.
        if (record.pixels != PixelFormat() && !record.pixels.is_linear())
            text += fmt::format("bits = {}\n", record.pixels.bits);
        if (record.pixels != PixelFormat()) {
            text += fmt::format(
                "transparent = \"{}\"\n",
                transparent_names.at(static_cast<std::size_t>(record.pixels.transparent)));
        }
        if (record.moments > 1) text += fmt::format("motion_blur = {}\n", record.moments);
        if (record.limit_chosen) text += "limit_chosen = true\n";
        if (record.from_strip) text += "strip = true\n";
    }
    return text;
}

std::string film_text(const Film& film) {
    std::string text = scene_text({film.scene}) + film_tables(film);
    if (text.size() > max_scene_bytes)
        throw InputError("the film's keys would take over 4 MiB, which is the limit for its file.");
    return text;
}

void refuse_newer_scene(std::string_view text) {
    const std::optional<Decimal> format = Decimal::read(stated_format(text));
    if (!format || format->to_double() < scene_format + 1) return;
    throw FileUnavailable(fmt::format(
        "format {} is newer than this Juliascope, which reads up to format {}. Update Juliascope.",
        plain_text(format->text()), scene_format));
}

Document read_scene(const TomlText& toml) {
    return Reader(toml).read();
}

Document read_scene_text(std::string_view text) {
    refuse_newer_scene(text);
    return read_scene(TomlText(text));
}

}  // namespace juliascope
