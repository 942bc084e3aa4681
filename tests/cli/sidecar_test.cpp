// The JSON file beside a .npy. Its basins are checked by following each pixel's orbit here.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <complex>
#include <numbers>
#include <set>

#include "render/base/text.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {
namespace {

class SidecarFile : public Command {
protected:
    using Point = std::complex<double>;

    static Point point_of(const nlohmann::json& pair) { return {pair.at(0), pair.at(1)}; }

    nlohmann::json describe(const std::string& flags) {
        succeed(words_of("render --backend cpu --sidecar -o a.npy " + flags));
        return nlohmann::json::parse(read_text(folder / "a.json"));
    }

    // Expects every basin to have pixels, whose orbits are near its point after a whole number of
    // laps, and whose next points are near that of its next basin. Returns the legend.
    nlohmann::json checked_basins(const std::string& flags, const std::function<Point(Point)>& step,
                                  double within = 1e-7, double span = 3, Point center = 0) {
        nlohmann::json basins =
            describe(fmt::format("--field basin --size 24x24 --span {} --center {},{} {}", span,
                                 center.real(), center.imag(), flags))
                .at("basins");
        const std::vector<std::uint32_t> numbers = read_npy(folder / "a.npy", {24, 24});
        std::set<std::uint32_t> seen{0};
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const nlohmann::json& basin = basins.at(numbers[i]);
            EXPECT_EQ(basin.at("number"), numbers[i]);
            if (numbers[i] == 0) continue;
            seen.insert(numbers[i]);
            const std::size_t row = i / 24;
            Point z = center + span / 24 *
                                   Point(static_cast<double>(i % 24) - 11.5,
                                         11.5 - static_cast<double>(row));
            for (int count = 300 * basin.at("period").get<int>(); count > 0; --count) z = step(z);
            const nlohmann::json& next = basins.at(basin.at("next").get<std::size_t>());
            EXPECT_LT(std::abs(z - point_of(basin.at("point"))), within) << flags << basin;
            EXPECT_LT(std::abs(step(z) - point_of(next.at("point"))), within) << flags << basin;
            if (!basin.contains("in_petal")) continue;
            // Three petals each have a sector of a third of a turn.
            const Point point = point_of(basin.at("point"));
            EXPECT_LT(std::abs(std::arg((z - point) / (point_of(basin.at("in_petal")) - point))),
                      std::numbers::pi / 3);
        }
        EXPECT_EQ(seen.size(), basins.size()) << flags << basins;
        return basins;
    }
};

TEST_F(SidecarFile, ItDescribesTheArrayAndItsSceneGivesThatAgain) {
    const nlohmann::json json =
        describe("--preset vortex --size 30x20 --field smooth --max-iter 77");
    EXPECT_EQ(json.at("field"), "smooth");
    EXPECT_EQ(json.at("dtype"), "<f8");
    EXPECT_EQ(json.at("shape"), nlohmann::json({20, 30}));
    EXPECT_EQ(json.at("iteration_limit"), 77);
    EXPECT_EQ(json.at("precision"), "double");
    EXPECT_FALSE(json.contains("basins"));
    write_text(folder / "a.toml", json.at("scene"));
    succeed(words_of("render --scene a.toml --field smooth -o b.npy"));
    EXPECT_TRUE(read_text(folder / "b.npy") == read_text(folder / "a.npy"));
    expect_failure(run(words_of("render --scene a.json -o a.png")), 2, "as a .toml file");
}

TEST_F(SidecarFile, NewtonsBasinsAreThoseOfTheRoots) {
    const nlohmann::json basins = checked_basins("--formula z-(z^3-1)/(3z^2)", [](Point z) {
        return z - (z * z * z - 1.0) / (3.0 * z * z);
    });
    ASSERT_EQ(basins.size(), 4);
    EXPECT_EQ(basins[0].at("kind"), "none");
    for (std::size_t i = 1; i < 4; ++i) {
        EXPECT_LT(std::abs(std::pow(point_of(basins[i].at("point")), 3) - 1.0), 1e-12);
        EXPECT_EQ(point_of(basins[i].at("multiplier")), 0.0);
        EXPECT_EQ(basins[i].at("ends_orbits"), true);
    }
}

TEST_F(SidecarFile, TheRabbitHasABasinForEachPointOfItsCycle) {
    const nlohmann::json basins =
        checked_basins("--c -0.12,0.74", [](Point z) { return z * z + Point(-0.12, 0.74); });
    ASSERT_EQ(basins.size(), 4);
    Point multiplier = 1;
    for (std::size_t i = 1; i < 4; ++i) {
        EXPECT_EQ(basins[i].at("kind"), "attracting");
        EXPECT_EQ(basins[i].at("period"), 3);
        EXPECT_EQ(basins[i].at("ends_orbits"), false);
        multiplier *= 2.0 * point_of(basins[i].at("point"));
    }
    EXPECT_LT(std::abs(point_of(basins[1].at("multiplier")) - multiplier), 1e-4);
}

