#include "app/lab/result_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

std::string sides_text(std::span<const unsigned> sides) {
    while (sides.size() > 1 && sides.back() == 1) sides = sides.first(sides.size() - 1);
    return fmt::format("{}", fmt::join(sides, "x"));
}

std::string title_of(const CaseResult& one) {
    std::string title = fmt::format("{}, {}", one.name, one.size.width);
    if (one.size.height > 1) title += fmt::format("x{}", one.size.height);
    if (one.precision != Precision::automatic) title += fmt::format(", {}", name_of(one.precision));
    return title;
}

nlohmann::ordered_json fields_of(const CaseResult& one) {
    nlohmann::ordered_json fields{{"name", one.name},
                                  {"width", one.size.width},
                                  {"height", one.size.height},
                                  {"grid", one.dims.grid},
                                  {"block", one.dims.block},
                                  {"wrong", one.mistakes.wrong},
                                  {"never_written", one.mistakes.unwritten},
                                  {"written_outside", one.mistakes.stray}};
    if (one.precision != Precision::automatic) fields["precision"] = name_of(one.precision);
    if (one.time.runs == 0 || one.mistakes.any()) return fields;
    fields.update({{"median_ms", one.time.median_ms},
                   {"lower_quartile_ms", one.time.lower_quartile_ms},
                   {"upper_quartile_ms", one.time.upper_quartile_ms},
                   {"runs", one.time.runs},
                   {"registers", one.registers},
                   {"occupancy", one.occupancy}});
    if (one.lane_use > 0) fields["lane_use"] = one.lane_use;
    for (const auto& [kernel, ms] : one.rivals_ms) fields[kernel + "_ms"] = ms;
    return fields;
}

}  // namespace

std::string timing_text(const CaseResult& one) {
    std::string text = fmt::format("{}: {}{}\n  {}, {} registers a thread, occupancy {:.0f}%",
                                   title_of(one), duration_text(one.time.median_ms),
                                   one.time.scattered() ? ", but the runs scatter" : "",
                                   launch_text(one.dims), one.registers, 100 * one.occupancy);
    if (one.lane_use > 0) text += fmt::format(", {} of lanes at work", percent_text(one.lane_use));
    const char* separator = "\n  built in: ";
    for (const auto& [kernel, ms] : one.rivals_ms)
        text += fmt::format("{}{} {}", std::exchange(separator, ", "), kernel, duration_text(ms));
    return one.share < 1 ? text + "\n  " + shrinking_text(one) : text;
}

std::string shrinking_text(const CaseResult& one) {
    return fmt::format("This GPU drives a display, so the picture is shrunk to {}x{}.",
                       one.size.width, one.size.height);
}

std::string grade_text(const CheckResult& result) {
    const std::string grade =
        as_sentence(std::string(grade_names.at(static_cast<std::size_t>(result.grade))));
    return result.problem.empty() ? grade + "." : grade + ": " + result.problem;
}

std::string launch_text(const LaunchDims& dims) {
    return fmt::format("{} block{} of {}", sides_text(dims.grid), dims.blocks() == 1 ? "" : "s",
                       sides_text(dims.block));
}

std::string as_text(const LabReport& report) {
    const CheckResult& result = report.result;
    std::string text;
    if (!result.gpu.empty())
        text = fmt::format("Exercise {}, on {}\n", report.compilation.exercise, result.gpu);
    for (const CaseResult& one : result.cases) {
        text += fmt::format("  {:<42}{}\n", title_of(one),
                            one.mistakes.any() ? mistakes_text(one.mistakes) : "right");
    }
    for (const CaseResult& one : result.cases) {
        if (one.time.runs > 0 && !one.mistakes.any()) text += timing_text(one) + "\n";
    }
    if (!result.printed.empty()) text += "The kernel printed:\n" + result.printed;
    text += grade_text(result) + "\n";
    return result.hint.empty() ? text : text + "Hint: " + result.hint + "\n";
}

std::string as_json(const LabReport& report) {
    using Json = nlohmann::ordered_json;
    const CheckResult& result = report.result;
    Json json{{"juliascope", JULIASCOPE_VERSION},
              {"file", report.file.path},
              {"exercise", report.compilation.exercise},
              {"grade", grade_names.at(static_cast<std::size_t>(result.grade))},
              {"problem", result.problem},
              {"hint", result.hint},
              {"gpu", result.gpu},
              {"diagnostics", Json::array()},
              {"cases", Json::array()},
              {"printed", result.printed},
              {"source", report.file.source}};
    for (const Diagnostic& one : report.compilation.diagnostics) {
        json["diagnostics"].push_back({{"kind", one.is_error ? "error" : "warning"},
                                       {"line", one.line},
                                       {"column", one.column},
                                       {"message", one.message}});
    }
    for (const CaseResult& one : result.cases) json["cases"].push_back(fields_of(one));
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string source_in_json(std::string_view text) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.contains("source") || !json["source"].is_string())
        throw InputError("that .json file is not what `juliascope lab check --json` writes.");
    return json["source"];
}

}  // namespace juliascope
