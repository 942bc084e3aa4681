#include "tests/support/basins.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "render/export/fields.h"
#include "render/plan/comparison.h"

namespace juliascope::test {

std::vector<std::uint32_t> basin_numbers(Scene scene, Size size) {
    scene.colouring = colouring_for(Field::basin, {});
    scene.precision = Precision::float64;
    const Job job = scene.chooses_limit ? Planner().plan(scene, size, true).job
                                        : plan_job(scene, size, scene.precision, true);
    const Surface results =
        compute_on_one_thread(job, job.channels_for(channels_of(Field::basin)), nullptr);
    const std::string bytes = values_of(Field::basin, job, results, {0, size.height}).bytes;
    std::vector<std::uint32_t> numbers(size.area());
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
}

double share_in_right_basin(const std::vector<std::uint32_t>& got,
                            const std::vector<std::optional<std::uint32_t>>& right) {
    using Pair = std::pair<std::uint32_t, std::uint32_t>;
    std::map<Pair, int> pixels;
    double judged = 0;
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (const std::optional<std::uint32_t> truth = right.at(i))
            ++judged, ++pixels[{got[i], *truth}];
    }
    std::vector<std::pair<Pair, int>> commonest(pixels.begin(), pixels.end());
    std::ranges::sort(commonest, std::greater(), &std::pair<Pair, int>::second);
    std::set<std::uint32_t> ours;
    std::set<std::uint32_t> theirs;
    double agreeing = 0;
    for (const auto& [pair, count] : commonest) {
        if ((pair.first == 0) != (pair.second == 0) || ours.contains(pair.first) ||
            theirs.contains(pair.second))
            continue;
        ours.insert(pair.first);
        theirs.insert(pair.second);
        agreeing += count;
    }
    return agreeing / judged;
}

}  // namespace juliascope::test