TEST_F(SidecarFile, ACycleThatEndsOrbitsHasItsBasinsToo) {
    const Point c(-0.12, 0.74);  // This is the rabbit, seen through 1/z.
    EXPECT_EQ(checked_basins(
                  "--formula z^2/(1+c*z^2) --c -0.12,0.74",
                  [&](Point z) { return z * z / (1.0 + c * z * z); }, 1e-3, 6)
                  .size(),
              5);
    EXPECT_EQ(checked_basins(
                  "--formula z-(z^3-2z+2)/(3z^2-2)",
                  [](Point z) { return z - (z * z * z - 2.0 * z + 2.0) / (3.0 * z * z - 2.0); },
                  1e-7, 2.4)
                  .size(),
              6);
}

TEST_F(SidecarFile, PointsAreThoseOfTheFormulaAsItWasTyped) {
    checked_basins(
        "--formula (z-5000)^2+5000+c --c -1",
        [](Point z) { return (z - 5000.0) * (z - 5000.0) + 4999.0; }, 1e-7, 3, 5000);
}

TEST_F(SidecarFile, ATinyCopysCycleComesFromTheReferenceOrbit) {
    const std::string c = "-1.999999999986535470632366364291";  // Beside a nucleus of period 20.
    const nlohmann::json basins =
        describe("--field basin --size 8x8 --span 1e-11 --precision deep --max-iter 5000 --c " + c)
            .at("basins");
    ASSERT_EQ(basins.size(), 21);
    EXPECT_LT(std::abs(point_of(basins.at(read_npy(folder / "a.npy", {8, 8}).at(36)).at("point"))),
              1e-11);
    for (std::size_t i = 1; i < basins.size(); ++i) {
        const Point z = point_of(basins[i].at("point"));
        const nlohmann::json& next = basins.at(basins[i].at("next").get<std::size_t>());
        EXPECT_LT(std::abs(z * z + std::stod(c) - point_of(next.at("point"))), 1e-14);
    }
}

TEST_F(SidecarFile, AParabolicPointHasABasinForEachPetal) {
    // The fixed point's multiplier is a third of a turn, so 300 steps come back to the same petal.
    const Point multiplier = std::polar(1.0, 2 * std::numbers::pi / 3);
    const Point c = multiplier / 2.0 - multiplier * multiplier / 4.0;
    const nlohmann::json basins = checked_basins(
        fmt::format("--c {},{}", c.real(), c.imag()), [&](Point z) { return z * z + c; }, 0.15);
    ASSERT_EQ(basins.size(), 4);
    EXPECT_EQ(basins[1].at("kind"), "parabolic");
    EXPECT_LT(std::abs(point_of(basins[1].at("point")) - multiplier / 2.0), 1e-7);
}

TEST_F(SidecarFile, ASiegelDiscIsNamedByItsCentre) {
    const Point multiplier = std::polar(1.0, 2 * std::numbers::pi * std::numbers::phi);
    const Point c = multiplier / 2.0 - multiplier * multiplier / 4.0;
    const nlohmann::json basins = checked_basins(
        fmt::format("--c {},{}", c.real(), c.imag()), [&](Point z) { return z * z + c; }, 0.6);
    EXPECT_EQ(basins.at(1).at("kind"), "siegel");
    EXPECT_LT(std::abs(point_of(basins.at(1).at("point")) - multiplier / 2.0), 1e-7);
}

TEST_F(SidecarFile, ItReplacesOnlyAnEarlierOneAndSaysSo) {
    const Words plain = words_of("render --backend cpu --size 8x8 -o a.npy");
    const Words with_sidecar = plain + Words{"--sidecar"};
    write_text(folder / "a.json", R"({"mine": 1})");
    expect_failure(run(with_sidecar), 2, "would replace 'a.json'");
    EXPECT_EQ(folder.names(), Words{"a.json"});
    EXPECT_THAT(succeed(plain).err, testing::Not(HasSubstr("a.json")));
    EXPECT_EQ(read_text(folder / "a.json"), R"({"mine": 1})");

    std::filesystem::remove(folder / "a.json");
    EXPECT_THAT(succeed(with_sidecar).out, HasSubstr("Wrote a.npy and a.json"));
    EXPECT_THAT(succeed(with_sidecar).err, HasSubstr("was replaced"));
    EXPECT_THAT(succeed(plain).err, HasSubstr("still describes an earlier array"));
}

}  // namespace
}  // namespace juliascope::test
