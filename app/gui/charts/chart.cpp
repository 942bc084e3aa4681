#include "app/gui/charts/chart.h"

#include <algorithm>

#include "render/base/text.h"

namespace juliascope {

void ChartBuilder::text(float x, std::string words, Rgba colour, Align align) {
    chart.texts.push_back({x, chart.height, std::move(words), style.type, colour, align});
}

void ChartBuilder::bar(float left, float length, Rgba colour, std::string words) {
    length = std::max(length, 2.0F);
    chart.boxes.push_back(
        {left, chart.height + 0.1F * style.type, length, 0.8F * style.type, colour, 3});
    text(left + length + 8, std::move(words));
}

void ChartBuilder::title(std::string words) {
    chart.texts.push_back({0, chart.height, std::move(words), title_type});
    chart.height += title_type + 6;
}

void ChartBuilder::note(std::string_view words, Rgba colour) {
    std::vector<std::string> lines;
    for (const std::string& word : words_of(words)) {
        if (!lines.empty() &&
            style.measure(joined(lines.back(), word), small_type) <= style.width) {
            lines.back() = joined(lines.back(), word);
        } else {
            lines.push_back(word);
        }
    }
    for (std::string& line : lines) {
        chart.texts.push_back({0, chart.height, std::move(line), small_type, colour});
        chart.height += small_type + 1;
    }
    if (!lines.empty()) chart.height += 4;
}

}  // namespace juliascope
