// The window's fonts and colours.
#pragma once

#include <imgui.h>

namespace juliascope {

namespace colours {

constexpr ImU32 panel = IM_COL32(19, 22, 30, 255);
constexpr ImU32 card = IM_COL32(15, 18, 25, 246);
constexpr ImU32 fold = IM_COL32(26, 30, 41, 255);
constexpr ImU32 field = IM_COL32(35, 40, 53, 255);
constexpr ImU32 text = IM_COL32(226, 230, 238, 255);
constexpr ImU32 dim = IM_COL32(146, 155, 173, 255);
constexpr ImU32 accent = IM_COL32(92, 172, 240, 255);
constexpr ImU32 good = IM_COL32(104, 208, 160, 255);
constexpr ImU32 warning = IM_COL32(245, 184, 86, 255);
constexpr ImU32 error = IM_COL32(250, 128, 120, 255);

// The same two everywhere that float and double are compared. Colour-blind viewers can tell them
// apart.
constexpr ImU32 in_float = accent;
constexpr ImU32 in_double = warning;

}  // namespace colours

struct Theme {
    float scale = 0;  // Pixels in one unit of the design.
    ImFont* regular = nullptr;
    ImFont* bold = nullptr;
    ImFont* large = nullptr;  // For what a class should read.
    ImFont* title = nullptr;
};

// Replaces ImGui's fonts and style. It must be called between frames.
Theme load_theme(float scale);

}  // namespace juliascope
