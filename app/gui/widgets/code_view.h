// Source code with line numbers, colours and marks at the lines that have errors.
#pragma once

#include "app/gui/widgets/widgets.h"
#include "app/lab/diagnostics.h"

namespace juliascope {

class CodeView {
public:
    struct Content {
        const std::string& text;
        bool editable = false;
        std::span<const Diagnostic> diagnostics{};
    };

    // Fills the width, and that height. Gives the new text if it has been edited. Undo is left to
    // the caller, since ImGui's holds too little.
    std::optional<std::string> draw(Widgets& ui, const char* name, const Content& content,
                                    float height);
    // In a text that can be edited, the cursor goes there too.
    void go_to(int line) { wanted_line_ = line; }

    enum class Travel { none, undo, redo };
    // What the keys ask for in this frame. Call it before draw().
    [[nodiscard]] Travel wanted_travel() const;

    // Whether the text is UTF-8 with no character past U+FFFF. ImGui's box would spoil any other
    // text.
    static bool can_edit(std::string_view text);

private:
    std::optional<std::string> edit(const Content& content, ImVec2 size);
    void steer(ImGuiInputTextCallbackData& box);
    void draw_cursor(ImVec2 origin, float gutter);

    std::string shown_;
    float widest_ = 0;  // The width of the longest line, in line heights.
    int wanted_line_ = 0;
    bool active_ = false;
    bool replaced_ = false;  // The box, which has its own copy while it is active, is out of date.
    std::optional<std::size_t> wanted_cursor_;  // These three are in bytes.
    std::size_t cursor_ = 0;
    std::size_t followed_cursor_ = 0;
};

}  // namespace juliascope
