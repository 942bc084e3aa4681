// Costs, each as a group of bars: the good way, the costly way, and perhaps more for scale.
#include <fmt/format.h>

#include <map>

#include "app/gui/charts/lesson_charts.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

std::string explanation_of(const std::string& cost) {
    static const std::map<std::string_view, std::string_view> all{
        {"literal",
         "Kernel time. Writing 2.0 for 2.0f turns a whole line of a float kernel into double."},
        {"memory",
         "From the launch until the CPU has read every count. Managed pages cross over one fault "
         "at a time."},
        {"transfer",
         "A whole frame, without the swap. With interop the counts never leave the GPU. The host "
         "copy goes through pinned memory."},
        {"overlap",
         "A picture goes to the host in 8 bands. With several streams, one band is copied while "
         "the next is computed."},
        {"graph",
         "Each row of the picture has a launch of its own. A graph records them once, and one call "
         "replays them all."}};
    return all.contains(cost) ? std::string(all.at(cost)) : "";
}

// One cost's rows, for each machine.
struct CostGroup {
    std::string cost;
    std::vector<std::vector<const Measurement*>> rows;
};

// In the order in which the costs first appear.
std::vector<CostGroup> groups_of(std::span<const Series> all) {
    std::vector<CostGroup> groups;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t machine = 0; machine < all.size(); ++machine) {
        for (const Measurement& row : all[machine].rows) {
            const auto [place, is_new] = places.try_emplace(row.cost, groups.size());
            if (is_new) groups.push_back({row.cost, decltype(CostGroup::rows)(all.size())});
            groups[place->second].rows[machine].push_back(&row);
        }
    }
    return groups;
}

void add_group(ChartBuilder& builder, const CostGroup& group) {
    const std::size_t machines = group.rows.size();
    double longest_ms = 0;
    for (const auto& rows : group.rows) {
        for (const Measurement* row : rows) longest_ms = std::max(longest_ms, row->time.median_ms);
    }
    const float em = builder.style.type;
    const float left = 10 * em;
    const float width = std::max(em, builder.style.width - left - 13 * em);
    builder.go_down(0.4F);
    for (std::size_t machine = 0; machine < machines; ++machine) {
        std::vector<double> times_ms;
        for (const Measurement* row : group.rows[machine]) {
            const double ms = times_ms.emplace_back(row->time.median_ms);
            const std::size_t place = std::min<std::size_t>(times_ms.size() - 1, 2);
            constexpr std::array by_place{colours::accent, colours::error, colours::dim};
            builder.text(0, plain_text(row->label, 22));
            builder.bar(left, width * static_cast<float>(ms / longest_ms),
                        machines > 1 ? machine_colour(machine) : by_place.at(place),
                        duration_text(ms) +
                            (place == 1 ? "   " + short_number(ms / times_ms[0]) + "×" : ""));
            if (place == 0) {
                builder.text(builder.style.width,
                             fmt::format("{}×{}", row->size.width, row->size.height), colours::dim,
                             Align::right);
            }
            builder.go_down(1.25F);
        }
    }
    builder.note(explanation_of(group.cost));
}

}  // namespace

Chart costs_chart(std::string title, std::span<const Series> all, const ChartStyle& style) {
    ChartBuilder builder(style);
    add_heading(builder, std::move(title), all);
    if (all.empty()) return builder.chart;
    const Measurement& first = all[0].rows.front();
    builder.note(fmt::format(
        "In float, with no shortcuts{}.{}", first.part == Part::costs ? ", on " + first.scene : "",
        first.formula.empty() ? "" : " The stray double is shown only for z^2 + c."));
    for (const CostGroup& group : groups_of(all)) add_group(builder, group);
    return builder.chart;
}

}  // namespace juliascope
