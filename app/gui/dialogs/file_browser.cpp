#include "app/gui/dialogs/file_browser.h"

#include <algorithm>

#include "app/gui/dialogs/card.h"
#include "render/base/text.h"

namespace juliascope {

namespace fs = std::filesystem;

void FileBrowser::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    FileChooser& chooser = context.session.chooser;
    const FileChooser::Question* question = chooser.unanswered();
    const bool was_open = std::exchange(open_, question != nullptr);
    if (!open_) return;
    if (!was_open) {
        const fs::path start = question->suggestion.parent_path();
        enter(start.empty() && !folder_.empty() ? folder_ : fs::path(".") / start);
        name_ = question->suggestion.filename().string();
    }

    const bool saving = question->saving;
    const Card card(context, "files", {0.5F, 0.5F}, 640, Type::regular);
    const bool closed = draw_dialog_title(ui, question->title);
    ui.paragraph(chooser.reason());
    ui.paragraph(plain_text(folder_.string(), 400), colours::text);
    draw_list(context);
    if (!problem_.empty()) ui.paragraph(problem_, colours::warning);

    const float button_width = ui.px(90);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - button_width -
                            ImGui::GetStyle().ItemSpacing.x);
    if (!was_open) {
        ImGui::SetWindowFocus();  // ImGui 1.90.1 gives the keyboard only within the focused window.
        ImGui::SetKeyboardFocusHere();
    }
    const bool entered = ui.line_box("File name", "A name or a path", name_);
    ImGui::SameLine();
    const char* verb = to_replace_.empty() ? "Save" : "Replace";
    if (ui.main_button(saving ? verb : "Open", "", button_width) || entered) submit(context);
    if (closed) chooser.cancel();
}

void FileBrowser::enter(const fs::path& folder) {
    constexpr std::size_t most_items = 5000;
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    items_.clear();
    to_replace_.clear();
    for (fs::directory_iterator entry(folder_, error), end;
         !error && entry != end && items_.size() < most_items; entry.increment(error)) {
        std::error_code ignored;
        const std::string name = entry->path().filename().string();
        if (!name.starts_with('.')) items_.push_back({!entry->is_directory(ignored), name});
    }
    problem_ = error ? "Cannot list this folder: " + error.message() + "." : "";
    if (items_.size() == most_items)
        problem_ = "Only some of this folder's files are listed. Type the name of any other.";
    std::sort(items_.begin(), items_.end());
    items_.insert(items_.begin(), {false, ".."});
}

void FileBrowser::draw_list(const PanelContext& context) {
    Widgets& ui = context.ui;
    std::optional<Item> clicked;
    ImGui::BeginChild("list", {0, std::min(ui.px(320), context.picture_max.y / 2)});
    int number = 0;
    for (const Item& item : items_) {
        if (ui.list_row(plain_text(item.name) + (item.is_file ? "" : "/"), number++,
                        item.name == name_, 0, item.is_file ? colours::text : colours::accent))
            clicked = item;
        ui.describe("File: " + item.name, "");
    }
    ImGui::EndChild();
    if (!clicked) return;
    if (clicked->is_file) {
        name_ = clicked->name;
    } else {
        enter(folder_ / clicked->name);
    }
}

void FileBrowser::submit(const PanelContext& context) {
    FileChooser& chooser = context.session.chooser;
    if (name_.empty()) return;
    fs::path path = folder_ / typed_path(name_);
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        enter(path);
        name_ = chooser.unanswered()->suggestion.filename().string();
        return;
    }
    const bool saving = chooser.unanswered()->saving;
    if (saving && !path.has_extension()) path += chooser.unanswered()->suggestion.extension();
    if (saving && path != to_replace_ && fs::exists(path, ignored)) {
        to_replace_ = path;
        problem_ = quote(path.filename().string()) + " already exists.";
        return;
    }
    context.session.attempt(
        [&] { chooser.answer(path, path == to_replace_ ? IfExists::replace : IfExists::refuse); });
}

}  // namespace juliascope
