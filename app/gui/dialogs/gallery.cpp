#include "app/gui/dialogs/gallery.h"

#include <fmt/format.h>

#include "app/gui/dialogs/card.h"
#include "render/base/text.h"
#include "render/formats/presets.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

void Gallery::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const Card card(context, "gallery", {0.5F, 0.5F}, 1180, Type::regular);
    if (draw_dialog_title(ui, "Gallery")) context.controls.dialog = Dialog::none;
    columns_ = std::clamp(static_cast<int>(ImGui::GetContentRegionAvail().x / ui.px(140)), 1, 6);
    tile_.x = std::floor(Widgets::share_of_row(columns_));
    tile_.y = std::ceil(0.75F * tile_.x);

    int number = 0;
    for (const Preset& preset : presets()) {
        if (!draw_tile(ui, number++, preset.key, preset.document)) continue;
        Document document = preset.document;
        document.scene.samples = context.controls.scene.samples;
        session.show(document, document.name);
        session.choose_limit_once_moved();
    }
    if (!session.store.bookmarks().empty()) ui.heading("Your bookmarks");
    number = 0;
    for (const Bookmark& bookmark : session.store.bookmarks()) {
        if (draw_tile(ui, number++, bookmark.file.string(), bookmark.document))
            session.show(bookmark.document, quote(bookmark.document.name));
    }
}

bool Gallery::draw_tile(Widgets& ui, int number, const std::string& key, const Document& document) {
    if (number % columns_ != 0) ImGui::SameLine();
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const ImVec2 to{from.x + tile_.x, from.y + tile_.y};
    const float caption = ImGui::GetTextLineHeightWithSpacing();
    ImGui::PushID(key.c_str());
    const bool clicked = ImGui::InvisibleButton("tile", {tile_.x, tile_.y + caption});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return clicked;

    // In steps, so that a resize does not make them all again at every frame.
    const int width = 64 * std::min(8, static_cast<int>(std::ceil(tile_.x / 64)));
    ImDrawList* draw = ImGui::GetWindowDrawList();
    draw->AddRectFilled(from, to, colours::field, ui.px(5));
    if (const Texture* texture = thumbnails_.get(key, document.scene, {width, width * 3 / 4})) {
        draw->AddImageRounded(imgui_texture(texture->name()), from, to, {0, 0}, {1, 1},
                              IM_COL32_WHITE, ui.px(5));
    }
    if (ImGui::IsItemHovered()) draw_outline(from, to, colours::accent, ui.px(2));
    const ImVec4 clip{from.x, to.y, to.x, to.y + caption};
    draw->AddText(nullptr, 0, {from.x + ui.px(2), to.y + ui.px(2)}, colours::text,
                  document.name.c_str(), nullptr, 0, &clip);
    const Scene& scene = document.scene;
    ui.describe(document.name, fmt::format("{}\n{}, span {}", document.name, set_name(scene, 6),
                                           plain_text(scene.view.span.text(), 20)));
    return clicked;
}

}  // namespace juliascope
