#include "app/lab/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "app/lab/loaded_case.h"
#include "app/lab/mistakes.h"
#include "app/simulator/simulated_gpu.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// The comments in a listing are the student's own words, and do not count.
template <typename Test>
bool has_instruction(const Binary& binary, Test is_wanted) {
    return std::ranges::any_of(lines_of(binary.ptx), [&](std::string_view line) {
        return line.starts_with('\t') && is_wanted([&](std::string_view part) {
                   return line.find(part) != std::string_view::npos;
               });
    });
}

}  // namespace

std::string broken_rule(Rule rule, const Compilation& compilation) {
    const Binary& binary = compilation.in(Precision::float32);
    if (rule == Rule::no_double && has_instruction(binary, [](auto has) { return has(".f64"); }))
        return "the float kernel has .f64 instructions. `juliascope lab ptx` shows their lines.";
    if (rule == Rule::shared_atomics && !has_instruction(binary, [](auto has) {
            return (has("atom.") || has("\tred.") || has(" red.")) && has(".shared");
        }))
        return "no atomic goes to shared memory.";
    if (rule == Rule::shuffles && !has_instruction(binary, [](auto has) { return has("shfl."); }))
        return "the kernel has no shuffle.";
    if (rule == Rule::warp_sum &&
        !has_instruction(binary, [](auto has) { return has("shfl.") || has("redux."); }))
        return "no warp adds up its lanes' sums, as cg::reduce does.";
    return "";
}

simulator::Traffic traffic_of_transposing(const Compilation& compilation, double limit_s) {
    simulator::SimulatedGpu gpu(compilation.source_name, limit_s);
    const Case one = transpose_case("", {256, 128});
    LoadedCase(gpu, exercise_named(compilation.exercise), compilation.binaries.front(), one,
               [](bool) {})
        .run();
    return gpu.last_launch().traffic;
}

std::string broken_traffic_rule(const simulator::Traffic& traffic) {
    if (traffic.coalescing < 0.9) {
        return fmt::format(
            "on line {}, only {} of the global memory that is moved is used. Neighbouring lanes "
            "should take neighbouring addresses.",
            traffic.coalescing_line, percent_text(traffic.coalescing));
    }
    if (traffic.bank_ways > 1.1) {
        return fmt::format(
            "line {} has {:.3g}-way bank conflicts in shared memory. Words that are 32 apart are "
            "in the same bank.",
            traffic.bank_line, traffic.bank_ways);
    }
    return "";
}

std::string broken_tile_rule(std::span<const std::uint32_t> warps, int width) {
    struct Extent {
        int left;
        int top;
        int right;
        int bottom;
        int pixels = 0;
    };
    std::unordered_map<std::uint32_t, Extent> extents;
    for (std::size_t i = 0; i < warps.size(); ++i) {
        if (warps[i] == never_written) return "the kernel must keep its line that writes `warps`.";
        const int x = static_cast<int>(i) % width;
        const int y = static_cast<int>(i) / width;
        Extent& extent = extents.try_emplace(warps[i], Extent{x, y, x, y}).first->second;
        extent = {std::min(extent.left, x), extent.top, std::max(extent.right, x), y,
                  extent.pixels + 1};
    }
    // The first is whole, while those at the picture's edges may not be.
    const Extent& first = extents.at(warps.front());
    const Size tile{first.right - first.left + 1, first.bottom - first.top + 1};
    if (first.pixels == 32 && tile.area() == 32 && tile.shorter() == 4) return "";
    return fmt::format("the first warp has {} pixels in {} by {}, not a tile of 8 by 4.",
                       first.pixels, tile.width, tile.height);
}

double lane_use_of(std::span<const std::uint32_t> warps, std::span<const std::uint32_t> counts) {
    std::unordered_map<std::uint32_t, std::uint32_t> longest;
    double steps = 0;
    for (std::size_t i = 0; i < warps.size(); ++i) {
        steps += counts[i];
        longest[warps[i]] = std::max(longest[warps[i]], counts[i]);
    }
    double slots = 0;
    for (const auto& [warp, count] : longest) slots += 32.0 * count;
    return slots > 0 ? steps / slots : 1;
}

}  // namespace juliascope
