// The report for people.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "app/bench/report.h"

namespace juliascope {
namespace {

using Rows = std::vector<Measurement>;

Rows where(const Rows& rows, const std::function<bool(const Measurement&)>& test) {
    Rows found;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(found), test);
    return found;
}

std::string percent(std::optional<double> share) {
    return share ? fmt::format("{:.1f}%", 100 * *share) : "";
}

std::string time_text(const Measurement& row) {
    return (row.sample_share < 1 ? "~" : "") + short_number(row.time.median_ms) +
           (row.time.scattered() ? "?" : " ");
}

std::string machine_text(const MachineReport& machine) {
    std::string text = fmt::format("CPU: {}, {}, {} threads\n", machine.cpu,
                                   machine.instruction_set, machine.threads);
    if (!machine.gpu) return text;
    return text +
           fmt::format(
               "GPU: {}, {}, CUDA {}, driver {}\n"
               "     measured peak {} T/s in float and {} T/s in double; stated ratio {}:1\n",
               machine.gpu->name, machine.gpu->architecture, machine.cuda.toolkit,
               machine.cuda.driver, short_number(machine.float_peak / 1e12),
               short_number(machine.double_peak / 1e12), machine.gpu->float_to_double_ratio);
}

// One scene: a line for each entry, with its precisions side by side.
std::string race_text(const Rows& rows) {
    const Measurement& first = rows.front();
    const Rows lines =
        where(rows, [&](const Measurement& row) { return row.precision == first.precision; });
    std::string text =
        fmt::format("\n{}: {}{}x{}, limit {}, mean count {:.1f}", first.scene,
                    first.formula.empty() ? "" : first.formula + ", ", first.size.width,
                    first.size.height, first.max_iter,
                    static_cast<double>(first.iterations) / static_cast<double>(first.size.area()));
    if (first.differs_from_double) {
        text += fmt::format("; {} of counts differ between {} and {}",
                            percent(first.differs_from_double), name_of(first.precision),
                            name_of(rows.back().precision));
    }
    text += fmt::format("\n  {:<22}{:<10}", "", "shortcuts");
    for (std::size_t i = 0; i < rows.size(); i += lines.size()) {
        text += fmt::format("{:>7} ms {:>9}{:>7} ", name_of(arithmetic_of(rows[i].precision)),
                            "speed-up", "peak");
    }
    const bool both = rows.size() > lines.size();
    text += fmt::format("{}{:>7}\n", both ? " double/float" : "",
                        lines.back().occupancy ? "lanes" : "");

    for (std::size_t line = 0; line < lines.size(); ++line) {
        const Measurement& entry = lines[line];
        text += fmt::format("  {:<22}{:<10}", entry.label, entry.settings.shortcuts ? "on" : "off");
        for (std::size_t i = line; i < rows.size(); i += lines.size()) {
            text += fmt::format("{:>11}{:>9}{:>7} ", time_text(rows[i]),
                                rows[i].speedup ? short_number(*rows[i].speedup) + "x" : "",
                                percent(rows[i].peak_fraction));
        }
        if (both)
            text += fmt::format("{:>13.2f}",
                                rows[line + lines.size()].time.median_ms / entry.time.median_ms);
        text += fmt::format("{:>7}", percent(entry.lane_use));
        if (entry.differs_from_exact)
            text += "  " + percent(entry.differs_from_exact) + " of counts differ";
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
        for (const auto& [title, ms] :
             {std::pair{"with fractions", &Measurement::with_fractions_ms},
              {"from a new scene", &Measurement::scene_to_counts_ms}}) {
            if (!(entry.*ms)) continue;
            text += fmt::format("    {:<30}", title);
            for (std::size_t i = line; i < rows.size(); i += lines.size())
                text += fmt::format("{:>10}{:18}", short_number(*(rows[i].*ms)), "");
            text.erase(text.find_last_not_of(' ') + 1);
            text += '\n';
        }
    }
    if (rows.back().preparation_ms) {
        text += fmt::format("  preparation on the host, apart from the kernel: {} ms\n",
                            short_number(*rows.back().preparation_ms));
    }
    return text;
}

std::string summary_text(const Rows& rows) {
    std::string text;
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        const auto of = [&](std::string_view kernel) {
            return where(rows, [&](const Measurement& row) {
                return row.kernel() == kernel && row.precision == precision &&
                       !row.settings.shortcuts && row.formula.empty();
            });
        };
        const Rows naive = of("naive");
        const Rows tuned = of("tuned");
        if (naive.empty() || naive.size() != tuned.size()) continue;
        std::vector<double> gains;
        std::vector<double> with_fractions;
        for (std::size_t i = 0; i < naive.size(); ++i) {
            const double ms = tuned[i].time.median_ms;
            gains.push_back(naive[i].time.median_ms / ms);
            with_fractions.push_back(tuned[i].with_fractions_ms.value_or(ms) / ms);
        }
        text += fmt::format(
            "tuned over naive in {}, shortcuts off, geometric mean of {} scenes: {:.2f}x; "
            "fractions add {}\n",
            name_of(precision), gains.size(), geometric_mean(gains),
            percent(geometric_mean(with_fractions) - 1));
    }
    if (std::ranges::any_of(rows, passes_the_peak)) text += fmt::format("{}\n", why_past_the_peak);
    return text.empty() ? text : "\n" + text;
}

