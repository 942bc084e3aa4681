#include "app/gui/dialogs/gallery.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/gui/dialogs/card.h"
#include "app/gui/input/actions.h"
#include "app/gui/platform/glfw.h"
#include "render/base/text.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

bool Gallery::handle(const InputEvent& event, Session& session) const {
    constexpr std::array not_for_text{
        Action::open,         Action::save_scene,  Action::export_tab,
        Action::quit,         Action::fullscreen,  Action::larger_text,
        Action::smaller_text, Action::find_action, Action::help};
    if (session.controls.dialog != Dialog::gallery || !is_searching_) return false;
    if (event.kind == InputEvent::Kind::key && event.action == GLFW_PRESS &&
        event.code == GLFW_KEY_ESCAPE) {
        session.controls.dialog = Dialog::none;
        return true;
    }
    const std::optional<Action> action = action_for(event);
    if (!action || std::ranges::count(not_for_text, *action) == 0) return false;
    session.perform(*action);
    return true;
}

void Gallery::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const Card card(context, "gallery", {0.5F, 0.5F}, 1180, Type::regular);
    if (draw_dialog_title(ui, "Gallery")) context.controls.dialog = Dialog::none;
    // Its height is fixed, so that the search box stays put while the results change.
    const float bottom = context.picture_max.y - ui.px(28);
    const float top = context.picture_min.y + ui.px(15) + ImGui::GetCursorPosY();
    const float height = std::max(ui.px(60), std::floor(bottom - top));

    const std::string searched = search_;
    const bool wide = ImGui::GetContentRegionAvail().x > ui.px(560);
    ImGui::BeginChild("groups",
                      wide ? ImVec2{ui.px(160), height} : ImVec2{0, ImGui::GetFrameHeight()});
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (wants_keyboard_) {
        ImGui::SetWindowFocus();  // ImGui 1.90.1 gives the keyboard only within the focused window.
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = ui.search_box("Search the gallery", "Search", search_);
    is_searching_ = ImGui::IsItemActive();
    if (is_searching_) wants_keyboard_ = false;
    if (search_ != searched || !wide) group_.clear();
    std::vector<GalleryGroup> groups = gallery_groups(session.store.bookmarks(), search_);
    // With no bookmarks, their group still has the row that adds one.
    if (search_.empty() && session.store.bookmarks().empty())
        groups.insert(groups.begin(), {std::string(bookmarks_group), {}});
    const std::string group_before = group_;
    if (wide) draw_group_list(ui, groups);
    ImGui::EndChild();
    if (wide) ImGui::SameLine(0, ui.px(18));

    Wish wish;
    if (entered && !search_.empty() && !groups.empty()) wish.open = &groups.front().items.front();
    ImGui::BeginChild("tiles", {0, wide ? height : height - ImGui::GetFrameHeightWithSpacing()}, {},
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (search_ != searched || group_ != group_before) ImGui::SetScrollY(0);
    if (groups.empty()) ui.paragraph(fmt::format("Nothing matches {}.", quote(search_)));
    for (const GalleryGroup& group : groups) {
        if (!group_.empty() && group.name != group_) continue;
        ImGui::AlignTextToFramePadding();
        ui.text(group.name, colours::text, ui.theme().bold);
        if (group.name == bookmarks_group) draw_naming_row(context, wish);
        draw_tiles(ui, group, wish);
    }
    ImGui::EndChild();

    if (wish.open != nullptr) {
        const Document& document = *wish.open->document;
        wish.open->bookmark != nullptr ? session.show(document, quote(document.name))
                                       : session.show_preset(document);
    } else if (wish.remove != nullptr) {
        session.remove_bookmark(*wish.remove);
    } else if (wish.add) {
        session.add_bookmark(std::exchange(bookmark_name_, ""));
    }
}

void Gallery::draw_group_list(Widgets& ui, std::span<const GalleryGroup> groups) {
    ImGui::Dummy({0, ui.px(2)});
    const auto row = [&](const std::string& name, const std::string& group, std::size_t count) {
        ImGui::PushID(name.c_str());
        if (ui.wide_row(name, std::to_string(count), group == group_)) group_ = group;
        ImGui::PopID();
        ui.describe("Group: " + name, "");
    };
    std::size_t all = 0;
    for (const GalleryGroup& group : groups) all += group.items.size();
    row("All", "", all);
    for (const GalleryGroup& group : groups) row(group.name, group.name, group.items.size());
}

void Gallery::draw_naming_row(const PanelContext& context, Wish& wish) {
    Widgets& ui = context.ui;
    const float button_width = ui.px(72);
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x - button_width - 2 * gap;
    const float name_width = std::max(1.0F, std::min(ui.px(200), room - ui.px(84)));
    ImGui::SameLine(room - name_width);
    ImGui::SetNextItemWidth(name_width);
    wish.add = ui.line_box("Bookmark name", "Name this view", bookmark_name_);
    ImGui::SameLine();
    const bool known = context.session.bookmark_of_scene() != nullptr;
    if (ui.button(known ? "Rename" : "Add",
                  known ? "This view has a bookmark. Give it that name." : "Bookmark this view",
                  button_width))
        wish.add = true;
}

void Gallery::draw_tiles(Widgets& ui, const GalleryGroup& group, Wish& wish) {
    const float gap = std::round(ui.px(10));
    const float room = ImGui::GetContentRegionAvail().x;
    const int columns = std::clamp(static_cast<int>(room / ui.px(132)), 1, 6);
    const float width = std::max(1.0F, std::floor(room / static_cast<float>(columns) - gap));
    for (int number = 0; const GalleryItem& item : group.items) {
        if (number++ % columns != 0) ImGui::SameLine(0, gap);
        ImGui::PushID(item.key.c_str());
        ImGui::BeginGroup();
        draw_tile(ui, item, {width, std::ceil(0.75F * width)}, wish);
        ImGui::EndGroup();
        ImGui::PopID();
    }
    ImGui::Dummy({0, ui.px(2)});
}

void Gallery::draw_tile(Widgets& ui, const GalleryItem& item, ImVec2 size, Wish& wish) {
    const Document& document = *item.document;
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const ImVec2 to{from.x + size.x, from.y + size.y};
    const float caption = ImGui::GetFrameHeight();
    float caption_end = to.x;
    if (item.bookmark != nullptr) {  // First, so that it gets the clicks.
        caption_end -= caption;
        ImGui::SetCursorScreenPos({caption_end, to.y});
        if (ui.icon_button(Icon::trash, "Remove: " + document.name, "Remove this bookmark"))
            wish.remove = item.bookmark;
        ImGui::SetCursorScreenPos(from);
    }
    if (ImGui::InvisibleButton("tile", {size.x, size.y + caption})) wish.open = &item;
    if (!ImGui::IsItemVisible()) return;

    // In steps, so that a resize does not make them all again at every frame.
    const int width = 64 * std::min(8, static_cast<int>(std::ceil(size.x / 64)));
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(from, to, colours::field, ui.px(6));
    if (const Texture* texture =
            thumbnails_.get(item.key, document.scene, {width, width * 3 / 4})) {
        draw->AddImageRounded(imgui_texture(texture->name()), from, to, {0, 0}, {1, 1},
                              IM_COL32_WHITE, ui.px(6));
    }
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) draw->AddRect(from, to, colours::accent, ui.px(6), 0, ui.px(2));
    ImGui::PushFont(ui.theme().caption);
    ui.draw_text(document.name, {from.x + ui.px(2), to.y + ui.px(5)}, caption_end,
                 hovered ? colours::text : colours::dim);
    ImGui::PopFont();
    const Scene& scene = document.scene;
    ui.describe((item.bookmark != nullptr ? "Bookmark: " : "") + document.name,
                fmt::format("{}\n{}, span {}", document.name, set_name(scene, 6),
                            plain_text(scene.view.span.text(), 20)));
}

}  // namespace juliascope
