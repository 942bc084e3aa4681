// The rows of scene_fields.h for the marks that only zⁿ + c has.
#include "render/numbers/external_angle.h"
#include "render/scene/field_values.h"

namespace juliascope::fields {
namespace {

// A text that is kept as `checked` spells it, and is empty for `nothing`.
FieldValue checked_text(Member<std::string> member, std::string_view value_name,
                        const char* nothing, std::string (*checked)(std::string_view)) {
    return custom(
        member, FieldKind::text, value_name, checked,
        [=](const std::string& text) { return text.empty() ? nothing : text; }, held);
}

std::string checked_rays(std::string_view text) {
    return angles_text(parse_angles(text));
}

std::string checked_potentials(std::string_view text) {
    const std::string word = plain_spelling(text);
    if (word == "off" || word == "false" || word == "none") return "";
    std::string list;
    for (const Decimal& potential : parse_potentials(word == "true" ? "on" : word))
        list += "," + potential.text();
    return list.empty() ? "on" : list.substr(1);
}

}  // namespace

std::vector<SceneField> ray_rows() {
    // clang-format off
    return {
        {"rays", "Draws the external rays of these angles, in turns, as in 1/7,2/7,4/7",
         checked_text(JULIASCOPE_AT(marks.rays), "ANGLES", "none", checked_rays),
         Redo::marks, {Widget::text_box, {"Marks", 13}, "Rays"}},
        {"equipotentials", "Draws curves of equal potential: on, off, or potentials such as 0.5,0.1",
         checked_text(JULIASCOPE_AT(marks.equipotentials), "on|off|LIST", "off", checked_potentials),
         Redo::marks, {Widget::text_box, {"Marks", 14}, "Potentials"}},
        {"periodic", "Marks the points of this period, with their multipliers; 0 marks none",
         whole_number(JULIASCOPE_AT(marks.periodic), 0, 10, held),
         Redo::marks, {Widget::menu, {"Marks", 15}, "Period"}},
        {"cusps", "Take a parabolic set's cusps to their ends with hairlines, where pixels miss them",
         on_off(JULIASCOPE_AT(marks.cusps), held),
         Redo::marks, {Widget::checkbox, {"Marks", 16}, "Parabolic cusps"}},
    };
    // clang-format on
}

}  // namespace juliascope::fields
