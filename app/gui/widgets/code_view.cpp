#include "app/gui/widgets/code_view.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <utf8.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "app/gui/lab/indenting.h"

namespace juliascope {
namespace {

constexpr const char* edited_box = "##edited";

float width_of(std::string_view text) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

float widest_line(std::string_view text) {
    float widest = 0;
    for (const std::string_view line : lines_of(text)) widest = std::max(widest, width_of(line));
    return widest / ImGui::GetFontSize();
}

// The place in `now` after which it is the same as `before`.
std::size_t end_of_change(std::string_view before, std::string_view now) {
    const auto start =
        static_cast<std::size_t>(std::ranges::mismatch(before, now).in2 - now.begin());
    before.remove_prefix(start);
    const auto end = std::mismatch(before.rbegin(), before.rend(), now.rbegin(),
                                   now.rend() - static_cast<std::ptrdiff_t>(start));
    return static_cast<std::size_t>(now.rend() - end.second);
}

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '#';
}

ImU32 colour_of(std::string_view token) {
    constexpr std::array keywords{
        "auto",     "bool",     "break",    "const", "constexpr", "continue",  "do",     "double",
        "else",     "float",    "for",      "if",    "int",       "namespace", "return", "struct",
        "template", "typename", "unsigned", "using", "void",      "while"};
    constexpr std::array of_cuda{"threadIdx", "blockIdx", "blockDim", "gridDim", "dim3"};
    if (token.starts_with("//") || token.starts_with("/*")) return colours::dim;
    if (token.starts_with("__") || std::ranges::count(of_cuda, token) > 0) return colours::good;
    if (token.starts_with('#') || std::ranges::count(keywords, token) > 0) return colours::accent;
    return token[0] >= '0' && token[0] <= '9' ? colours::warning : colours::text;
}

void draw_line(std::string_view line, ImVec2 pen) {
    const float right = ImGui::GetWindowDrawList()->GetClipRectMax().x;
    while (!line.empty() && pen.x < right) {
        const auto continues = [&](std::size_t i) {
            return is_in_word(line[0]) ? is_in_word(line[i])
                                       : !is_in_word(line[i]) && line[i] != '/';
        };
        std::size_t length = 1;
        while (length < line.size() && continues(length)) ++length;
        if (line.starts_with("//")) length = line.size();
        if (line.starts_with("/*")) length = std::min(line.find("*/"), line.size() - 2) + 2;
        const std::string_view token = line.substr(0, length);
        ImGui::GetWindowDrawList()->AddText(pen, colour_of(token), token.data(),
                                            token.data() + token.size());
        pen.x += width_of(token);
        line.remove_prefix(length);
    }
}

// Draws only the lines that are in sight.
void draw_lines(std::span<const std::string_view> lines, std::span<const Diagnostic> diagnostics,
                ImVec2 origin, float gutter) {
    ImDrawList* draw = ImGui::GetWindowDrawList();
    const float height = ImGui::GetFontSize();
    const auto first =
        static_cast<std::size_t>(std::max(0.0F, (draw->GetClipRectMin().y - origin.y) / height));
    for (std::size_t i = first; i < lines.size(); ++i) {
        const float y = origin.y + height * static_cast<float>(i);
        if (y > draw->GetClipRectMax().y) break;
        ImU32 colour = rgba(88, 96, 114);
        for (const Diagnostic& one : diagnostics) {
            if (std::cmp_not_equal(one.line, i + 1) || colour == colours::error) continue;
            colour = one.is_error ? colours::error : colours::warning;
            draw->AddRectFilled({origin.x - gutter, y}, {draw->GetClipRectMax().x, y + height},
                                colour & rgba(255, 255, 255, 48));
        }
        const std::string number = std::to_string(i + 1);
        draw->AddText({origin.x - width_of(number + " "), y}, colour, number.c_str());
        draw_line(lines[i], {origin.x, y});
    }
}

// An active box takes the size of its own copies from the string that it is handed, and does not
// enlarge them. So a longer text that came from elsewhere would overrun them.
template <typename BoxState>
void make_room(BoxState& box, std::size_t bytes) {
    const auto enlarge = [size = static_cast<int>(bytes)](auto& copy) {
        copy.resize(std::max(copy.Size, size));
    };
    enlarge(box.TextA);
    if constexpr (requires { box.TextW; }) enlarge(box.TextW);  // Newer versions have only one.
}

// From ImGui 1.90 on, SetKeyboardFocusHere() passes over this box.
void give_keyboard_to(ImGuiID box) {
    ImGuiContext& imgui = *ImGui::GetCurrentContext();
    imgui.NavNextActivateId = box;
    imgui.NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
}

#if IMGUI_VERSION_NUM < 18700
constexpr auto keypad_enter = ImGuiKey_KeyPadEnter;
#else
constexpr auto keypad_enter = ImGuiKey_KeypadEnter;
#endif

bool was_pressed(decltype(ImGuiKey_Z) key) {
#if IMGUI_VERSION_NUM < 18700
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
    return ImGui::IsKeyPressed(key);
#endif
}

// Whether the character before the cursor was typed in this frame. Pasted text is left as it is.
bool ends_typing(const ImGuiInputTextCallbackData& box, std::string_view before) {
    const std::string_view now(box.Buf, static_cast<std::size_t>(box.BufTextLen));
    if (box.CursorPos == 0 || now == before) return false;
    switch (box.Buf[box.CursorPos - 1]) {
        case '\n': return was_pressed(ImGuiKey_Enter) || was_pressed(keypad_enter);
        case '\t': return was_pressed(ImGuiKey_Tab);
        default: return now.size() == before.size() + 1;
    }
}

void indent(ImGuiInputTextCallbackData& box) {
    const Indenting change =
        indenting_after_key({box.Buf, static_cast<std::size_t>(box.BufTextLen)},
                            static_cast<std::size_t>(box.CursorPos));
    if (change == Indenting()) return;
    const int start = box.CursorPos - static_cast<int>(change.erased);
    box.DeleteChars(start, static_cast<int>(change.erased));
    box.InsertChars(start, (change.before_cursor + change.after_cursor).c_str());
    box.CursorPos = box.SelectionStart = box.SelectionEnd =
        std::min(start + static_cast<int>(change.before_cursor.size()), box.BufTextLen);
}

}  // namespace

