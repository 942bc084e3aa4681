// Draws the controls that the rows of render/scene/scene_fields.h and layer_fields.h describe. A
// control reads and writes its setting as text, just as a flag does.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/gui/panels/panels.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layer_fields.h"
#include "render/scene/palette_text.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

template <typename Owner>
void draw_field_slider(Widgets& ui, const FieldOf<Owner>& field, Owner& owner) {
    const FieldControl& control = field.control;
    const bool own_ends = control.min < control.max;
    const double before = control.scale * Decimal(field.get(owner)).to_double();
    double shown = before;
    ui.slider(control.label, control.help.empty() ? field.help : control.help, shown,
              own_ends ? control.min : field.min, own_ends ? control.max : field.max,
              control.widget == Widget::log_slider);
    if (shown == before) return;
    // Dividing by the scale alone would leave a long tail of digits.
    double value = control.scale == 1 ? shown : std::round(100 * shown) / (100 * control.scale);
    if (field.whole) value = std::round(value);
    field.set(owner, Decimal::shortest(std::clamp(value, field.min, field.max)).text());
}

// A choice among names, or among a few whole numbers.
template <typename Owner>
void draw_field_choice(Widgets& ui, const FieldOf<Owner>& field, Owner& owner) {
    std::vector<std::string> numbers;
    for (auto n = static_cast<int>(field.min); field.whole && n <= field.max; ++n)
        numbers.push_back(std::to_string(n));
    std::vector<std::string_view> names(field.names.begin(), field.names.end());
    names.insert(names.end(), numbers.begin(), numbers.end());
    std::size_t chosen = parse_choice(field.get(owner), names);
    if (field.control.widget == Widget::menu) {
        if (ui.menu(field.control.label, names, field.help, chosen))
            field.set(owner, names[chosen]);
        return;
    }
    if (*field.control.label != '\0') ui.label(field.control.label);
    const std::size_t in_a_row = names.size() > 5 ? 3 : 5;
    for (std::size_t first = 0; first < names.size(); first += in_a_row) {
        const auto row = std::span(names).subspan(first, std::min(in_a_row, names.size() - first));
        std::size_t in_row = chosen - first;
        if (ui.segments(row, field.help, in_row)) field.set(owner, row[in_row]);
    }
}

template <typename Owner>
void draw_bare_box(const PanelContext& context, const char* name, const FieldOf<Owner>& field,
                   Owner& owner) {
    context.ui.text_box(name, field.help, field.get(owner), [&](const std::string& text) {
        field.set(owner, text);
        const std::string doubt = field.kind == FieldKind::point ? doubt_about_point(text) : "";
        if (!doubt.empty()) context.session.notices.warn(doubt);
    });
}

// Three of the boxes have a button beside them.
template <typename Owner>
void draw_field_box(const PanelContext& context, const FieldOf<Owner>& field, Owner& owner) {
    Widgets& ui = context.ui;
    const char* label = field.control.label;
    ui.label(label);
    const auto with_button = [&](const char* name, const char* help, float width, bool lit) {
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - width -
                                ImGui::GetStyle().ItemSpacing.x);
        draw_bare_box(context, label, field, owner);
        if (!ui.shows_error(label)) ImGui::SameLine();
        return ui.button(name, help, width, lit);
    };
    if (field.flag == "span") {
        if (with_button("Reset", "Back to the whole set (R)", Widgets::share_of_row(2), false))
            context.session.perform(Action::reset_view);
    } else if (field.flag == "shear") {
        if (with_button("Unshear", "Sets the shear that makes the centre look undistorted (U)",
                        ui.px(76), false))
            context.session.perform(Action::unshear);
    } else if (field.flag == "trap") {
        bool& placing = context.controls.placing_orbit_trap;
        if (with_button("Place", "Drag on the picture to move the trap. Esc ends that.", ui.px(60),
                        placing))
            placing = !placing;
    } else {
        draw_bare_box(context, label, field, owner);
    }
}

