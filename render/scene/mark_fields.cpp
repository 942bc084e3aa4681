// The rows of scene_fields.h for the marks that are drawn over a picture.
#include <fmt/format.h>

#include "render/scene/field_values.h"

namespace juliascope {
namespace fields {
namespace {

constexpr std::size_t most_orbits = 32;
constexpr std::size_t most_labels = 100;
constexpr std::size_t most_label_bytes = 200;
constexpr std::size_t most_list_bytes = 1'000'000;  // So that a scene file can always hold it.

using OwnColour = std::optional<Rgb>;

std::string own_colour_text(const OwnColour& colour) {
    return colour ? " " + colour_text(*colour) : "";
}

// Removes the first word from `text`, and the spaces after it.
std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trimmed(text.substr(word.size()));
    return word;
}

// "RE,IM", and then any colour, as "#ff0000".
MarkedOrbit parse_orbit(std::string_view text) {
    const std::size_t colour = text.find('#');
    return {parse_point(trimmed(text.substr(0, colour)), center_places),
            colour == std::string_view::npos ? OwnColour() : parse_colour(text.substr(colour))};
}

std::string orbit_text(const MarkedOrbit& orbit) {
    return orbit.start.text() + own_colour_text(orbit.colour);
}

// "RE,IM", then any colour, and then the text.
MarkedLabel parse_label(std::string_view typed) {
    std::string_view text = typed;
    std::string point(take_word(text));
    if (point.ends_with(',')) point += " " + std::string(take_word(text));
    if (text.empty()) {
        throw InputError(
            fmt::format("{} is not a point and then a text, as in '0.5,0 z₀'.", quote(typed)));
    }
    MarkedLabel label{parse_point(point, center_places), std::string(text)};
    if (const std::string_view word = take_word(text);
        !text.empty() && word.size() == 7 && word.starts_with('#') &&
        word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos) {
        label.colour = parse_colour(word);
        label.text = text;
    }
    if (label.text.size() > most_label_bytes) {
        throw InputError(fmt::format("{} has {} bytes, and a label may have {}.", quote(label.text),
                                     label.text.size(), most_label_bytes));
    }
    if (plain_text(label.text, most_label_bytes) != label.text) {
        throw InputError(
            fmt::format("{} has a control character, or is not in UTF-8.", quote(label.text)));
    }
    return label;
}

std::string label_text(const MarkedLabel& label) {
    return label.point.text() + own_colour_text(label.colour) + " " + label.text;
}

// `separator` parts the items, as the end of a line does.
template <typename Item>
FieldValue list_of(Member<std::vector<Item>> member, std::string_view value_name, std::size_t most,
                   std::string_view separator, Item (*parse)(std::string_view),
                   std::string (*print)(const Item&)) {
    const auto list_text = [=](const std::vector<Item>& items) {
        std::string text;
        for (const Item& item : items) text += "\n" + print(item);
        return items.empty() ? "none" : text.substr(1);
    };
    const auto parse_list = [=](std::string_view text) {
        const std::vector<std::string> texts = items_of(replaced(text, separator, "\n"));
        if (texts.size() > most)
            throw InputError(fmt::format("has {} items, and may have {}.", texts.size(), most));
        std::vector<Item> items;
        items.reserve(texts.size());
        for (const std::string& item : texts) items.push_back(parse(item));
        if (list_text(items).size() > most_list_bytes) {
            throw InputError(fmt::format("has points with over {} digits in all.",
                                         with_commas(most_list_bytes)));
        }
        return items;
    };
    return custom(member, FieldKind::list, value_name, parse_list, list_text, held);
}

FieldValue colour_or_auto(Member<OwnColour> member) {
    return custom(
        member, FieldKind::text, "RRGGBB",
        [](std::string_view text) {
            return plain_spelling(text) == "auto" ? OwnColour() : parse_colour(text);
        },
        [](const OwnColour& colour) { return colour ? colour_text(*colour) : "auto"; },
        [](const OwnColour& from, const OwnColour& to, const Transition& transition) {
            return from && to ? mixed(*from, *to, transition.t) : nearer(from, to, transition);
        });
}

}  // namespace

// A row is {flag, help, value, what to redo, {widget, {fold, rank}, label}}.
std::vector<SceneField> mark_rows() {
    // clang-format off
    return {
        {"orbit", "Draws the orbit of this point, which a colour such as #ff0000 may follow; may be "
         "repeated",
         list_of(JULIASCOPE_AT(marks.orbits), "POINTS", most_orbits, ";", parse_orbit, orbit_text),
         Redo::marks, {Widget::list, {"Marks", 10}, "Orbit of"}},
        {"orbit-style", "lines joins an orbit's points, and points leaves them apart",
         choice(JULIASCOPE_AT(marks.orbit_style), orbit_style_names, held),
         Redo::marks, {Widget::buttons, {"Marks", 11}, "Orbits as"}},
        {"label", "Writes a text beside a point, as in '0.5,0 z0' or '0.5,0 #ff0000 z0'; may be "
         "repeated",
         list_of(JULIASCOPE_AT(marks.labels), "LABEL", most_labels, "\n", parse_label, label_text),
         Redo::marks, {Widget::list, {"Marks", 12}, "Label"}},
        {"fixed-points", "Draw the fixed points and the attracting cycle",
         on_off(JULIASCOPE_AT(marks.fixed_points), held),
         Redo::marks, {Widget::checkbox, {"Marks", 3}, "Fixed points"}},
        {"axes", "Draw the real and the imaginary axis", on_off(JULIASCOPE_AT(marks.axes), held),
         Redo::marks, {Widget::checkbox, {"Marks", 1}, "Axes"}},
        {"scale", "Draw a bar of a known length", on_off(JULIASCOPE_AT(marks.scale), held),
         Redo::marks, {Widget::checkbox, {"Marks", 2}, "Scale"}},

        {"mark-colour", "The colour of all marks, such as #ff0000; auto suits the look",
         colour_or_auto(JULIASCOPE_AT(marks.colour)),
         Redo::marks, {Widget::text_box, {"Marks", 20}, "Colour"}},
        {"mark-width", "The width of the marks' lines, as a share of the shorter side",
         number(JULIASCOPE_AT(marks.width), 0.0001, 0.05),
         Redo::marks, {Widget::log_slider, {"Marks", 21}, "Width", 0.5, 10, 1000,
                       "The width of lines, in thousandths of the picture's shorter side"}},
        {"text-size", "The size of labels and numbers, as a share of the shorter side",
         number(JULIASCOPE_AT(marks.text_size), 0.002, 0.25),
         Redo::marks, {Widget::log_slider, {"Marks", 22}, "Text size", 10, 100, 1000,
                       "The size of text, in thousandths of the picture's shorter side"}},
    };
    // clang-format on
}

}  // namespace fields

std::vector<std::string> items_of(std::string_view list) {
    std::vector<std::string> items = split(list, '\n');
    std::erase_if(
        items, [](const std::string& item) { return item.empty() || lower_case(item) == "none"; });
    return items;
}

}  // namespace juliascope
