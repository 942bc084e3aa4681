#include "app/lab/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "app/lab/toolkit_folders.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr auto nowhere = std::string_view::npos;

// One of NVRTC's first lines, such as `a.cu(3): warning #177-D: ...` or `ptxas error : ...`.
struct Complaint {
    std::string_view file;
    Diagnostic diagnostic;
};

int number_at(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::optional<Complaint> complaint_in(std::string_view line) {
    if (line.starts_with(' ')) return std::nullopt;
    const std::size_t place_end = line.find("): ");
    const std::size_t place = line.rfind('(', place_end);
    const bool placed =
        place_end != nowhere && place != nowhere && number_at(line.substr(place + 1)) > 0;
    const std::string_view rest = placed ? line.substr(place_end + 3) : line;
    const std::size_t kind =
        std::min({rest.find("error"), rest.find("fatal"), rest.find("warning")});
    const std::size_t colon = rest.find(": ", kind);
    if (kind == nowhere || colon == nowhere) return std::nullopt;
    return Complaint{placed ? line.substr(0, place) : "",
                     {rest[kind] != 'w', placed ? number_at(line.substr(place + 1)) : 0, 0,
                      plain_text(trimmed(rest.substr(colon + 2)), 600)}};
}

// For these common mistakes, the compiler's own words are of no use to a student.
void reword(Diagnostic& diagnostic) {
    std::string& message = diagnostic.message;
    if (message.find("host functions are not allowed") != nowhere) {
        message =
            "the lab compiles only GPU code. Mark this function __device__, or put it between "
            "#ifndef __CUDACC_RTC__ and #endif if it is for nvcc alone, as main() is.";
    } else if (message.starts_with("Entry function '")) {
        message = "the kernel" + message.substr(message.rfind('\'') + 1);
    } else if (message.find("overloaded function \"fma\" matches") != nowhere) {
        message = "fma needs three floats or three doubles. 2.0 is a double, and 2.0f a float.";
    } else if (message.find("open source file") != nowhere) {
        const bool is_of_cuda = std::ranges::any_of(
            std::array{"\"cuda", "\"cuComplex", "\"cooperative_groups", "\"nv/"},
            [&](const char* start) { return message.find(start) != nowhere; });
        message =
            message.substr(0, message.rfind('"') + 1) +
            (is_of_cuda ? ". CUDA's headers must lie beside NVRTC. " + how_to_get_nvrtc()
                        : ". The lab has the files beside this one, CUDA's own headers, and a "
                          "few standard ones such as <cmath>, <cstdint> and <cstdio>. For "
                          "<complex> and the like, include <cuda/std/complex>.");
    }
}

std::string what_is_needed(const Exercise& exercise, bool of_launch) {
    if (of_launch)
        return "the file must include \"lab.cuh\", and define: __host__ __device__ Launch "
               "launch(Work work)";
    return fmt::format("for the exercise {}, the file must {}define: {}__global__ void {}({})",
                       exercise.name, exercise.has_half ? "include <cuda_fp16.h>, and " : "",
                       exercise.draws() ? "template <typename Real> " : "", exercise.kernel,
                       exercise.parameters);
}

}  // namespace

std::vector<Diagnostic> read_log(std::string_view log, std::string_view name,
                                 std::string_view source, const Exercise& exercise) {
    std::vector<Diagnostic> own;
    std::vector<Diagnostic> of_appendix;
    Diagnostic* last = nullptr;
    for (const std::string_view line : lines_of(log)) {
        if (std::optional<Complaint> complaint = complaint_in(line)) {
            auto& [file, diagnostic] = *complaint;
            last = nullptr;
            if (file != name && diagnostic.message == "expected a \"}\"") {
                own.push_back({true, static_cast<int>(lines_of(source).size()), 0,
                               "the file ends, but a \"{\" is still open"});
                continue;
            }
            if (file == appendix_name || file == "__nv_name_map") {
                const bool of_launch = file == appendix_name && diagnostic.line == 1;
                if (diagnostic.is_error)
                    of_appendix.push_back({true, 0, 0, what_is_needed(exercise, of_launch)});
                continue;
            }
            // CUDA's headers define some of the same macros again, with the same values.
            if (!diagnostic.is_error && diagnostic.message.ends_with("of standard.cuh)")) continue;
            if (file != name && !file.empty()) {
                diagnostic.message =
                    fmt::format("in {}, line {}: {}", plain_text(file),
                                std::exchange(diagnostic.line, 0), diagnostic.message);
            }
            reword(diagnostic);
            last = &own.emplace_back(diagnostic);
        } else if (last != nullptr && last->line > 0 && trimmed(line) == "^") {
            // The line of source above this mark is indented by two.
            last->column = static_cast<int>(line.find('^')) - 1;
        } else if (const std::size_t at = line.find("at line ");
                   last != nullptr && last->line == 0 && at != nowhere && line.ends_with(name)) {
            last->line = number_at(line.substr(at + 8));  // Where the file used that template.
        }
    }
    const auto lacks_header = [](const Diagnostic& one) {
        return std::ranges::any_of(
            std::array{"JuliaView", "Launch", "Work"}, [&](const char* type) {
                return one.message.starts_with(fmt::format("identifier \"{}\" is undefined", type));
            });
    };
    if (source.find("lab.cuh\"") == nowhere && std::ranges::any_of(own, lacks_header))
        own.insert(own.begin(), {true, 0, 0, "the file needs this line: #include \"lab.cuh\""});
    // After a mistake of the file's own, those that follow in the appendix mean nothing.
    if (std::ranges::none_of(own, &Diagnostic::is_error))
        own.insert(own.begin(), of_appendix.begin(), of_appendix.end());
    return own;
}

std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view path) {
    std::string place(path);
    if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
    if (diagnostic.column > 0) place += fmt::format(":{}", diagnostic.column);
    return fmt::format("{}: {}: {}", place, diagnostic.is_error ? "error" : "warning",
                       diagnostic.message);
}

}  // namespace juliascope
