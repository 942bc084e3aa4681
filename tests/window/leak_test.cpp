// The window must give back all the memory that it takes.
#include <algorithm>
#include <numeric>
#include <utility>

#include "render/base/text.h"
#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

class LeakTest : public WindowTest {
protected:
    // Does some of everything, and undoes it. Returns the bytes that are then allocated.
    long lap() {
        const auto keys = [&](const std::string& names) {
            input(Words{"key", "--delay", "2"} + words_of(names));
        };
        keys("Left plus bracketleft p ctrl+c o F1");
        input(
            words_of("key Escape mousemove 500 200 click --delay 1 4 mousedown 1 mousemove 520 230 "
                     "mouseup 1"));
        keys("o m s n");
        EXPECT_TRUE(shows("Moved c to"));
        EXPECT_TRUE(eventually([&] { return report().at("exact").get<bool>(); }));
        keys("s ctrl+v h h");
        input({"key", "--delay", "2", "--repeat", "12", "ctrl+z"});
        keys("Escape");
        rest();
        return report().at("allocated_bytes");
    }
};

// Every lap does the same work and ends where it began, so a leak adds to every lap. A buffer that
// is used for the first time adds to only one, and so the typical lap is judged: the median. If
// those first uses happen to come close together, more laps outweigh them. NVIDIA's driver takes a
// little on most laps and frees it all on others. So in a long run, the growth counts as a leak
// only if it also shows over several laps at once.
TEST_F(LeakTest, LapsOfTheSameWorkLeaveNoMemoryBehind) {
    constexpr long most_bytes_a_lap = 1024;
    // glibc would count the freed blocks that each thread keeps at hand as allocated.
    environment.emplace_back("GLIBC_TUNABLES=glibc.malloc.tcache_count=0");
    write_text(home / ".local/state/juliascope/window.toml", "baseline_paused = true");
    open({"--size", "640x480"});
    const Scene first = scene();
    lap();
    long allocated = lap();
    if (allocated == 0) GTEST_SKIP() << "this C library does not count what is allocated";

    std::vector<long> growth;
    const auto median_over = [&](long laps) {
        std::vector<long> means;
        for (auto end = growth.begin() + laps - 1; end != growth.end(); ++end)
            means.push_back(std::accumulate(end + 1 - laps, end + 1, 0L) / laps);
        std::ranges::sort(means);
        return means[means.size() / 2];
    };
    const auto median = [&] {
        return std::min(median_over(1), median_over(std::max(1L, std::ssize(growth) / 8)));
    };
    while (growth.size() < 5 || (median() >= most_bytes_a_lap && growth.size() < 45)) {
        const long before = std::exchange(allocated, lap());
        growth.push_back(allocated - before);
        ASSERT_EQ(scene(), first);
    }
    RecordProperty("growth", testing::PrintToString(growth));
    EXPECT_LT(median(), most_bytes_a_lap) << testing::PrintToString(growth);
}

}  // namespace
}  // namespace juliascope::test
