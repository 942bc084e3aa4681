// The lessons that are charts: the race, the sweep, the costs, and streams and graphs.
#pragma once

#include "app/gui/charts/lesson_charts.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

// Makes the chosen lesson's chart, for each chosen machine that has measurements for it.
std::function<Chart(const ChartStyle&)> lesson_chart(const PanelContext& context);

// The choice of machines, for the Classroom tab.
void draw_sources(const PanelContext& context);

// The buttons that save the lesson as a slide.
void draw_slide_buttons(const PanelContext& context);

// Whether any machine has rows for the chosen lesson.
bool has_chart(const PanelContext& context);

}  // namespace juliascope
