// The views in tests/samples/cases, whose right values come from iterating in big numbers.
#include <nlohmann/json.hpp>

#include "render/camera/whole_view.h"
#include "render/numbers/typed_values.h"
#include "render/plan/comparison.h"
#include "tests/support/basins.h"
#include "tests/support/files.h"

namespace juliascope::test {
namespace {

TEST(Cases, OfStartsRadiiAndBasinsAreRightWithNoFurtherFlag) {
    int cases = 0;
    for (const auto& file : std::filesystem::directory_iterator(sample("cases"))) {
        const nlohmann::json data = nlohmann::json::parse(read_text(file.path()));
        std::map<std::string, std::string> flags;
        for (const std::string& flag : data.at("args").get<std::vector<std::string>>())
            flags[flag.substr(2, flag.find('=') - 2)] = flag.substr(flag.find('=') + 1);
        const Size size = parse_size(flags.extract("size").mapped());
        Scene scene = scene_of(flags);
        if (!flags.contains("span")) scene.view = framed_view(scene);

        std::vector<std::optional<std::uint32_t>> right;
        for (const nlohmann::json& row : data.at("right")) {
            for (const nlohmann::json& value : row)
                right.push_back(value.is_null() ? std::nullopt
                                                : std::optional(value.get<std::uint32_t>()));
        }
        std::vector<std::uint32_t> got;
        if (data.at("check") == "basin") {
            scene.fix_limit(2000);
            got = basin_numbers(scene, size);
        } else {
            const Job job = Planner().plan(scene, size, true).job;
            const Surface result = compute_on_one_thread(job, counts_only, nullptr);
            for (const std::uint32_t count : result.counts())
                got.push_back(count == job.max_iter ? 1 : 0);
        }
        EXPECT_GE(share_in_right_basin(got, right), 0.99) << file.path().stem();
        ++cases;
    }
    EXPECT_EQ(cases, 12);
}

}  // namespace
}  // namespace juliascope::test
