// The widgets that are typed in.
#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "app/gui/widgets/widgets.h"
#include "render/numbers/expression.h"

namespace juliascope {

bool Widgets::edit(Draft& draft, const std::string& name, std::string_view help,
                   const std::string& value) {
    if (!draft.active && (draft.error.empty() || draft.value != value))
        draft = {value, value, "", false, draft.shown_error, std::nullopt, value};
    ImGui::InputText(("##" + name).c_str(), &draft.text, ImGuiInputTextFlags_AutoSelectAll);
    const bool finished = draft.active && !ImGui::IsItemActive();
    draft.active = ImGui::IsItemActive();
    describe(name, help);
    return finished;
}

void Widgets::attempt(Draft& draft, const std::function<void()>& apply) {
    draft.error.clear();
    draft.error_position.reset();
    try {
        apply();
    } catch (const ExpressionError& error) {
        draft.error = error.what();
        draft.error_position = error.position;
    } catch (const InputError& error) {
        draft.error = error.what();
    }
}

void Widgets::draw_error(Draft& draft) {
    // The click that ends the typing must not find the controls below moved.
    if (!ImGui::IsAnyMouseDown()) draft.shown_error = draft.error;
    if (!draft.shown_error.empty()) paragraph(draft.shown_error, colours::error);
}

void Widgets::text_box(const std::string& name, std::string_view help, const std::string& value,
                       const std::function<void(const std::string&)>& apply) {
    Draft& draft = drafts_[name];
    if (edit(draft, name, help, value)) {
        attempt(draft, [&] {
            if (draft.text != draft.value) apply(draft.text);
        });
    }
    draw_error(draft);
}

void Widgets::live_box(const std::string& name, std::string_view help, const std::string& value,
                       const std::function<void()>& begin,
                       const std::function<void(const std::string&, bool)>& apply) {
    Draft& draft = drafts_[name];
    if (std::exchange(draft.keeps_mistake, false)) draft.value = value;
    const bool finished = edit(draft, name, help, value);
    if (finished || draft.active) {
        const bool changed = draft.text != draft.applied;
        if (changed && !std::exchange(draft.begun, true)) begin();
        if (changed || (finished && draft.begun))
            attempt(draft, [&] { apply(draft.text, finished); });
        draft.value = value;  // So that a mistake outlasts the good text that came before it.
        draft.keeps_mistake = finished;
    }
    draft.applied = draft.text;
    draft.begun = draft.begun && draft.active;
    typing_live_ = typing_live_ || draft.active;

    // A text that is longer than the box scrolls in it. Then only the message gives the place.
    const float left = ImGui::GetItemRectMin().x + ImGui::GetStyle().FramePadding.x;
    const ImVec2 end = ImGui::GetItemRectMax();
    if (draft.error_position && left + ImGui::CalcTextSize(draft.text.c_str()).x < end.x) {
        const std::string good = draft.text.substr(0, *draft.error_position);
        const float x = left + ImGui::CalcTextSize(good.c_str()).x + px(3);
        ImGui::GetWindowDrawList()->AddTriangleFilled({x, end.y - px(5)},
                                                      {x + px(5), end.y + px(3)},
                                                      {x - px(5), end.y + px(3)}, colours::error);
    }
    draw_error(draft);
}

bool Widgets::line_box(const char* name, const char* hint, std::string& text) {
    ImGui::PushID(name);
    const bool entered = ImGui::InputTextWithHint(
        "", hint, &text, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::PopID();
    describe(name, "");
    return entered;
}

bool Widgets::search_box(const char* name, const char* hint, std::string& text) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(28), ImGui::GetStyle().FramePadding.y});
    const bool entered = line_box(name, hint, text);
    ImGui::PopStyleVar();
    draw_icon(Icon::search, {ImGui::GetItemRectMin().x + px(14), item_centre().y}, colours::dim);
    return entered;
}

bool Widgets::shows_error(const std::string& text_box_name) const {
    const auto found = drafts_.find(text_box_name);
    return found != drafts_.end() && !found->second.shown_error.empty();
}

bool Widgets::has_error(const std::string& text_box_name) const {
    const auto found = drafts_.find(text_box_name);
    return found != drafts_.end() && !found->second.error.empty();
}

}  // namespace juliascope
