// What the program does differently on Windows and on a Mac, as far as any system can try it.
#include <gmock/gmock.h>

#include <cfloat>
#include <cmath>

#include "render/base/paths.h"
#include "render/base/text.h"

namespace juliascope::test {
namespace {

TEST(Systems, AWordForWindowsSurvivesItsShellsAndItsSplitting) {
    for (const auto& [text, word] : {std::pair{"spiral", "spiral"},
                                     {"-0.8,0.156", R"("-0.8,0.156")"},
                                     {"", R"("")"},
                                     {R"(a\b c\)", R"("a\b c\\")"},
                                     {R"(a\"b)", R"("a\\\"b")"}})
        EXPECT_EQ(shell_word(text, System::windows), word);
}

TEST(Systems, APathOnAServerIsFullAlready) {
    const std::string shared = this_system == System::windows ? R"(\\server\share\a)" : "/share/a";
    EXPECT_EQ(full_path(shared).string(), shared);
    EXPECT_EQ(full_path("a"), std::filesystem::current_path() / "a");
}

// Each is wrong if the product is rounded first, even to a wider type. MinGW's own get them wrong.
TEST(Systems, TheLibrarysFmaRoundsOnce) {
    const volatile double wide = 1 + DBL_EPSILON;
    EXPECT_EQ(std::fma(wide, 2 - wide, -1), -DBL_EPSILON * DBL_EPSILON);
    EXPECT_EQ(std::fma(wide, 1.5, -0x1p-200), 1.5 + DBL_EPSILON);
    const volatile float narrow = 1 + FLT_EPSILON;
    EXPECT_EQ(std::fma(narrow, 1.5F, -0x1p-100F), 1.5F + FLT_EPSILON);
}

}  // namespace
}  // namespace juliascope::test
