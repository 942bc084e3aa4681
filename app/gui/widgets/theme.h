// The window's fonts and style.
#pragma once

#include <imgui.h>

#include "app/gui/charts/colours.h"

namespace juliascope {

struct Theme {
    float scale = 0;  // Pixels in one unit of the design.
    ImFont* regular = nullptr;
    ImFont* bold = nullptr;
    ImFont* large = nullptr;  // For what a class should read.
    ImFont* title = nullptr;
    ImFont* code = nullptr;
    ImFont* caption = nullptr;  // Smaller than the regular one.
    ImFont* icons = nullptr;
};

// `type` is one of those in chart.h. `oversampled` letters can be drawn between pixels.
ImFont* add_text_font(ImFontAtlas& atlas, float type, float scale, bool oversampled);

// Replaces ImGui's fonts and style. It must be called between frames.
Theme load_theme(float scale);

}  // namespace juliascope