// ImGui may take several frames over a burst of keys. Asking it keeps these in their place.
CodeView::Travel CodeView::wanted_travel() const {
    const ImGuiIO& io = ImGui::GetIO();
    const bool command = io.KeyCtrl || (io.ConfigMacOSXBehaviors && io.KeySuper);
    if (!active_ || !command || io.KeyAlt) return Travel::none;
    if (was_pressed(ImGuiKey_Z)) return io.KeyShift ? Travel::redo : Travel::undo;
    return was_pressed(ImGuiKey_Y) ? Travel::redo : Travel::none;
}

bool CodeView::can_edit(std::string_view text) {
    return utf8::is_valid(text) &&
           std::ranges::none_of(text, [](unsigned char byte) { return byte == 0 || byte >= 0xf0; });
}

// ImGui's own box does the editing, but it has one colour and keeps its scrolling to itself. So it
// is made as large as its text and invisible, and the text is drawn here, in a window that scrolls.
std::optional<std::string> CodeView::draw(Widgets& ui, const char* name, const Content& content,
                                          float height) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colours::well);
    ImGui::BeginChild(name, {0, height}, {}, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleColor();
    ImGui::PushFont(ui.theme().code);
    ui.record_window(name);
    const float line_height = ImGui::GetFontSize();
    if (content.text != shown_) {
        replaced_ = active_ && content.editable;
        if (replaced_) wanted_cursor_ = end_of_change(shown_, content.text);
        shown_ = content.text;
        widest_ = widest_line(shown_);
    }
    std::vector<std::string_view> lines = lines_of(shown_);
    // While the button is still down, the box would take any move for a drag that selects.
    const auto wanted =
        static_cast<std::size_t>(ImGui::IsMouseDown(0) ? 0 : std::exchange(wanted_line_, 0));
    if (wanted > 0 && wanted <= lines.size()) {
        ImGui::SetScrollY(line_height * static_cast<float>(wanted) - height / 2);
        if (content.editable) {
            wanted_cursor_ = static_cast<std::size_t>(lines[wanted - 1].data() - shown_.data());
            give_keyboard_to(ImGui::GetID(edited_box));
        }
    }

    const float gutter = width_of(std::to_string(std::max<std::size_t>(lines.size(), 10)) + "  ");
    const ImVec2 room = ImGui::GetContentRegionAvail();
    ImGui::SetCursorPos({gutter, ui.px(4)});
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    std::optional<std::string> edited = edit(
        content, {std::max(room.x - gutter, line_height * (widest_ + 2)),
                  std::max(room.y - ui.px(4), line_height * static_cast<float>(lines.size() + 3))});
    if (edited) {
        shown_ = *edited;
        widest_ = widest_line(shown_);
        lines = lines_of(shown_);
    }
    draw_lines(lines, content.diagnostics, origin, gutter);
    if (active_ && content.editable) draw_cursor(origin, gutter);
    ImGui::PopFont();
    ImGui::EndChild();
    return edited;
}