// A box for each item, with a button that removes it, and then an empty box for one more.
template <typename Owner>
void draw_field_list(Widgets& ui, const FieldOf<Owner>& field, Owner& owner) {
    std::vector<std::string> items = items_of(field.get(owner));
    items.emplace_back();
    const auto change = [&](std::size_t which, const std::string& text) {
        std::string list;
        for (std::size_t i = 0; i < items.size(); ++i)
            list += (i == which ? text : items[i]) + "\n";
        field.set(owner, list);
    };
    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool is_new = i + 1 == items.size();
        const std::string name =
            is_new ? field.control.label : fmt::format("{} {}", field.control.label, i + 1);
        ImGui::PushID(name.c_str());
        ui.label(i == 0 ? field.control.label : "");
        if (!is_new) ImGui::SetNextItemWidth(Widgets::room_beside_icons(1));
        ui.text_box(name, field.help, items[i], [&](const std::string& text) { change(i, text); });
        if (!is_new && !ui.shows_error(name)) ImGui::SameLine();
        if (!is_new && ui.icon_button(Icon::trash, "Remove " + name, "Takes it off the picture"))
            change(i, "");
        ImGui::PopID();
    }
}

template <typename Owner>
void draw_field(const PanelContext& context, const FieldOf<Owner>& field, Owner& owner) {
    Widgets& ui = context.ui;
    const char* label = field.control.label;
    switch (field.control.widget) {
        case Widget::none: return;
        case Widget::slider:
        case Widget::log_slider: return draw_field_slider(ui, field, owner);
        case Widget::buttons:
        case Widget::menu: return draw_field_choice(ui, field, owner);
        case Widget::text_box: return draw_field_box(context, field, owner);
        case Widget::list: return draw_field_list(ui, field, owner);
        case Widget::checkbox: {
            bool on = parse_switch(field.get(owner));
            if (ui.checkbox(label, field.help, on)) field.set(owner, on ? "on" : "off");
            return;
        }
        case Widget::colour_box: {
            Rgb colour = parse_colour(field.get(owner));
            ui.label(label);
            ui.colour_box(label, field.help, colour);
            return field.set(owner, colour_text(colour));
        }
    }
}

template <typename Owner>
void draw_fold(const PanelContext& context, std::span<const FieldOf<Owner>> rows,
               std::string_view fold, Owner& owner) {
    std::vector<const FieldOf<Owner>*> fields;
    for (const FieldOf<Owner>& field : rows) {
        if (field.control.place.fold == fold) fields.push_back(&field);
    }
    std::ranges::stable_sort(fields, {},
                             [](const FieldOf<Owner>* field) { return field->control.place.rank; });
    int checkboxes = 0;  // In a run. Three fit on a line.
    for (const FieldOf<Owner>* field : fields) {
        const bool relevant = field->relevance.test(owner);
        if (!relevant && !field->relevance.greys) continue;
        checkboxes = field->control.widget == Widget::checkbox ? checkboxes % 3 + 1 : 0;
        if (checkboxes > 1) ImGui::SameLine();
        ImGui::BeginDisabled(!relevant);
        draw_field(context, *field, owner);
        ImGui::EndDisabled();
    }
}

}  // namespace

void draw_fields(const PanelContext& context, std::string_view fold) {
    draw_fold(context, scene_fields(), fold, context.controls.scene);
}

void draw_layer_fields(const PanelContext& context, std::string_view section, ColourLayer& layer) {
    draw_fold(context, layer_fields(), section, layer);
}

void draw_antialiasing(Widgets& ui, int& samples, std::string_view help) {
    constexpr std::array<std::string_view, 5> names{"off", "2×2", "3×3", "4×4", "8×8"};
    constexpr std::array values{1, 2, 3, 4, 8};
    auto chosen =
        static_cast<std::size_t>(std::find(values.begin(), values.end(), samples) - values.begin());
    ui.label("Antialiasing");
    if (ui.segments(names, help, chosen)) samples = values.at(chosen);
}

}  // namespace juliascope
