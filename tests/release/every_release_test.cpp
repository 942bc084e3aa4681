// The pictures, flags and names of every release must keep working.
#include "render/formats/open.h"
#include "tests/release/released.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

constexpr Size stored_size{32, 24};

// NOLINTNEXTLINE(misc-multiple-inheritance): that is how a fixture gets a parameter.
class Release : public Command, public testing::WithParamInterface<int> {};

TEST_P(Release, ItsPicturesReopenToTheSameCountsAndColours) {
    int pictures = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(released_file(GetParam(), "pictures"))) {
        if (file.path().extension() != ".png") continue;
        SCOPED_TRACE(file.path().stem());
        EXPECT_THAT(succeed({"render", "--scene", file.path(), "-o", "a.png"}).err,
                    testing::MatchesRegex("(juliascope: using the CPU[^\n]*\n)?"));
        const Document document = open_scene(file);
        const std::string precision(name_of(document.exported.value().precision));
        succeed({"render", "--scene", file.path(), "--precision", precision, "-o", "a.npy"});
        const std::vector<std::uint32_t> counts = read_npy(folder / "a.npy", stored_size);
        const std::vector<std::uint32_t> stored =
            read_npy(std::filesystem::path(file).replace_extension(".npy"), stored_size);
        const Picture picture = read_png(folder / "a.png");
        const Picture expected = read_png(file);
        for (int i = 0; std::cmp_less(i, counts.size()); ++i) {
            const auto pixel = static_cast<std::size_t>(i);
            const int x = i % stored_size.width;
            const int y = i / stored_size.width;
            const Rect area{x, y, {1, 1}};
            if (counts[pixel] == stored[pixel] &&
                largest_difference(picture.part(area), expected.part(area)) <= 2)
                continue;
            // The standard of a deep count is iteration in big numbers, and not a release's
            // rounding.
            ASSERT_TRUE(is_deep(document.exported->precision)) << x << "," << y;
            Scene scene = document.scene;
            scene.max_iter = 2 * stored[pixel];
            const double nudge =
                document.exported->precision == Precision::deep_float ? 1e-2 : 1e-6;
            EXPECT_FALSE(is_firm(scene, stored_size, x, y, nudge)) << x << "," << y;
        }
        ++pictures;
    }
    EXPECT_EQ(pictures, GetParam() == 1 ? 16 : 8);
}

TEST_P(Release, EachCommandHasItsFlags) {
    const nlohmann::json commands = released(GetParam(), "flags");
    for (const auto& command : commands.items()) {
        std::string help = succeed(words_of(command.key() + " --help")).out;
        std::ranges::replace(help, ',', ' ');
        EXPECT_THAT(words_of(help, 10'000), testing::IsSupersetOf(command.value().get<Words>()))
            << command.key();
    }
}

// The operand is refused only after every flag's value has been read and accepted.
TEST_P(Release, EachFlagTakesItsNames) {
    const nlohmann::json commands = released(GetParam(), "names");
    for (const auto& command : commands.items()) {
        Words arguments{command.key()};
        for (const auto& flag : command.value().items()) {
            for (const std::string& name : flag.value().get<Words>())
                arguments = arguments + Words{flag.key(), name};
            expect_failure(run({command.key(), flag.key(), "unheard-of", "operand"}), 2,
                           "'unheard-of'");
        }
        expect_failure(run(arguments + Words{"operand"}), 2, "'operand' belongs to no option");
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Release, testing::Values(1, 2), testing::PrintToStringParamName());

}  // namespace
}  // namespace juliascope::test
