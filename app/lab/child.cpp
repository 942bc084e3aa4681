#include "app/lab/child.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "app/lab/wire.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr std::size_t most_output_bytes = std::size_t{1} << 30;

// Gives the child's exit status, or 0 as soon as its reply is there: after a kernel's crash, a
// driver can take long to let a process go. A child keeps its own time limits, so that it ends even
// if this process is killed.
template <typename Order>
int exchange(Subprocess& process, const Order& order, const std::atomic<bool>* cancel) {
    const std::string bytes = to_wire(order);
    process.write(std::as_bytes(std::span(bytes)), cancel);
    while (!process.output_ends_with(wire_end)) {
        throw_if_cancelled(cancel);
        if (const std::optional<int> status = process.wait_briefly()) return *status;
    }
    return 0;
}

std::string first_lines(std::string_view text) {
    constexpr std::size_t most = 10;
    const std::vector<std::string_view> lines = lines_of(text.substr(0, 8192));
    std::string shown;
    for (std::size_t i = 0; i < std::min(most, lines.size()); ++i)
        shown += plain_text(trimmed(lines[i])) + '\n';
    return lines.size() > most ? shown + "...\n" : shown;
}

// What the child said as it refused, without the program's name. It is empty after a crash.
std::string complaint_of(const Subprocess& process) {
    constexpr std::string_view name = "juliascope: ";
    const std::string errors = process.errors();
    if (!errors.starts_with(name)) return "";
    return plain_text(trimmed(std::string_view(errors).substr(name.size())), 2000);
}

Compilation compile_part(const std::filesystem::path& program, CompileOrder order,
                         const std::atomic<bool>* cancel) {
    // NVRTC 13.0 crashes when it is asked for a kernel whose parameters have an error. A second try
    // that names no kernel gets the error message.
    int status = 0;
    for (const bool only_diagnose : {false, true}) {
        order.only_diagnose = only_diagnose;
        Subprocess process({program.string(), "lab", "child", "compile"});
        status = exchange(process, order, cancel);
        std::string output = process.output(most_output_bytes);
        if (std::optional<Compilation> compilation = take_from_wire<Compilation>(output))
            return *compilation;
        if (const std::string why = complaint_of(process); !why.empty())
            throw std::runtime_error(why);
    }
    return {
        "", 0, {{true, 0, 0, fmt::format("the compiler crashed, with status {}.", status)}}, {}};
}

}  // namespace

CompileOrder compile_order(const std::filesystem::path& path, std::string source,
                           const GpuSurvey& survey, int device) {
    CompileOrder order{path.string(), std::move(source)};
    for (const GpuInfo& gpu : survey.devices) {
        if (gpu.index != device || gpu.architecture.empty()) continue;
        order.architecture = std::stoi(gpu.architecture.substr(std::string_view("sm_").size()));
        order.driver = std::stoi(survey.driver);
    }
    return order;
}

// Each part has a process, since NVRTC's threads take turns at most of its work.
Compilation compile_in_child(const std::filesystem::path& program, CompileOrder order,
                             const std::atomic<bool>* cancel) {
    std::vector<std::future<Compilation>> parts(parts_to_compile(order.source));
    for (order.part = 0; order.part < parts.size(); ++order.part)
        parts[order.part] = std::async(std::launch::async, compile_part, program, order, cancel);

    Compilation whole;
    for (std::future<Compilation>& future : parts) {
        Compilation part = future.get();
        for (const Diagnostic& one : part.diagnostics) {
            if (std::ranges::count(whole.diagnostics, one) == 0) whole.diagnostics.push_back(one);
        }
        whole.exercise = part.exercise;
        whole.architecture = part.architecture;
        whole.source_name = part.source_name;
        if (!part.binaries.empty()) whole.binaries.push_back(std::move(part.binaries.front()));
    }
    if (whole.binaries.size() < parts.size()) whole.binaries.clear();
    return whole;
}

CheckChild::CheckChild(const std::filesystem::path& program, std::optional<int> device)
    : process_({program.string(), "lab", "child", device ? std::to_string(*device) : "simulate"}) {}

CheckResult CheckChild::check(const CheckOrder& order, const std::atomic<bool>* cancel) {
    const int status = exchange(process_, order, cancel);
    std::string output = process_.output(most_output_bytes);
    if (std::optional<CheckResult> result = take_from_wire<CheckResult>(output)) {
        // A failed assert() goes to standard error.
        result->printed = first_lines(result->printed + process_.errors() + output.substr(0, 8192));
        return *result;
    }
    CheckResult result;
    result.problem = complaint_of(process_);
    if (!result.problem.empty()) return result;
    result.grade = Grade::crashed;
    result.problem = fmt::format("the process that ran it ended with status {}.", status);
    return result;
}

}  // namespace juliascope