std::string sweep_text(const Rows& rows) {
    const Measurement& first = rows.front();
    std::string text =
        fmt::format("\nLaunch sweep: {} on {}, {}x{}; ms and occupancy by block shape",
                    first.kernel(), first.scene, first.size.width, first.size.height);
    int height = 0;
    for (const Measurement& row : rows) {
        const Size block = row.settings.launch.block.value_or(Size{});
        if (block.height != height) text += "\n";
        height = block.height;
        text += fmt::format("{:>9} {:>7}{:>3.0f}%", fmt::format("{}x{}", block.width, block.height),
                            time_text(row), 100 * row.occupancy.value_or(0));
    }
    return text + "\n";
}

std::string costs_text(const Rows& rows) {
    std::string text = fmt::format("\nCosts, on {} in float\n", rows.front().scene);
    for (std::size_t i = 0; i + 1 < rows.size(); i += 2) {
        const Measurement& good = rows[i];
        const Measurement& bad = rows[i + 1];
        text += fmt::format("  {:<15}{:>8}ms   {:<22}{:>8}ms {:>7}x   at {}x{}\n", good.label,
                            time_text(good), bad.label, time_text(bad),
                            short_number(bad.time.median_ms / good.time.median_ms), good.size.width,
                            good.size.height);
    }
    return text;
}

std::string streams_text(const Rows& rows) {
    std::string text;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Measurement& row = rows[i];
        if (i == 0 || row.cost != rows[i - 1].cost) {
            text += fmt::format(
                "\n{}: {}x{}, limit {}\n",
                row.cost == "graph" ? "A launch for each row" : "A picture to the host, in 8 bands",
                row.size.width, row.size.height, row.max_iter);
        }
        text += fmt::format("  {:<22}{:>8}ms\n", row.label, time_text(row));
    }
    return text;
}

std::string exports_text(const Rows& rows) {
    std::string text = fmt::format(
        "\nWhole jobs, with CUDA already started. A stage is in ms a frame, summed over the "
        "threads.\n"
        "  {:<26}{:<10}{:>10}{:>7}{:>9} {:>9}",
        "", "back end", "size", "frames", "ms", "frames/s");
    for (const std::string_view name : export_stage_names) text += fmt::format("{:>10}", name);
    for (const Measurement& row : rows) {
        text += fmt::format("\n  {:<26}{:<10}{:>10}{:>7}{:>10}", row.label,
                            name_of(row.settings.backend),
                            fmt::format("{}x{}", row.size.width, row.size.height),
                            row.frames.value_or(1), time_text(row));
        if (!row.stages) continue;
        text += fmt::format("{:>9}", short_number(1000 * *row.frames / row.time.median_ms));
        for (const double ms : row.stages->ms) text += fmt::format("{:>10.2f}", ms / *row.frames);
    }
    return text + "\n";
}

std::string stack_text(const Rows& rows) {
    std::string text = fmt::format("\nLayers of colouring, in ms\n{:>77}{:>10}{:>10}{:>17}{:>10}\n",
                                   "first ", "second ", "ratio", "painted: first ", "second ");
    for (std::size_t i = 0; i + 3 < rows.size(); i += 4) {
        const Measurement& row = rows[i];
        text += fmt::format(
            "  {:<11}{:<11}{:<6}{:>11}  {:<24}{:>10}{:>10}{:>9.2f}x{:>17}{:>10}{:>9.2f}x\n",
            row.scene, name_of(row.precision), name_of(row.settings.backend),
            fmt::format("{}x{}", row.size.width, row.size.height),
            row.label + ", " + rows[i + 1].label, time_text(row), time_text(rows[i + 1]),
            rows[i + 1].time.median_ms / row.time.median_ms, time_text(rows[i + 2]),
            time_text(rows[i + 3]), rows[i + 3].time.median_ms / rows[i + 2].time.median_ms);
    }
    return text;
}

}  // namespace

std::string as_table(const BenchReport& report) {
    const auto part = [&](Part which) {
        return where(report.rows, [&](const Measurement& row) { return row.part == which; });
    };
    std::string text = machine_text(report.machine);
    const Rows races = part(Part::race);
    for (std::size_t i = 0; i < races.size();) {
        const Rows scene =
            where(races, [&](const Measurement& row) { return row.scene == races[i].scene; });
        text += race_text(scene);
        i += scene.size();
    }
    text += summary_text(races);
    if (const Rows rows = part(Part::sweep); !rows.empty()) text += sweep_text(rows);
    if (const Rows rows = part(Part::costs); !rows.empty()) text += costs_text(rows);
    text += streams_text(part(Part::streams));
    if (const Rows rows = part(Part::exports); !rows.empty()) text += exports_text(rows);
    if (const Rows rows = part(Part::stack); !rows.empty()) text += stack_text(rows);
    return text + "\nTimes are medians. ~ is scaled up from a sample of the pixels; ? scatters.\n";
}

}  // namespace juliascope
