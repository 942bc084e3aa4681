// What is worked out from a formula: its starts, its ending, its attractors and its view.
#include "render/dynamics/analysis.h"

#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "render/camera/two_planes.h"
#include "render/cpu/followed_orbit.h"
#include "render/find/describe.h"
#include "render/formats/presets.h"
#include "render/formats/scene_file.h"
#include "render/formats/stored_formula.h"
#include "render/plan/comparison.h"
#include "tests/support/basins.h"

namespace juliascope::test {
namespace {

using Flags = std::map<std::string, std::string>;
using testing::HasSubstr;

Job job_for(const Flags& flags, Size size = {16, 12}) {
    return plan_job(scene_of(flags), size, Precision::float64, true);
}

Surface results_of(const Job& job, Channels channels = counts_and_fractions) {
    return compute_on_one_thread(job, job.channels_for(channels), nullptr);
}

std::vector<std::complex<double>> starts_of(const std::string& formula, const std::string& c) {
    const Job job = job_for({{"formula", formula},
                             {"plane", "parameter"},
                             {"center", c},
                             {"k", "0.4"},
                             {"max-iter", "1"}},
                            {1, 1});
    std::vector<std::complex<double>> starts;
    for (std::uint32_t i = 0; i < std::max<std::size_t>(1, job.program->families.size()); ++i) {
        const Complex<double> z = follow_orbit(job, i).points[0];
        starts.emplace_back(z.re, z.im);
    }
    return starts;
}

TEST(Starts, AreTheFreeCriticalPointsAndAsymptoticValues) {
    using Points = std::vector<std::complex<double>>;
    const double pi = std::numbers::pi;
    const std::vector<std::pair<std::string, Points>> at_c_3{
        {"z^2+z+c", {-0.5}},
        {"c(z-z^2)", {0.5}},
        {"z^3+c z+k", {{0, 1}, {0, -1}}},
        {"z^3+c z", {{0, 1}}},  // The other orbit is its mirror image.
        {"conj(z)^3+c conj(z)+k", {{0, 1}, {0, -1}}},
        {"z^3-3sqrt(c+1)z^2+k", {0, 4}},
        {"z^4/4-(c+3)z^3/3+(3c+2)z^2/2-2c z", {1, 2, 3}},
        {"z^2+c/z^2", {std::pow(3, 0.25)}},
        {"z^-2+c", {3}},
        {"z-(z^3+(c-1)z-c)/(3z^2+c-1)", {0}},
        {"(z^2+c-1)^2/(2z+c-2)^2", {{0, std::sqrt(2)}, -2}},
        {"c(exp(i z)-exp(-i z))/(2i)", {pi / 2}},
        {"sin(z)+c", {pi / 2, -pi / 2}},
        {"e^z+c", {3}},
        {"exp(c z)", {0}},
        {"c z exp(z)", {-1}},
        {"c tan(z)", {{0, 3}}},
        {"c sin(z)/cos(z)", {{0, 3}}},
        {"c exp(z-1e4)+1e4", {1e4}},
        {"(abs(re(z))+i abs(im(z)))^3+c", {0}}};
    for (const auto& [formula, right] : at_c_3) {
        const Points starts = starts_of(formula, "3");
        EXPECT_EQ(starts.size(), right.size()) << formula;
        for (const auto z : right) {
            const auto is_it = [&](auto start) { return std::abs(start - z) < 1e-6; };
            EXPECT_TRUE(std::ranges::any_of(starts, is_it)) << formula << " lacks " << z;
        }
    }
    EXPECT_NEAR(starts_of("tan(c z)", "3,0.1")[0].imag(), starts_of("tan(c z)", "3,-0.1")[0].imag(),
                1e-9);
    for (const auto z : starts_of("cos(z+c)", "3")) EXPECT_LT(std::abs(std::sin(z + 3.0)), 1e-6);
    for (const auto z : starts_of("sin(z)+c z", "0.3,0.9"))
        EXPECT_LT(std::abs(std::cos(z) + std::complex(0.3, 0.9)), 1e-6);
}

TEST(Starts, ThatAreNotCriticalAreAnnouncedAndTooManyAreRefused) {
    const auto warning = [](const char* formula) {
        return Planner()
            .plan(scene_of({{"formula", formula}, {"plane", "parameter"}, {"max-iter", "9"}}),
                  {4, 3}, true)
            .warnings.text();
    };
    EXPECT_THAT(warning("barnsley"),
                HasSubstr("No free critical point was found, so each orbit starts at z = 0"));
    EXPECT_THAT(warning("newton"), HasSubstr("has no c, so each orbit starts at z = c"));
    EXPECT_THAT(warning("z sin(z)/9+z/7+c"), HasSubstr("may have more critical points"));
    EXPECT_THAT(warning("z^130-z+c"), HasSubstr("may have more critical points"));
    EXPECT_EQ(warning("c sinh(z)"), "");
    EXPECT_THAT([&] { warning("z^20+c z^2+z"); },
                testing::ThrowsMessage<InputError>(HasSubstr("19 critical points that move")));
}

// The two roots of z² = -c/3 change places where c crosses the positive real axis.
TEST(Starts, ThatChangePlacesDoNotTearThePicture) {
    Job strip = job_for(
        {{"formula", "z^3+c z+k"}, {"k", "0.1,0.3"}, {"plane", "parameter"}, {"max-iter", "60"}},
        {60, 1});
    strip.pixel = {0.05, 0};
    strip.pixel_up = {0, 0.05};
    strip.center = {1.5, 1e-11};
    const Surface above = results_of(strip);
    strip.center.im = -1e-11;
    const Surface below = results_of(strip);
    EXPECT_TRUE(std::ranges::equal(above.counts(), below.counts()));
    EXPECT_TRUE(std::ranges::equal(above.basins(), below.basins()));
    EXPECT_GT(std::set(above.basins().begin(), above.basins().end()).size(), 1);
}

TEST(Starts, GiveEachTheirOwnHueWhereTheOtherLeaves) {
    const auto hue = [](const char* c) {
        return results_of(
                   job_for({{"formula", "z^3-3z^2/2+c"}, {"plane", "parameter"}, {"center", c}},
                           {1, 1}))
            .basins()[0];
    };
    // The critical points are 0 and 1.
    const auto follows = [](const char* c) {
        return describe_c(scene_of({{"formula", "z^3-3z^2/2+c"}, {"c", c}}), nullptr).line;
    };
    EXPECT_EQ(follows("-0.1"), "Of 2 critical orbits, 1 stays and 1 escapes");
    EXPECT_EQ(follows("0.5"), "Of 2 critical orbits, 2 stay");
    EXPECT_EQ((std::set{hue("-0.1"), hue("1.6"), hue("3")}).size(), 3);
    EXPECT_EQ(hue("3"), 0);
}

TEST(Endings, FollowWhatInfinityDoesInBothPlanes) {
    const std::map<Ending, std::vector<std::string>> formulas{
        {Ending::escape,
         {"z^2(z-c)", "mcmullen", "2z+c/z", "z+c/z", "sine", "exponential", "barnsley", "phoenix",
          "z^2+exp(z)+c"}},
        {Ending::converge,
         {"newton", "nova", "(z^2-c)/(z^2+1)", "1/z^2+c", "z/2+c/z", "z-c tan(z)", "c tan(z)",
          "log(z)+c", "sin(z)/cos(z)+c", "sec(z)+c", "1/(1+exp(-z))+c"}},
        {Ending::both, {"magnet", "(z^2+c-1)^2/(2z+c-2)^2", "z-(z^4+c)/sqrt(z)"}}};
    for (const auto& [ending, texts] : formulas) {
        for (const std::string& text : texts) {
            for (const char* plane : {"dynamic", "parameter"}) {
                const Scene scene = scene_of({{"formula", text}, {"plane", plane}});
                EXPECT_EQ(traits_of(scene).analysis->formula.ending, ending)
                    << text << " " << plane;
            }
        }
    }
}

TEST(Endings, ThatAreGivenAreObeyed) {
    EXPECT_EQ(job_for({{"formula", "z^2/1000-1000"}, {"escape-radius", "50"}}).radius_squared,
              2500);
    EXPECT_FALSE(job_for({{"formula", "newton"}, {"ending", "escape"}}).program->settles);
    EXPECT_EQ(job_for({{"formula", "1/z^2+c"}, {"escape-radius", "50"}}).radius_squared, 2500);
    const auto count = [](const char* tolerance) {
        return results_of(job_for({{"formula", "z/2"},
                                   {"ending", "converge"},
                                   {"center", "1"},
                                   {"tolerance", tolerance}},
                                  {1, 1}))
            .counts()[0];
    };
    EXPECT_EQ(count("0.1"), 4);
    EXPECT_EQ(count("0.001"), 10);
}

// For every c this is z² - 1 in other coordinates, and its orbit goes out to 1/|c|.
TEST(Escape, IsCertainForEachCOfTheParameterPlane) {
    const Job job = job_for({{"formula", "c z^2-1/c"}, {"plane", "parameter"}, {"span", "0.01"}});
    EXPECT_THAT(results_of(job).counts(), testing::Each(job.max_iter));
}

TEST(Orbits, PassThroughPolesAndFarBeyondWhatTheirPowersCouldHold) {
    const auto basins = [](const Flags& flags, Size size) {
        const std::vector<std::uint32_t> numbers = basin_numbers(scene_of(flags), size);
        return std::set(numbers.begin(), numbers.end());
    };
    // An odd size has a pixel right on the pole.
    EXPECT_EQ(basins({{"formula", "1/z^2+c"}, {"c", "1,0.8"}, {"span", "0.1"}}, {5, 5}),
              std::set{1U});
    EXPECT_EQ(basins({{"formula", "(z^2-1)/(z^2+1)"}, {"span", "5"}}, {8, 6}), (std::set{1U, 2U}));
    EXPECT_EQ(basins({{"formula", "1-1/z^2"}}, {9, 7}), (std::set{1U, 2U, 3U}));
    EXPECT_EQ(basins({{"formula", "newton(z^3-1)"}, {"span", "1e-60"}}, {4, 4}),
              (std::set{1U, 2U, 3U}));
}

// Some pixels of this picture lie right between two of the octaves that keep powers from overflow.
TEST(Orbits, AreNotTakenForTooFineWhereTheirScaleChanges) {
    const Scene scene = scene_of({{"formula", "newton"}, {"projection", "1/z"}});
    EXPECT_EQ(Planner().plan(scene, {160, 120}, true).warnings.text(), "");
}

TEST(Attractors, HaveNoSmallCap) {
    for (const char* formula : {"newton(z^40-1)", "z+z(1-z^40)/40"}) {
        std::set<std::uint32_t> all;
        const Scene ring = scene_of({{"formula", formula},
                                     {"projection", "exp(i z)"},
                                     {"span", "0.15707963"},
                                     {"center", "0.0785398"},
                                     {"max-iter", "50"}});
        for (const std::uint32_t number : basin_numbers(ring, {40, 1})) all.insert(number);
        EXPECT_EQ(all.size(), 40) << formula;
        EXPECT_FALSE(all.contains(0)) << formula;
    }
}

TEST(Attractors, ThatAreCloseTogetherKeepTheirOwnBasins) {
    const Scene scene = scene_of({{"formula", "newton((z-1)(z-1.00000003)(z+1))"},
                                  {"center", "1.000000015"},
                                  {"span", "1e-7"},
                                  {"max-iter", "200"}});
    const std::vector<std::uint32_t> basins = basin_numbers(scene, {2, 1});
    EXPECT_NE(basins[0], basins[1]);
    EXPECT_THAT(basins, testing::Each(testing::Gt(0U)));
}

TEST(Attractors, ThatAreParabolicShowTheirPetalsByDefault) {
    const Job job = job_for({{"formula", "tan(z)"}, {"max-iter", "200"}}, {2, 2});
    const Surface result = results_of(job);
    const auto basins = result.plane<std::uint16_t>(Channel::inner_basin);
    EXPECT_EQ(std::set(basins.begin(), basins.end()), (std::set<std::uint16_t>{1, 2}));
}

// The line crosses the Julia set of this map, whose only attractor is a cycle.
TEST(Attractors, OnACycleHaveASmoothCountAndADistanceToTheEdge) {
    const Job job = job_for(
        {{"formula", "(z^2-1)/(z^2+1)"}, {"center", "0.4,0.1"}, {"span", "0.001"}}, {800, 1});
    const Surface line = results_of(job, {Channel::count, Channel::fraction, Channel::distance});
    const auto smooth = [&](std::size_t i) {
        return line.counts()[i] + line.fractions()[i] / 65536.0;
    };
    const auto distances = line.plane<float>(Channel::distance);
    int edges = 0;
    for (std::size_t i = 1; i < 800; ++i) {
        if (line.basins()[i] != line.basins()[i - 1]) {
            ++edges;
            EXPECT_LT(std::min(distances[i], distances[i - 1]), 2);  // In spans, and so in pixels.
        } else if (distances[i] > 50) {
            EXPECT_NEAR(smooth(i), smooth(i - 1), 0.15) << i;
        }
    }
    EXPECT_GT(edges, 0);
    EXPECT_GT(std::ranges::max(distances), 100);
}

TEST(WholeView, FramesTheSetAtAnyPlaceAndSize) {
    for (const auto& [formula, plane] :
         std::map<std::string, std::string>{{"(z-1e4)^2*1e6+1e4-1e-6", "dynamic"},
                                            {"z^2/1e6-1e6", "dynamic"},
                                            {"z^3-30z^2+300z-990", "dynamic"},
                                            {"1e6z^2+c", "parameter"},
                                            {"(z-1e4)^2+c", "parameter"},
                                            {"z^2+c^2", "parameter"},
                                            {"c sin(z)", "parameter"},
                                            {"c(z-z^2)", "parameter"}}) {
        Scene scene = scene_of({{"formula", formula}, {"plane", plane}, {"max-iter", "50"}});
        scene.view = framed_view(scene);
        const Surface result = results_of(plan_job(scene, {24, 18}, Precision::float64, true));
        int inside = 0;
        for (int i = 0; i < 24 * 18; ++i) {
            if (result.counts()[static_cast<std::size_t>(i)] < 50) continue;
            ++inside;
            EXPECT_TRUE(i % 24 > 0 && i % 24 < 23 && i / 24 > 0 && i / 24 < 17) << formula;
        }
        EXPECT_GT(inside, 12) << formula;
    }
    EXPECT_EQ(whole_view(scene_of({{"formula", "z^3+0.3z+c"}})), View());
}

TEST(StoredScenes, OfEarlierReleasesKeepWhatAutoMeantThen) {
    const auto stored = [](const std::string& keys) {
        return read_scene_text(
                   "format = 2\nescape_radius = 1000\nstart = 'auto'\nending = 'auto'\n" + keys)
            .scene;
    };
    EXPECT_EQ(stored("").escape_radius, std::nullopt);
    EXPECT_EQ(stored("formula = 'nova'\nplane = 'parameter'").formula.start, "1");
    EXPECT_EQ(stored("formula = 'nova'").tolerance, 0.001);
    Scene scene = stored("formula = '1/z^2+c'\nplane = 'parameter'");
    EXPECT_EQ(
        scene.formula,
        (Formula{
            .step = "1/z^2+c", .plane = Plane::parameter, .start = "0", .ending = Ending::escape}));

    // None of that sticks to a formula that is typed afterwards.
    drop_inherited_settings(scene);
    EXPECT_EQ(scene.formula, (Formula{.step = "1/z^2+c", .plane = Plane::parameter}));
    EXPECT_EQ(scene.escape_radius, std::nullopt);

    // What the user had set does.
    scene = stored("formula = 'newton(z^4-1)'");
    scene.escape_radius = 100;
    drop_inherited_settings(scene);
    EXPECT_EQ(scene.formula.ending, Ending::automatic);
    EXPECT_EQ(scene.tolerance, std::nullopt);
    EXPECT_EQ(scene.escape_radius, 100);
}

TEST(InheritedSettings, APresetsRadiusIsDroppedAndTheSameOneOfTheUsersIsKept) {
    Scene preset = preset_named("chessboard").document.scene;
    ASSERT_EQ(preset.escape_radius, 30);
    drop_inherited_settings(preset);
    EXPECT_EQ(preset.escape_radius, std::nullopt);

    for (const std::string keys :
         {"escape_radius = 30",
          "formula = 'z^3+z+c'\nplane = 'parameter'\nstart = '0'\nending = 'escape'\n"
          "escape_radius = 1000",
          "formula = 'newton(z^4-1)'\nending = 'converge'\nescape_radius = 50\ntolerance = "
          "0.001"}) {
        const Scene own = read_scene_text("format = 3\n" + keys).scene;
        Scene scene = own;
        drop_inherited_settings(scene);
        EXPECT_EQ(scene, own) << keys;
    }
}

}  // namespace
}  // namespace juliascope::test
