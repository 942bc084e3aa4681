// The race: bars on a logarithmic scale.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "app/gui/charts/lesson_charts.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

struct RaceBar {
    Measurement row;
    Rgba colour;
};

// A machine that was given a smaller picture has its times scaled up to the largest.
std::vector<RaceBar> bars_of(std::span<const Series> all, Precision compared, Size largest) {
    std::vector<RaceBar> bars;
    for (std::size_t machine = 0; machine < all.size(); ++machine) {
        for (Measurement row : all[machine].rows) {
            const Precision arithmetic = arithmetic_of(row.precision);
            if (all.size() > 1 && arithmetic != compared) continue;
            const double share =
                static_cast<double>(row.size.area()) / static_cast<double>(largest.area());
            row.time.median_ms /= share;
            row.sample_share *= share;
            bars.push_back({row, all.size() > 1                     ? machine_colour(machine)
                                 : arithmetic == Precision::float32 ? colours::in_float
                                                                    : colours::in_double});
        }
    }
    // Bars with one label go together, with the CPU's first.
    std::map<std::string, std::size_t> places;
    std::multimap<std::pair<bool, std::size_t>, RaceBar> sorted;
    for (const RaceBar& bar : bars) {
        const std::size_t place = places.try_emplace(bar.row.label, places.size()).first->second;
        sorted.emplace(std::pair(bar.row.on_gpu(), place), bar);
    }
    bars.clear();
    for (const auto& [place, bar] : sorted) bars.push_back(bar);
    return bars;
}

struct LogScale {
    LogScale(std::span<const RaceBar> bars, float from, float room) : left(from), width(room) {
        const auto [fastest, slowest] = std::ranges::minmax_element(
            bars, {}, [](const RaceBar& bar) { return bar.row.time.median_ms; });
        first_decade = static_cast<int>(std::floor(std::log10(fastest->row.time.median_ms) - 0.1));
        decades =
            static_cast<int>(std::ceil(std::log10(slowest->row.time.median_ms))) - first_decade;
    }

    [[nodiscard]] float length(double ms) const {
        return width * static_cast<float>((std::log10(ms) - first_decade) / decades);
    }

    float left;
    float width;
    int first_decade;
    int decades;
};

void add_axis(ChartBuilder& builder, const LogScale& scale, float top) {
    Chart& chart = builder.chart;
    const int every = 1 + static_cast<int>(60 * static_cast<float>(scale.decades) / scale.width);
    for (int i = 0; i <= scale.decades; ++i) {
        const double ms = std::pow(10, scale.first_decade + i);
        const float x = scale.left + scale.length(ms);
        chart.boxes.insert(chart.boxes.begin(),
                           {x, top, 1, chart.height - top, rgba(255, 255, 255, 28)});
        if (i % every != 0) continue;
        chart.texts.push_back(
            {x, chart.height,
             ms < 1000 ? fmt::format("{:g} ms", ms) : fmt::format("{:g} s", ms / 1000), small_type,
             colours::dim, Align::middle});
    }
    chart.height += small_type + 6;
}

std::string conditions_of(std::span<const Series> all, const Measurement& largest,
                          std::span<const RaceBar> bars) {
    std::string text = "On " + subject_of(largest);
    text += all.size() > 1 ? fmt::format(", in {}.", name_of(bars.front().row.precision)) : ".";
    if (!is_deep(largest.precision)) {
        text +=
            std::ranges::any_of(bars, [](const RaceBar& bar) { return bar.row.settings.shortcuts; })
                ? " Shortcuts on: those marked * skip work, for the same counts."
                : " Shortcuts off: everyone takes the same steps.";
    }
    if (all.size() > 1) {
        text += " A speed-up is over that machine's own plain loop.";
        if (largest.scene == "custom") text += " Each run may have had another custom scene.";
    } else if (const std::optional<double> share = all[0].rows.front().differs_from_double) {
        text += fmt::format(" {} of the pixels differ between the two precisions.",
                            percent_text(*share));
    }
    return text;
}

std::string words_after_bar(const Measurement& row) {
    std::string words = (row.sample_share < 1 ? "est. " : "") + duration_text(row.time.median_ms);
    if (row.settings.shortcuts && !is_deep(row.precision)) words += " *";
    if (row.differs_from_exact)
        words += fmt::format(", {} differ", percent_text(*row.differs_from_exact));
    return words;
}

}  // namespace

Chart race_chart(std::span<const Series> all, Precision compared, const ChartStyle& style) {
    ChartBuilder builder(style);
    add_heading(builder, "The race", all);
    if (all.empty()) return builder.chart;
    const Measurement& largest = std::ranges::max_element(all, {}, [](const Series& series) {
                                     return series.rows.front().size.area();
                                 })->rows.front();
    const std::vector<RaceBar> bars = bars_of(all, compared, largest.size);
    if (bars.empty()) {
        builder.note(fmt::format("There are no times in {}.", name_of(compared)));
        return builder.chart;
    }
    builder.note(conditions_of(all, largest, bars));

    const float em = style.type;
    const float speedup_end = style.width - 3.6F * em;
    const LogScale scale(bars, 9.5F * em, std::max(em, style.width - 22 * em));
    if (all.size() == 1) {
        const auto [in_float, in_double] = float_and_double(is_deep(largest.precision));
        const std::string first(name_of(in_float));
        builder.text(scale.left, first, colours::in_float);
        builder.text(scale.left + style.measure(first, em) + em, std::string(name_of(in_double)),
                     colours::in_double);
    }
    builder.text(speedup_end, "speed-up", colours::dim, Align::right);
    if (std::ranges::any_of(bars,
                            [](const RaceBar& bar) { return bar.row.peak_fraction.has_value(); }))
        builder.text(style.width, "of peak", colours::dim, Align::right);
    builder.go_down(1.3F);

    const float top = builder.chart.height;
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const Measurement& row = bars[i].row;
        if (i == 0 || row.on_gpu() != bars[i - 1].row.on_gpu()) {
            // The first heading shares the line of the columns' names.
            builder.go_down(i == 0 ? -1 : -0.2F);
            builder.text(0, row.on_gpu() ? "GPU" : "CPU", colours::dim);
            builder.go_down();
        }
        if (i == 0 || row.label != bars[i - 1].row.label)
            builder.text(0, plain_text(row.label, 20));
        builder.bar(scale.left, scale.length(row.time.median_ms), bars[i].colour,
                    words_after_bar(row));
        if (row.speedup)
            builder.text(speedup_end, short_number(*row.speedup) + "×", colours::text,
                         Align::right);
        if (row.peak_fraction) {
            builder.text(style.width, fmt::format("{:.0f}%", 100 * *row.peak_fraction),
                         colours::text, Align::right);
        }
        builder.go_down(i + 1 < bars.size() && bars[i + 1].row.label == row.label ? 1 : 1.45F);
    }
    add_axis(builder, scale, top);
    if (std::ranges::any_of(bars, passes_the_peak, &RaceBar::row)) builder.note(why_past_the_peak);
    return builder.chart;
}

}  // namespace juliascope
