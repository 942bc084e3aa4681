// Source code with line numbers, colours and marks at the lines that have errors.
#pragma once

#include "app/gui/widgets/widgets.h"
#include "app/lab/diagnostics.h"

namespace juliascope {

class CodeView {
public:
    struct Content {
        const std::string& text;
        int version;  // It must change whenever the text is replaced by another.
        bool editable = false;
        std::span<const Diagnostic> diagnostics{};
    };

    // Fills the width, and that height. Gives the new text if it has been edited.
    std::optional<std::string> draw(Widgets& ui, const char* name, const Content& content,
                                    float height);
    void scroll_to(int line) { wanted_line_ = line; }

private:
    std::optional<std::string> edit(const Content& content, ImVec2 size);
    void draw_cursor(const std::string& text, ImVec2 origin, float gutter);

    int version_ = -1;
    float widest_ = -1;  // Of the lines, in heights of a line. Below 0 until it is measured.
    int wanted_line_ = 0;
    bool active_ = false;
    std::size_t cursor_ = 0;  // In bytes.
    std::size_t followed_cursor_ = 0;
};

}  // namespace juliascope
