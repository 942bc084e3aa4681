#include "app/lab/mistakes.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

#include "render/base/text.h"

namespace juliascope {
namespace {

std::string first_mistake(Problem problem, const Case& one, std::size_t index, std::uint32_t got) {
    const auto width =
        static_cast<std::size_t>(problem == Problem::transpose ? one.size.height : one.size.width);
    const auto value = [&](std::uint32_t word) {
        return problem == Problem::sums ? fmt::format("{}", std::bit_cast<float>(word))
                                        : fmt::format("{}", word);
    };
    return fmt::format(
        "{} should be {}, and {}",
        problem == Problem::total ? "the total"
        : one.size.height > 1
            ? fmt::format("column {} of row {}", index % width, index / width)
            : fmt::format("{} {}", problem == Problem::histogram ? "bin" : "entry", index),
        value(one.expected[index]),
        got == never_written ? "was never written" : "is " + value(got));
}

// Whether `holds` is true of every index of the output.
template <typename Test>
bool everywhere(const Evidence& evidence, Test holds) {
    for (std::size_t i = 0; i < evidence.got.size(); ++i) {
        if (!holds(i)) return false;
    }
    return true;
}

std::string hint_for_gaps(const Evidence& evidence) {
    const LaunchDims& dims = evidence.dims;
    const Size size = evidence.one.size;
    const auto written = static_cast<double>(evidence.got.size() - evidence.mistakes.unwritten);
    const double threads = dims.blocks() * dims.block_threads();
    if (written == 0)
        return "Nothing was written. Does the kernel store its result, and can a thread get there?";
    if (dims.blocks() > 1 && written <= dims.block_threads()) {
        return "No more was written than one block has threads. Does the index use blockIdx, as "
               "well as threadIdx?";
    }
    const bool too_low = dims.grid[1] > 1 && 1.0 * dims.grid[1] * dims.block[1] < size.height;
    const bool too_narrow = dims.grid[1] > 1 && 1.0 * dims.grid[0] * dims.block[0] < size.width;
    if (threads < static_cast<double>(size.area()) || too_low || too_narrow) {
        return "The grid does not cover the problem. Round its size up, as (n + block - 1) / block "
               "does, or let each thread loop in steps of gridDim.x * blockDim.x.";
    }
    return "There are threads enough, so some take the same place or leave too soon. A cell's "
           "index is row * width + column.";
}

std::string hint_for_bins(const Evidence& evidence) {
    const std::uint64_t total =
        std::accumulate(evidence.got.begin(), evidence.got.end(), std::uint64_t{0});
    const std::size_t n = evidence.one.size.area();
    const std::string sum =
        fmt::format("The bins add up to {}, for {} counts. ", with_commas(total), with_commas(n));
    if (total == n) return sum + "So some go into the wrong bin.";
    if (total > n) {
        return sum +
               "Shared memory starts as rubbish: clear it, and wait with __syncthreads(). Or is a "
               "count added twice?";
    }
    const std::size_t last = evidence.got.size() - 1;
    if (everywhere(evidence, [&](std::size_t i) {
            return i == last || evidence.got[i] == evidence.one.expected[i];
        }))
        return sum + "Only the last is short. Does the lane that adds to it have every lane's sum?";
    return sum +
           "Additions to one bin need atomicAdd. And a block must wait, with __syncthreads(), "
           "before it hands in its own bins.";
}

std::string hint_for_total(const Evidence& evidence) {
    if (evidence.got[0] > evidence.one.expected[0]) {
        return "The total is too large. After a reduction every lane has the sum, so only one "
               "should add it. And shared memory starts as rubbish.";
    }
    return "The total is too small. Does the thread that adds a group's sum have every thread's "
           "part? Additions to one place need atomicAdd, and a block must sync before it reads its "
           "own sum.";
}

std::string hint_for_picture(const Evidence& evidence) {
    const Case& one = evidence.one;
    const Words32& got = evidence.got;
    const auto width = static_cast<std::size_t>(one.size.width);
    const auto height = static_cast<std::size_t>(one.size.height);
    if (everywhere(evidence, [&](std::size_t i) {
            return got[i] == one.expected[(height - 1 - i / width) * width + i % width];
        }))
        return "The picture is upside down. Row 0 is the top, where y is largest.";
    if (everywhere(evidence, [&](std::size_t i) {
            return got[i] == one.expected[i] || one.expected[i] + 1 >= one.job.max_iter;
        }))
        return "Only the pixels that last to the limit are wrong. Their count is max_iter itself.";
    if (everywhere(evidence,
                   [&](std::size_t i) {
                       return got[i] + 1 >= one.expected[i] && got[i] <= one.expected[i] + 1;
                   }) &&
        2 * evidence.mistakes.wrong > got.size()) {
        return "The counts are off by one. Test before each step, so that a point that starts "
               "outside has the count 0.";
    }
    if (everywhere(evidence, [&](std::size_t i) { return got[i] <= 1; }))
        return "No count is over 1. The steps need a loop.";
    if (one.is_half && evidence.right_in_other_precision) {
        return "In half, too, each fma must round only once. a * b + c rounds twice.";
    }
    if (evidence.right_in_other_precision) {
        return one.precision == Precision::float64
                   ? "It is right in float, but not in double. Is a variable float where it should "
                     "be Real, or is there an fmaf?"
                   : "It is right in double, but not in float. A double variable, or a literal "
                     "such as 2.0, rounds in other places than float does.";
    }
    if (one.job.pixel.im != 0 && 10 * evidence.mistakes.wrong > got.size())
        return "This view is turned, so pixel_im is not 0. point_of() allows for that.";
    if (10 * evidence.mistakes.wrong < got.size() || one.job.pixel.re < 1e-5) {
        return "Only counts near the set's edge seem wrong, where any error grows. Round in the "
               "same places as escape_count() in lab.cuh does, with fma.";
    }
    return "Compare the step with escape_count() in lab.cuh. The next y needs the old x, and the "
           "test is against radius_squared.";
}

}  // namespace

Mistakes find_mistakes(Problem problem, const Case& one, std::span<const std::uint32_t> got,
                       std::size_t stray) {
    Mistakes mistakes;
    mistakes.stray = stray;
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (got[i] == one.expected[i]) continue;
        ++(got[i] == never_written ? mistakes.unwritten : mistakes.wrong);
        if (mistakes.first.empty()) mistakes.first = first_mistake(problem, one, i, got[i]);
    }
    return mistakes;
}

