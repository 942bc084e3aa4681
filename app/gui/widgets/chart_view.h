// Joins charts to Dear ImGui: its fonts measure them, draw them, and give their slides' letters.
#pragma once

#include "app/gui/charts/slide.h"
#include "app/gui/widgets/widgets.h"

namespace juliascope {

MeasureText text_measure(const Theme& theme);

// At the cursor, which it moves down. Returns its top left corner.
ImVec2 draw_chart(Widgets& ui, const Chart& chart);

// For a slide at that scale.
Typefaces make_typefaces(float scale);

}  // namespace juliascope
