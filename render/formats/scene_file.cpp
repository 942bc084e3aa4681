#include "render/formats/scene_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <utf8.h>

#include <algorithm>
#include <map>

#include "render/base/error.h"
#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// Each dot in a key nests a table, and toml++ would overflow its stack on very many.
constexpr std::ptrdiff_t max_dots = 4096;

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : plain_text(text, max_scene_bytes)) {
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + '"';
}

std::string toml_value(FieldKind kind, const std::string& value) {
    switch (kind) {
        case FieldKind::point: {
            const std::vector<std::string> parts = split(value, ',');
            return fmt::format("[{}, {}]", toml_string(parts[0]), toml_string(parts[1]));
        }
        case FieldKind::boolean: return parse_switch(value) ? "true" : "false";
        case FieldKind::number: return Decimal::read(value) ? value : toml_string(value);
        case FieldKind::text: break;
    }
    return toml_string(value);
}

// "MAX-ITER" and "max_iter" are the same key.
std::string key_for(std::string_view name) {
    std::string key = lower_case(name);
    std::replace(key.begin(), key.end(), '-', '_');
    return key;
}

// Goes by that one line, since the rest of a later format may make no sense to this release.
void refuse_if_newer(std::string_view text) {
    for (std::string line : split(text, '\n')) {
        std::erase_if(line, [](char c) { return c == '"' || c == '\''; });
        const std::vector<std::string> sides = split(line.substr(0, line.find('#')), '=');
        if (sides.size() != 2 || key_for(sides[0]) != "format") continue;
        const std::optional<Decimal> format = Decimal::read(sides[1]);
        if (!format || format->to_double() < scene_format + 1) return;
        throw FileUnavailable(
            fmt::format("format {} is newer than this Juliascope, which reads up to format {}. "
                        "Update Juliascope.",
                        plain_text(sides[1]), scene_format));
    }
}

class Reader {
public:
    explicit Reader(std::string_view text) : text_(text), lines_{0} {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n') lines_.push_back(i + 1);
        }
    }

    Document read(const toml::table& table) {
        Keys keys = keys_of(table);
        if (keys.empty()) throw InputError("it holds no scene.");
        take(keys, "format",
             [&](const toml::node& node) { parse_integer(scalar(node), 1, scene_format); });
        // A file that lacks a key may be older than it, and must keep its look.
        document_.scene = format_1_scene();
        take(keys, "name", [&](const toml::node& node) {
            document_.name = plain_text(scalar(node), max_name_bytes);
        });
        read_palette(keys);
        for (const SceneField& field : scene_fields()) {
            take(keys, key_for(field.flag), [&](const toml::node& node) {
                field.set(document_.scene,
                          field.kind == FieldKind::point ? point(node) : scalar(node));
                if (field.kind != FieldKind::point || !node.is_string()) return;
                if (const std::string doubt = doubt_about_point(scalar(node)); !doubt.empty())
                    document_.warnings.add(doubt);
            });
        }
        take(keys, "export", [&](const toml::node& node) { read_export(node); });
        warn_about(keys, "");
        return document_;
    }

