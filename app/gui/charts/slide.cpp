#include "app/gui/charts/slide.h"

#include <algorithm>

namespace juliascope {

Slide fit_to_slide(const std::function<Chart(const ChartStyle&)>& make,
                   const MeasureText& measure) {
    constexpr float margin = 60;
    constexpr float room_across = slide_size.width - 2 * margin;
    constexpr float room_down = slide_size.height - 2 * margin;
    Chart chart = make({800, large_type, measure});
    // A wider chart is never taller, so this one fits.
    chart =
        make({std::max(chart.width, chart.height * room_across / room_down), large_type, measure});
    const float scale = room_across / chart.width;
    const float top = (slide_size.height - scale * chart.height) / 2;
    return {std::move(chart), scale, margin, top};
}

}  // namespace juliascope
