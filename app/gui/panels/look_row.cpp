#include "app/gui/panels/look_row.h"

#include <fmt/format.h>

#include "render/formats/looks.h"

namespace juliascope {
namespace {

constexpr float least_width = 68;

bool is_applied(const Colouring& colouring, const Document& look) {
    return colouring == with_look(colouring, look.scene.colouring);
}

}  // namespace

void LookRow::draw(const PanelContext& context) {
    Store& store = context.session.store;
    const int frame = ImGui::GetFrameCount();
    if (std::exchange(last_frame_, frame) + 1 != frame) store.refresh(Library::looks);
    if (context.picture.resting()) pictured_ = context.controls.scene;

    std::vector<Look> all;
    for (const Bookmark& saved : store.saved(Library::looks))
        all.push_back({saved.file.string(), &saved.document});
    for (const Preset& look : looks()) all.push_back({look.key, &look.document});

    const float room = ImGui::GetContentRegionAvail().x;
    const float gap = context.ui.px(6);
    const auto across =
        static_cast<std::size_t>(std::max(1.0F, (room + gap) / (context.ui.px(least_width) + gap)));
    first_ = std::min(first_, all.size() - std::min(all.size(), across));
    const bool was_saving = saving_;
    draw_heading(context, all.size(), across);

    const float width = std::floor((room + gap) / static_cast<float>(across) - gap);
    const std::size_t first = shows_all_ ? 0 : first_;
    const std::size_t end = shows_all_ ? all.size() : std::min(all.size(), first + across);
    for (std::size_t i = first; i < end; ++i) {
        if ((i - first) % across != 0) ImGui::SameLine(0, gap);
        draw_look(context, all[i], width);
    }
    if (saving_) draw_saving(context, !was_saving);
}

void LookRow::draw_heading(const PanelContext& context, std::size_t count, std::size_t across) {
    Widgets& ui = context.ui;
    heading_with_icons(ui, "Looks", 4);
    ImGui::BeginDisabled(shows_all_ || first_ == 0);
    if (ui.icon_button(Icon::chevron_left, "Earlier looks", "The looks before these"))
        first_ -= std::min(first_, across);
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    ImGui::BeginDisabled(shows_all_ || first_ + across >= count);
    if (ui.icon_button(Icon::chevron_right, "Later looks", "The looks after these"))
        first_ = std::min(first_ + across, count - across);
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    if (ui.icon_button(Icon::gallery, "All looks", "Show all the looks at once", shows_all_))
        shows_all_ = !shows_all_;
    ImGui::SameLine(0, 0);
    if (ui.icon_button(Icon::save, "Keep look",
                       "Save this colouring as a look of your own, or remove one", saving_))
        saving_ = !saving_;
}

void LookRow::draw_look(const PanelContext& context, const Look& look, float width) {
    Widgets& ui = context.ui;
    Colouring& colouring = context.controls.scene.colouring;
    const Size size{static_cast<int>(std::max(width, 4.0F)),
                    static_cast<int>(std::max(width, 4.0F)) * 2 / 3};
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const ImVec2 to{from.x + width, from.y + static_cast<float>(size.height)};
    ImGui::PushID(look.key.c_str());
    if (ImGui::InvisibleButton("look", {std::max(width, 1.0F), to.y - from.y + ui.px(18)})) {
        colouring = with_look(colouring, look.document->scene.colouring);
        context.controls.choose_base_layer();
    }
    ImGui::PopID();

    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(from, to, colours::field, ui.px(5));
    if (pictured_ && ImGui::IsItemVisible()) {
        Scene scene = *pictured_;
        scene.colouring = with_look(scene.colouring, look.document->scene.colouring);
        if (const Texture* texture = thumbnails_.get(look.key, scene, size)) {
            draw->AddImageRounded(imgui_texture(texture->name()), from, to, {0, 0}, {1, 1},
                                  IM_COL32_WHITE, ui.px(5));
        }
    }
    const bool applied = is_applied(colouring, *look.document);
    const bool marked = applied || ImGui::IsItemHovered();
    if (marked)
        draw->AddRect(from, to, applied ? colours::accent : colours::text, ui.px(5), 0, ui.px(2));
    const std::string& name = look.document->name;
    ImGui::PushFont(ui.theme().caption);
    ui.draw_text(name, {from.x + ui.px(1), to.y + ui.px(3)}, to.x,
                 marked ? colours::text : colours::dim);
    ImGui::PopFont();
    ui.describe("Look: " + name,
                fmt::format("{}. It replaces all the layers, and undo brings them back.", name));
}

void LookRow::draw_saving(const PanelContext& context, bool takes_focus) {
    if (library_.draw_save_row(context, context.controls.scene.colouring, takes_focus))
        first_ = std::max<std::size_t>(context.session.store.saved(Library::looks).size(), 1) - 1;
    library_.draw_list(context);
}

}  // namespace juliascope