private:
    using Keys = std::map<std::string, const toml::node*>;
    static constexpr std::size_t max_name_bytes = 400;

    static Keys keys_of(const toml::table& table) {
        Keys keys;
        for (const auto& [name, node] : table) {
            if (!keys.emplace(key_for(name.str()), &node).second)
                throw InputError(fmt::format("the key {} is given twice.", quote(name.str())));
        }
        return keys;
    }

    static void take(Keys& keys, const std::string& key,
                     const std::function<void(const toml::node&)>& use) {
        const auto found = keys.extract(key);
        if (found) with_name(key, [&] { use(*found.mapped()); });
    }

    void warn_about(const Keys& unknown, const std::string& prefix) {
        for (const auto& [key, node] : unknown)
            document_.warnings.add(
                fmt::format("the unknown key {} is ignored.", quote(prefix + key)));
    }

    // toml++ rounds a number to double, so its digits are taken from the text itself.
    [[nodiscard]] std::string scalar(const toml::node& node) const {
        if (const auto* text = node.as_string()) return text->get();
        if (const auto* flag = node.as_boolean()) return flag->get() ? "on" : "off";
        if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
        if (!node.is_floating_point())
            throw InputError("must be one number or one text in quotes.");
        const char* start = text_.data() + lines_.at(node.source().begin.line - 1);
        const char* end = text_.data() + text_.size();
        utf8::advance(start, node.source().begin.column - 1, end);  // Columns are in characters.
        const std::string_view rest(start, end);
        std::string digits(rest.substr(0, rest.find_first_of(" \t\r\n,]}#")));
        std::erase(digits, '_');
        return digits;
    }

    [[nodiscard]] std::string point(const toml::node& node) const {
        const toml::array* parts = node.as_array();
        if (parts == nullptr) return scalar(node);
        if (parts->size() != 2)
            throw InputError(fmt::format(R"(has {} parts, and needs two, as in ["-0.8", "0.156"].)",
                                         parts->size()));
        return DecimalPoint{parse_decimal(scalar((*parts)[0])), parse_decimal(scalar((*parts)[1]))}
            .text();
    }

    // With its stops written out, a palette's name is only a label.
    void read_palette(Keys& keys) {
        if (!keys.contains("palette_stops")) return;
        Palette& palette = document_.scene.colouring.palette;
        palette.name = "custom";
        take(keys, "palette", [&](const toml::node& node) {
            palette.name = plain_text(scalar(node), max_name_bytes);
        });
        take(keys, "palette_stops", [&](const toml::node& node) {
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
    }

    void read_export(const toml::node& table) {
        if (!table.is_table()) throw InputError("must be a table.");
        Keys keys = keys_of(*table.as_table());
        if (!keys.contains("size")) throw InputError("needs a size.");
        ExportRecord& record = document_.exported.emplace();
        take(keys, "size", [&](const toml::node& node) { record.size = parse_size(scalar(node)); });
        take(keys, "precision", [&](const toml::node& node) {
            record.precision = parse_enum<Precision>(scalar(node), precision_names);
        });
        take(keys, "dpi",
             [&](const toml::node& node) { record.dpi = parse_number(scalar(node), 1, 100'000); });
        take(keys, "bits", [&](const toml::node& node) {
            record.pixels.bits = 8 << parse_choice(scalar(node), bits_names);
        });
        take(keys, "transparent", [&](const toml::node& node) {
            record.pixels.transparent = parse_enum<Transparent>(scalar(node), transparent_names);
        });
        take(keys, "motion_blur", [&](const toml::node& node) {
            record.moments = static_cast<int>(parse_integer(scalar(node), 1, 1000));
        });
        take(keys, "limit_chosen",
             [&](const toml::node& node) { record.limit_chosen = parse_switch(scalar(node)); });
        warn_about(keys, "export.");
    }

    std::string_view text_;
    std::vector<std::size_t> lines_;  // Where each starts.
    Document document_;
};

}  // namespace

std::string scene_text(const Document& document) {
    std::string text = fmt::format("format = {}\n", scene_format);
    if (!document.name.empty()) text += fmt::format("name = {}\n", toml_string(document.name));
    const Palette& palette = document.scene.colouring.palette;
    for (const SceneField& field : scene_fields()) {
        const std::string value =
            field.flag == "palette" ? palette.name : field.get(document.scene);
        text += fmt::format("{} = {}\n", key_for(field.flag), toml_value(field.kind, value));
    }
    text += "palette_stops = [";
    for (std::size_t i = 0; i < palette.stops.size(); ++i)
        text += (i % 4 == 0 ? "\n  " : " ") + toml_string(stop_text(palette.stops[i])) + ",";
    text += "\n]\n";
    if (document.exported) {
        const ExportRecord& record = *document.exported;
        text += fmt::format("\n[export]\nsize = \"{}x{}\"\nprecision = \"{}\"\n", record.size.width,
                            record.size.height, name_of(record.precision));
        if (record.dpi > 0) text += fmt::format("dpi = {}\n", Decimal::shortest(record.dpi).text());
        if (record.pixels != PixelFormat()) {
            text += fmt::format(
                "bits = {}\ntransparent = \"{}\"\n", record.pixels.bits,
                transparent_names.at(static_cast<std::size_t>(record.pixels.transparent)));
        }
        if (record.moments > 1) text += fmt::format("motion_blur = {}\n", record.moments);
        if (record.limit_chosen) text += "limit_chosen = true\n";
    }
    return text;
}

Document read_scene_text(std::string_view text) {
    if (utf8::starts_with_bom(text)) text.remove_prefix(3);
    refuse_if_newer(text);
    if (text.size() > max_scene_bytes) throw InputError("the scene is over the limit of 512 KiB.");
    if (std::count(text.begin(), text.end(), '.') > max_dots) {
        throw InputError(
            fmt::format("it has over {} dots, which is the limit on nesting.", max_dots));
    }
    try {
        return Reader(text).read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        const std::vector<std::string> lines = split(text, '\n');
        const std::size_t line =
            std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        throw InputError(
            fmt::format("line {}, {}, is not TOML: {}. Long numbers, and text such as "
                        "\"-0.8+0.156i\", need quotes.",
                        line, quote(lines[line - 1]), plain_text(error.description())));
    }
}

}  // namespace juliascope