std::optional<std::string> CodeView::edit(const Content& content, ImVec2 size) {
    std::string text = shown_;
    if (replaced_) make_room(ImGui::GetCurrentContext()->InputTextState, text.capacity() + 2);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_Border, 0U);
    ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, colours::accent & rgba(255, 255, 255, 80));
    ImGui::InputTextMultiline(
        content.editable ? edited_box : "##read", &text, size,
        ImGuiInputTextFlags_NoHorizontalScroll | ImGuiInputTextFlags_NoUndoRedo |
            (content.editable
                 ? ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways
                 : ImGuiInputTextFlags_ReadOnly),
        [](ImGuiInputTextCallbackData* box) {
            static_cast<CodeView*>(box->UserData)->steer(*box);
            return 0;
        },
        this);
    active_ = ImGui::IsItemActive();
    ImGui::PopStyleColor(4);
    ImGui::PopStyleVar();
    text.resize(std::strlen(text.c_str()));
    // On Esc, the box lets go and undoes all that was typed since it was clicked. That is ignored.
    if (!content.editable || !active_ || text == shown_) return std::nullopt;
    return text;
}

void CodeView::steer(ImGuiInputTextCallbackData& box) {
    const bool was_typed = !replaced_ && ends_typing(box, shown_);
    if (std::exchange(replaced_, false)) {
        box.DeleteChars(0, box.BufTextLen);
        box.InsertChars(0, shown_.c_str());
    }
    if (const std::optional<std::size_t> place = std::exchange(wanted_cursor_, std::nullopt))
        box.CursorPos = box.SelectionStart = box.SelectionEnd =
            std::min(static_cast<int>(*place), box.BufTextLen);
    if (was_typed) indent(box);
    cursor_ = static_cast<std::size_t>(box.CursorPos);
}

void CodeView::draw_cursor(ImVec2 origin, float gutter) {
    const std::string_view before = std::string_view(shown_).substr(0, cursor_);
    const float height = ImGui::GetFontSize();
    const ImVec2 place{width_of(before.substr(before.rfind('\n') + 1)),
                       height * static_cast<float>(std::ranges::count(before, '\n'))};
    ImGui::GetWindowDrawList()->AddRectFilled(
        {origin.x + place.x, origin.y + place.y},
        {origin.x + place.x + height / 8, origin.y + place.y + height}, colours::text);
    if (std::exchange(followed_cursor_, cursor_) == cursor_) return;
    const ImVec2 window = ImGui::GetWindowSize();
    ImGui::SetScrollX(
        std::min(place.x, std::max(ImGui::GetScrollX(), place.x + gutter + 2 * height - window.x)));
    ImGui::SetScrollY(
        std::min(place.y, std::max(ImGui::GetScrollY(), place.y + 2.5F * height - window.y)));
}

}  // namespace juliascope
