#include "app/lab/ladder.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "app/lab/lab_files.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

using Paths = std::vector<std::string_view>;

// Empty unless the line includes a file of the project.
std::string_view included_by(std::string_view line) {
    constexpr std::string_view start = "#include \"";
    if (!line.starts_with(start)) return {};
    line.remove_prefix(start.size());
    return line.substr(0, line.find('"'));
}

// Adds the files that `path` needs and that end in `ending`, each after those that it needs itself.
// NOLINTNEXTLINE(misc-no-recursion): it goes as deep as the includes do.
void add_parts(std::string_view path, std::string_view ending, Paths& parts) {
    for (const std::string_view line : lines_of(lab_files().at(path))) {
        const std::string_view part = included_by(line);
        if (!part.ends_with(ending) || !lab_files().contains(part) ||
            std::ranges::count(parts, part) > 0)
            continue;
        add_parts(part, ending, parts);
        parts.push_back(part);
    }
}

// Without the lines that tie it to other files, and the gaps that they leave.
std::string body_of(std::string_view path) {
    std::string text;
    for (const std::string_view line : lines_of(lab_files().at(path))) {
        if (line == "#pragma once" || !included_by(line).empty()) continue;
        if (!line.empty() || !text.ends_with("\n\n")) text.append(line) += '\n';
    }
    return text;
}

std::string heading(std::string_view path) {
    return fmt::format("\n// ---- {} ----\n\n", path);
}

std::string path_of(const KernelInfo& kernel) {
    return fmt::format("cuda/kernels/{}.cu", kernel.file);
}

std::string start_of(const KernelInfo& kernel) {
    return " " + kernel.file + "(const Frame<T> frame";
}

std::string launch_function(const KernelInfo& kernel) {
    const char* rest = "";
    switch (kernel.layout) {
        case Layout::one_per_pixel:
            rest = R"(    const unsigned threads = block.x * block.y;
    return {(work.n + threads - 1) / threads, block};)";
            break;
        case Layout::block_patches:
            rest = R"(    const unsigned across = (work.width + block.x - 1) / block.x;
    const unsigned down = (work.height + block.y - 1) / block.y;
    return {across * down, block};)";
            break;
        case Layout::warp_tiles:
            rest = R"(    const unsigned across = (work.width + tile_width - 1) / tile_width;
    const unsigned down = (work.height + tile_height - 1) / tile_height;
    const unsigned threads = block.x * block.y;
    return {(across * down * warp_size + threads - 1) / threads, block};)";
            break;
        case Layout::shared_tiles:
            rest = R"(    const unsigned parking_bytes = block.x * block.y * sizeof(Orbit<double>);
    return {work.multiprocessors, block, parking_bytes};)";
            break;
    }
    return fmt::format(R"(
using namespace juliascope;

// What would stand in julia<<<grid, block, shared_bytes>>>(...).
__host__ __device__ Launch launch(Work work) {{
    const dim3 block({}, {});
{}
}}
)",
                       kernel.default_block.width, kernel.default_block.height, rest);
}

// The built-in kernel chooses between four copies of its code, which take seconds to compile.
constexpr std::string_view tuned_for_counts = R"(
    // The lab asks for counts alone, with no shortcuts.
    Frame<T> only_counts = without_trap(frame);
    only_counts.mirror = 0;
    only_counts.out.fractions = nullptr;

    // Short steps cannot take a real c. For that, the built-in kernel calls
    // keep_lanes_busy<PlainSteps>, which is faster than this but doubles the time to compile.
    if (!frame.can_shorten) return one_by_one(only_counts, tiles);
    keep_lanes_busy<ShortSteps>(only_counts, tiles);)";

// The file's last function hands its kernel to the program, which the lab has no use for.
std::string kernel_part(const KernelInfo& kernel) {
    std::string text = body_of(path_of(kernel));
    const std::size_t handing = text.find("KernelCode ");
    text.erase(handing, text.find("\n}\n\n", handing) + 4 - handing);
    const std::size_t name = text.find(start_of(kernel)) + 1;
    text.replace(name, kernel.file.size(), "julia");
    if (kernel.file == "tuned") {
        const std::size_t body = text.find('\n', name);
        text.replace(body, text.find("\n}\n", body) - body, tuned_for_counts);
    }
    return text;
}

}  // namespace

std::string rung_source(const KernelInfo& kernel) {
    Paths parts;
    add_parts(path_of(kernel), ".cuh", parts);
    std::string text(lab_files().at(path_of(kernel)));
    std::ranges::reverse(parts);
    for (const std::string_view part : parts) (text += heading(part)) += lab_files().at(part);
    return text;
}

bool can_copy(const KernelInfo& kernel) {
    const std::string text = body_of(path_of(kernel));
    return text.find(start_of(kernel)) != std::string::npos &&
           text.find("\n}\n\n", text.find("KernelCode ")) != std::string::npos;
}

std::string rung_copy(const KernelInfo& kernel) {
    Paths parts;
    add_parts(path_of(kernel), ".cuh", parts);
    std::string text = "// exercise: ladder\n#include \"lab.cuh\"\n#include \"ladder.cuh\"\n";
    for (const std::string_view part : parts) text += heading(part) + body_of(part);
    text += parts.empty() ? "\n" : heading(path_of(kernel));
    return text + kernel_part(kernel) + launch_function(kernel);
}

std::string ladder_header() {
    constexpr std::string_view own = "assets/lab/ladder.cuh";
    Paths parts;
    add_parts(own, ".h", parts);
    std::string text = body_of(own) + "#pragma once\n";
    for (const std::string_view part : parts) text += heading(part) + body_of(part);
    return text;
}

}  // namespace juliascope
