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

std::string_view real_of(const CaseResult& one) {
    return one.is_half ? "half" : name_of(one.precision);
}

std::string findings_text(const CheckResult& result) {
    std::string text;
    for (const simulator::Finding& one : result.findings)
        text += one.line > 0 ? fmt::format("  line {}: {}\n", one.line, one.message)
                             : "  " + one.message + "\n";
    return text.empty() ? text : "The simulator found:\n" + text;
}

std::string title_of(const CaseResult& one) {
    std::string title = fmt::format("{}, {}", one.name, one.size.width);
    if (one.size.height > 1) title += fmt::format("x{}", one.size.height);
    if (one.precision != Precision::automatic) title += fmt::format(", {}", real_of(one));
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
    if (one.precision != Precision::automatic) fields["precision"] = real_of(one);
    if (!one.is_measured || one.mistakes.any()) return fields;
    if (!one.is_simulated()) {
        fields.update({{"median_ms", one.time.median_ms},
                       {"lower_quartile_ms", one.time.lower_quartile_ms},
                       {"upper_quartile_ms", one.time.upper_quartile_ms},
                       {"runs", one.time.runs},
                       {"occupancy", one.occupancy}});
    }
    fields["registers"] = one.registers;
    if (one.lane_use > 0) fields["lane_use"] = one.lane_use;
    if (one.differs_from_double >= 0) fields["differs_from_double"] = one.differs_from_double;
    if (one.coalescing >= 0)
        fields.update({{"coalescing", one.coalescing}, {"bank_ways", one.bank_ways}});
    for (const auto& [kernel, ms] : one.rivals_ms) fields[kernel + "_ms"] = ms;
    return fields;
}

}  // namespace

std::string timing_text(const CaseResult& one) {
    std::string text = fmt::format(
        "{}: {}{}\n  {}", title_of(one),
        one.is_simulated() ? "simulated, so it has no time" : duration_text(one.time.median_ms),
        !one.is_simulated() && one.time.scattered() ? ", but the runs scatter" : "",
        launch_text(one.dims) + ", " + resources_text(one));
    if (one.lane_use > 0) text += fmt::format(", {} of lanes at work", percent_text(one.lane_use));
    if (one.differs_from_double >= 0 && one.precision != Precision::float64)
        text += fmt::format("\n  {} of the counts are not those of double",
                            percent_text(one.differs_from_double));
    if (one.coalescing >= 0) {
        text +=
            fmt::format("\n  by simulation, {} of the memory moved is used, with {}",
                        percent_text(one.coalescing),
                        one.bank_ways > 1 ? fmt::format("{:.3g}-way bank conflicts", one.bank_ways)
                                          : "no bank conflicts");
    }
    const char* separator = "\n  built in: ";
    for (const auto& [kernel, ms] : one.rivals_ms)
        text += fmt::format("{}{} {}", std::exchange(separator, ", "), kernel, duration_text(ms));
    return one.share < 1 && !one.is_simulated() ? text + "\n  " + shrinking_text(one) : text;
}

std::string resources_text(const CaseResult& one) {
    const std::string text = fmt::format("{} registers a thread", one.registers);
    return one.is_simulated() ? text
                              : fmt::format("{}, occupancy {:.0f}%", text, 100 * one.occupancy);
}

std::string shrinking_text(const CaseResult& one) {
    return fmt::format("{}, so the picture is shrunk to {}x{}.",
                       one.is_simulated() ? "Simulating is slow" : "This GPU drives a display",
                       one.size.width, one.size.height);
}

std::string grade_text(const CheckResult& result) {
    std::string grade =
        as_sentence(std::string(grade_names.at(static_cast<std::size_t>(result.grade))));
    if (result.is_simulated && result.grade != Grade::not_run) grade += " (simulated)";
    if (result.grade == Grade::right && !result.findings.empty())
        return grade + ", but the simulator has found a fault to mend.";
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
        if (one.is_measured && !one.mistakes.any()) text += timing_text(one) + "\n";
    }
    if (!result.printed.empty()) text += "The kernel printed:\n" + result.printed;
    text += findings_text(result) + grade_text(result) + "\n";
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
              {"simulated", result.is_simulated},
              {"diagnostics", Json::array()},
              {"findings", Json::array()},
              {"cases", Json::array()},
              {"printed", result.printed},
              {"source", report.file.source}};
    for (const Diagnostic& one : report.compilation.diagnostics) {
        json["diagnostics"].push_back({{"kind", one.is_error ? "error" : "warning"},
                                       {"line", one.line},
                                       {"column", one.column},
                                       {"message", one.message}});
    }
    for (const simulator::Finding& one : result.findings)
        json["findings"].push_back({{"line", one.line}, {"message", one.message}});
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
