#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

// Anything but Quit. The mouse stays below the menu bar for that reason.
Words random_input(Random& random) {
    static const Words keys{"Left",   "Up",          "Right",  "Down",   "plus",
                            "minus",  "bracketleft", "r",      "g",      "o",
                            "p",      "c",           "a",      "b",      "h",
                            "h",      "space",       "Escape", "Escape", "F1",
                            "Return", "BackSpace",   "1",      "7",      "comma",
                            "ctrl+z", "ctrl+y",      "ctrl+c", "ctrl+v", "ctrl+shift+c",
                            "ctrl+o", "ctrl+s",      "ctrl+e", "m",      "s",
                            "n",      "t",           "f"};
    const std::string button = std::to_string(random.pick<int>({1, 1, 1, 2, 3}));
    switch (random.integer(0, 9)) {
        case 0:
        case 1: return {"key", "--delay", "1", random.pick(keys)};
        case 2: return {"mousedown", button};
        case 3: return {"mouseup", "1", "mouseup", button};
        case 4: return {"click", "--delay", "1", "1"};
        case 5: return {"click", "--delay", "1", random.chance(0.6) ? "4" : "5"};
        default:
            return {"mousemove", std::to_string(random.integer(0, 799)),
                    std::to_string(random.integer(30, 599))};
    }
}

long resident_mib(pid_t id) {
    long pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", id)) >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE) >> 20;
}

TEST_F(WindowTest, ThousandsOfRandomInputsLeaveItAliveWithFlatMemory) {
    open({"--size", "800x600"});
    Random random(16);
    std::vector<long> resident;
    for (int batch = 0; batch < 300; ++batch) {
        Words commands;
        for (int i = 0; i < 8; ++i) commands = commands + random_input(random);
        input(commands);
        resident.push_back(resident_mib(program->id()));
    }
    // The least of a stretch, since an export takes memory while it lasts.
    const auto least = [&](int first) {
        return *std::min_element(resident.begin() + first, resident.begin() + first + 30);
    };
    // Each pane keeps its largest buffers and its last reference orbits, so a first use can add
    // much, in any stretch and in several. A leak adds to every stretch, and so the least growth
    // shows it.
    std::vector<long> growth;
    for (int first = 150; first < 300; first += 30)
        growth.push_back(least(first) - least(first - 30));
    RecordProperty("growth_mib", testing::PrintToString(growth));
    EXPECT_LT(std::ranges::min(growth), 3) << testing::PrintToString(resident);
    input({"mouseup", "1", "mouseup", "2", "mouseup", "3"});
}

}  // namespace
}  // namespace juliascope::test