std::string mistakes_text(const Mistakes& mistakes) {
    std::string text = fmt::format("{} wrong, {} never written", with_commas(mistakes.wrong),
                                   with_commas(mistakes.unwritten));
    if (mistakes.stray > 0)
        text += fmt::format(", {} written outside the output", with_commas(mistakes.stray));
    return text;
}

std::string hint_for(const Evidence& evidence) {
    if (evidence.mistakes.stray > 0) {
        return "The kernel writes outside its output. Blocks come whole, so a thread must check "
               "that its place exists: both its column and its row, if it has those.";
    }
    if (evidence.problem == Problem::histogram) return hint_for_bins(evidence);
    if (evidence.problem == Problem::total) return hint_for_total(evidence);
    if (evidence.mistakes.unwritten > 0) return hint_for_gaps(evidence);
    if (evidence.problem == Problem::transpose && !evidence.unsteady) {
        return "The cell at row * width + column goes to column * height + row. The output has "
               "other sides than the input, so it needs a test of its own for the edges.";
    }
    if (evidence.unsteady || evidence.problem == Problem::edges) {
        return "This looks like a race: two threads write one place, or one reads what another has "
               "yet to write.";
    }
    if (evidence.problem == Problem::sums)
        return "Each sum takes the two numbers at its own index: a[i] and b[i].";
    if (evidence.problem == Problem::labels)
        return "The cell at row * width + column gets 1000 * row + column. x runs along a row.";
    return hint_for_picture(evidence);
}

}  // namespace juliascope
