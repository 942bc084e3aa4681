#include "tests/window/fixture.h"

namespace juliascope::test {
namespace {

// Anything but Quit. The mouse stays below the toolbar for that reason.
Words random_input(Random& random) {
    static const Words keys{"Left",   "Up",          "Right",  "Down",   "plus",
                            "minus",  "bracketleft", "r",      "g",      "o",
                            "p",      "c",           "a",      "b",      "h",
                            "h",      "space",       "Escape", "Escape", "F1",
                            "Return", "BackSpace",   "1",      "7",      "comma",
                            "ctrl+z", "ctrl+y",      "ctrl+c", "ctrl+v", "ctrl+shift+c",
                            "ctrl+o", "ctrl+s",      "ctrl+e", "m",      "s",
                            "n",      "t",           "f",      "x"};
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

TEST_F(WindowTest, ThousandsOfRandomInputsLeaveItAlive) {
    open({"--size", "800x600"});
    Random random(16);
    for (int batch = 0; batch < 50; ++batch) {
        Words commands;
        for (int i = 0; i < 48; ++i) commands = commands + random_input(random);
        input(commands);
    }
    input({"mouseup", "1", "mouseup", "2", "mouseup", "3"});
    EXPECT_TRUE(program->running());
}

}  // namespace
}  // namespace juliascope::test
