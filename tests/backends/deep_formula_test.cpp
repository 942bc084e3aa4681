// Deep precision for formulas other than zⁿ + c.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "render/deep/deep_plan.h"
#include "render/numbers/typed_values.h"
#include "render/plan/comparison.h"
#include "tests/backends/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/formula_truth.h"
#include "tests/support/formulas.h"
#include "tests/support/true_trace.h"

namespace juliascope::test {
namespace {

// A view of tests/samples/deep_formulas, whose counts come from iterating in big numbers.
struct FormulaSample {
    explicit FormulaSample(const std::filesystem::path& file)
        : name(file.stem().string()), data(nlohmann::json::parse(read_text(file))) {
        std::map<std::string, std::string> flags;
        for (const std::string& flag : data.at("args").get<std::vector<std::string>>())
            flags[flag.substr(2, flag.find('=') - 2)] = flag.substr(flag.find('=') + 1);
        size = parse_size(flags.extract("size").mapped());
        scene = scene_of(flags);
    }

    // Only the pixels that the file lists.
    [[nodiscard]] Job job() const {
        const int every = data.value("every", 1);
        return Planner().plan(scene, size, true).job.sampled({every, every});
    }

    std::string name;
    nlohmann::json data;
    Scene scene;
    Size size;
};

std::vector<FormulaSample> formula_samples() {
    std::vector<FormulaSample> samples;
    for (const auto& file : std::filesystem::directory_iterator(sample("deep_formulas")))
        samples.emplace_back(file.path());
    std::ranges::sort(samples, {}, &FormulaSample::name);
    return samples;
}

// Each has a fixed point at 0.3 + 0.2i that stretches by 10. So two steps turn a view of it into
// one that is 100 times as wide.
constexpr std::array tenfold_formulas{"10(z-k) + (z-k)^3 + k",
                                      "10 conj(z-k) + (z-k)^2 + k",
                                      "10(z-k)/(1+(z-k)^2) + (z-k)^2 + k",
                                      "10 sin(z-k) + k",
                                      "10(z-k) + abs(re(z-k)) (z-k) + k",
                                      "10 log(1+z-k) + (z-k)^2 + k"};

Scene tenfold_scene(const char* formula, int digits) {
    return scene_of({{"formula", formula},
                     {"k", "0.3,0.2"},
                     {"center", "0.3,0.2"},
                     {"span", "3e-" + std::to_string(digits)},
                     {"ending", "escape"},
                     {"escape-radius", "100"},
                     {"max-iter", std::to_string(digits + 24)},
                     {"texture", "stripe"},
                     {"light", "0.5"}});
}

Surface traced_picture(const Job& job) {
    const Channels channels{Channel::count, Channel::fraction, Channel::distance, Channel::normal,
                            Channel::pattern};
    return compute_on_one_thread(job, job.channels_for(channels), nullptr);
}

// The share of the pixels whose channels agree, but for `more` steps in the second picture.
double share_alike(const Surface& first, const Surface& second, std::uint32_t more,
                   std::uint32_t limit) {
    const Pixels a = first.pixels();
    const Pixels b = second.pixels();
    double alike = 0;
    for (std::size_t i = 0; i < first.size().area(); ++i) {
        const bool same_traces =
            std::abs(a.fractions[i] - b.fractions[i]) < 200 &&
            std::abs(a.distances[i] - b.distances[i]) <= 0.01 * a.distances[i] &&
            std::abs(a.patterns[i] - b.patterns[i]) < 0.02 &&
            (a.normals[i] == b.normals[i] ||
             std::abs(unpacked_normal(a.normals[i]) - unpacked_normal(b.normals[i])) < 0.02);
        alike += a.counts[i] + more == b.counts[i] && (a.counts[i] == limit || same_traces) ? 1 : 0;
    }
    return alike / static_cast<double>(first.size().area());
}

TEST(DeepFormula, HasTheTrueCountsOfTheSamplesWithAuto) {
    const std::vector<FormulaSample> samples = formula_samples();
    ASSERT_EQ(samples.size(), 11);
    for (const FormulaSample& view : samples) {
        const Surface got = compute_on_one_thread(view.job(), counts_only, nullptr);
        std::size_t pixel = 0;
        for (const nlohmann::json& row : view.data.at("right")) {
            for (const nlohmann::json& right : row) {
                const std::uint32_t count = got.counts()[pixel++];
                if (right.is_null()) continue;
                EXPECT_EQ(count, right.get<std::uint32_t>()) << view.name << ", pixel " << pixel;
            }
        }
    }
}

TEST(DeepFormula, GivesTheSamePictureAThousandDigitsFurtherIn) {
    constexpr Size size{24, 18};
    for (const char* formula : tenfold_formulas) {
        const auto picture = [&](int digits) {
            const Job job = Planner().plan(tenfold_scene(formula, digits), size, true).job;
            EXPECT_EQ(job.precision, Precision::deep);
            return traced_picture(job);
        };
        const Surface middle = picture(14);
        EXPECT_GT(std::set(middle.counts().begin(), middle.counts().end()).size(), 1) << formula;
        EXPECT_GE(share_alike(middle, picture(1014), 1000, 38), 0.97) << formula;
        FormulaTally tally;
        tally.add(tenfold_scene(formula, 14), {6, 4});
        EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 24)) << formula;
    }
}

// On a wide view double is right, and its arithmetic has nothing in common with the offsets'.
TEST(DeepFormula, AgreesWithDoubleInEveryChannelOfAWideView) {
    for (const char* formula :
         {"burning-ship", "phoenix", "lambda", "sine", "exponential", "mcmullen", "magnet",
          "barnsley", "newton", "newton-cubic", "nova", "z^2.5+c", "z^3+c z+0.3", "c tan(z)",
          "z^2+0.2sign(z)+floor(z)/9+c", "1e6z^2+c/1e6", "(z^2-1)/(z^2+c)"}) {
        for (const char* plane : {"dynamic", "parameter"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"plane", plane},
                                          {"center", "0.11,0.07"},
                                          {"span", "3"},
                                          {"max-iter", "25"},
                                          {"texture", "stripe"}});
            const auto picture = [&](Precision precision) {
                const Job job = plan_job(scene, {20, 15}, precision, true);
                return traced_picture(job);
            };
            EXPECT_GE(share_alike(picture(Precision::float64), picture(Precision::deep), 0, 25),
                      0.98)
                << formula << " in the " << plane << " plane";
        }
    }
}

TEST(DeepFormula, IsRightWhereTheReferenceIsOnAnEdgeOrAPole) {
    for (const auto& [formula, c, center] : std::vector<std::array<const char*, 3>>{
             {"re(z) < 0 ? 9z + 0.1 : 8z", "0,0", "0,0"},  // Each side has its own fixed point.
             {"re(z) < 1 ? 10z - 10 : 10(z-1) + 1", "0,0", "1,0"},
             {"z^2 + log(z)^2 + c", "pi^2 - 1 + i", "-1,0"},
             {"sqrt(z-1) sqrt(z+1) z + c", "1 - 2sqrt(3)", "-2,0"},
             {"barnsley", "0.6,1.1", "0,0"},
             {"c z exp(z)", "-2.5,1.5", "-600,1"},
             {"newton", "0,0", "0,0"},
             {"z^3 + c/z^2 + 1", "1e-90,0", "0,0"},
             {"(z - 0.1)^8 + c", "0.1 + 2^(1/7) exp(i pi/7)", "0.1,0"},
             {"z + sin(z) + c", "-pi", "pi"},
             {"1/z^2 + c", "2^(-1/3) (-1)", "0,0"},
             {"z^2 + 0z^3 prev + c", "-2,0", "2,0"}}) {
        Scene scene = scene_of({{"formula", formula},
                                {"c", c},
                                {"center", center},
                                {"span", "1e-30"},
                                {"max-iter", "900"}});
        if (!std::string_view(formula).starts_with("newton"))
            scene = scene_of({{"ending", "escape"}, {"escape-radius", "1000"}}, scene);
        FormulaTally tally;
        tally.add(scene, {6, 4});
        EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 24)) << formula;
    }
}

// The fixed point at -1 lies on the cut, and so does the one on the other side of it.
TEST(DeepFormula, RefusesAViewThatStaysOnACut) {
    Scene scene = scene_of({{"formula", "10 sqrt(z)^2 + 9"},
                            {"center", "-1,0"},
                            {"span", "1e-300"},
                            {"ending", "escape"}});
    EXPECT_THAT(
        [&] {
            Planner().plan(scene, {8, 8}, true);
        },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("jumps along over")));
    scene.precision = Precision::float64;
    EXPECT_EQ(Planner().plan(scene, {8, 8}, true).verdict, Verdict::fails);
}

TEST(DeepFormula, RefusesACutInCOrInTheProjection) {
    const Scene on_the_axis = scene_of({{"center", "-1,0"}, {"span", "1e-30"}, {"c", "0,1"}});
    for (const Scene& scene :
         {scene_of({{"formula", "z^2+sqrt(c)"}, {"plane", "parameter"}}, on_the_axis),
          scene_of({{"projection", "sqrt(z)"}}, on_the_axis)}) {
        EXPECT_THAT(
            [&] {
                Planner().plan(scene, {8, 8}, true);
            },
            testing::ThrowsMessage<TooDeep>(testing::HasSubstr("a cut")));
    }
}

TEST(DeepFormula, KeepsTheInsideOfASmallCopyWhoseReferenceEscapes) {
    const Scene scene = scene_of({{"formula", "tricorn"},
                                  {"plane", "parameter"},
                                  {"center",
                                   "0."
                                   "410550105649046988538608086541602068219902751681880506034000903"
                                   "269713196963643408728557524108497979849326196771,"
                                   "1."
                                   "029590481752536607133031491379412173818609211433105405815885612"
                                   "467451292737781780161953643789809167571074287319"},
                                  {"span", "3e-103"},
                                  {"rotate", "101.239"},
                                  {"shear", "2.758,50.753"},
                                  {"max-iter", "6000"}});
    FormulaTally tally;
    tally.add(scene, {6, 1});
    EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 6));
}

TEST(DeepFormula, IsChosenWhereAnOrbitLeavesTheRangeOfDouble) {
    const Scene wide = scene_of({{"max-iter", "3000"}, {"span", "1e-100"}, {"c", "1.5,1"}});
    for (const Scene& scene :
         {scene_of({{"formula", "newton(z^3-1)"}}, wide),
          scene_of({{"formula", "newton(z^3-1)"}, {"center", "3e-100,1e-100"}}, wide),
          scene_of({{"formula", "z^3+c z"}, {"projection", "z^4"}}, wide),
          scene_of({{"formula", "c z exp(z)"},
                    {"c", "-2.5,1.5"},
                    {"center", "-800,1"},
                    {"span", "1"},
                    {"escape-radius", "1000"},
                    {"ending", "escape"}},
                   wide)}) {
        FormulaTally tally;
        tally.add(scene, {2, 2});
        EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 4)) << describe(scene);
    }
}

// A pole and a zero cancel there, and the offsets of the two would not.
TEST(DeepFormula, IsRightOrRefusedOnARemovableSingularity) {
    for (const char* quotient :
         {"(1-cos(z))/z", "log(1+z^2)/z", "(exp(z)-1-z)/z", "(z-sin(z))*3/z^2"}) {
        for (const char* center : {"0,0", "1e-31,2e-31"}) {
            const Scene scene = scene_of({{"formula", std::string("z^2 + c ") + quotient},
                                          {"c", "4,1"},
                                          {"center", center},
                                          {"span", "1e-30"},
                                          {"max-iter", "200"},
                                          {"escape-radius", "1000"},
                                          {"ending", "escape"}});
            try {
                EXPECT_EQ(FormulaTally().add(scene, {3, 2}), 0) << describe(scene);
            } catch (const TooDeep& refusal) {
                EXPECT_THAT(refusal.what(), testing::HasSubstr("pole"));
            }
        }
    }
}

// An orbit that goes far to the left lands on c again, and so never escapes.
TEST(DeepFormula, KeepsTheDigitsOfAnOrbitThatLandsOnAnAsymptoticValue) {
    const Scene scene = scene_of({{"formula", "exp(z)+c"},
                                  {"plane", "parameter"},
                                  {"precision", "deep"},
                                  {"center", "1.183302978610195174874,1.401777286990337585598"},
                                  {"span", "9.09488e-13"},
                                  {"rotate", "76"},
                                  {"max-iter", "600"}});
    FormulaTally tally;
    tally.add(scene, {3, 2});
    EXPECT_EQ(std::pair(tally.wrong, tally.all), std::pair(0, 6));
}

TEST(DeepFormula, StartsExactlyOnACriticalPointThatLiesOnAJump) {
    const Scene scene = scene_of(
        {{"formula", "z^2 - 0.3floor(z) + c"}, {"plane", "parameter"}, {"max-iter", "20"}});
    const auto counts = [&](Precision precision) {
        return reference(plan_job(scene, {8, 8}, precision, true), false);
    };
    EXPECT_TRUE(same_results(counts(Precision::deep), counts(Precision::float64)));
}

TEST(DeepFormula, TellsWhichSideOfTheEscapeCircleAPixelIsOn) {
    const Scene scene = scene_of({{"formula", "burning-ship"},
                                  {"plane", "parameter"},
                                  {"center", "1,0"},  // It goes to 2, and then to 5.
                                  {"span", "1e-40"},
                                  {"escape-radius", "5"}});
    const Surface got =
        compute_on_one_thread(Planner().plan(scene, {4, 1}, true).job, counts_only, nullptr);
    EXPECT_THAT(got.counts(), testing::ElementsAre(4, 4, 3, 3));
}

TEST(DeepFormula, HasALeadInThatSetsInWithNoJump) {
    const auto job_at = [](int digits) {
        return plan_job(tenfold_scene(tenfold_formulas[0], digits), {8, 8}, Precision::deep, true);
    };
    EXPECT_EQ(job_at(13).steady_origin, ColourOrigin());
    EXPECT_LT(job_at(15).lead_in, 5);
    EXPECT_NEAR(job_at(500).lead_in, 499, 2);
    EXPECT_NEAR(job_at(500).steady_origin.count, 495, 5);
}

TEST(DeepFormula, TakesThePlaceOfTheDeepPrecisionsInFloat) {
    Scene scene = tenfold_scene(tenfold_formulas[0], 30);
    scene.precision = Precision::deep_float;
    const Plan plan = Planner().plan(scene, {8, 8}, true);
    EXPECT_EQ(plan.job.precision, Precision::deep);
    EXPECT_THAT(plan.warnings.text(), testing::HasSubstr("so this is in deep precision"));
}

// The deep kernel is the same whichever kernel is chosen.
class EveryDeepFormulaBackend : public EveryFastBackend {
protected:
    void SetUp() override {
        EveryFastBackend::SetUp();
        if (GetParam().backend == BackendChoice::cuda && GetParam().variant != "tuned")
            GTEST_SKIP() << "it would show nothing new";
    }

    testing::AssertionResult draws_alike(const Scene& scene, const Job& job) {
        const Channels channels = job.channels_for(scene.colouring.channels());
        return same_results(render(*backend, job, channels, settings), reference(job, channels))
               << " for " << describe(scene);
    }
};

INSTANTIATE_TEST_SUITE_P(On, EveryDeepFormulaBackend, testing::ValuesIn(fast_backend_cases()),
                         backend_name);

TEST_P(EveryDeepFormulaBackend, MatchesTheReferenceOnDeepViews) {
    Random random(33);
    for (FormulaSample& view : formula_samples()) {
        view.scene.colouring = random.stack();
        ASSERT_TRUE(draws_alike(view.scene, view.job().part({0, 0, {16, 5}})));
    }
    for (const char* formula : tenfold_formulas) {
        const Scene scene = tenfold_scene(formula, 400);
        ASSERT_TRUE(draws_alike(scene, plan_job(scene, {9, 7}, Precision::deep, true)));
    }
}

TEST_P(EveryDeepFormulaBackend, MatchesTheReferenceOnRandomFormulas) {
    Random random(34);
    for (unsigned long round = 0; round < seeds_or(16); ++round) {
        Scene scene = random_formula_scene(random);
        scene.colouring = random.stack();
        settings.threads = random.integer(1, 3);
        Job job = plan_job(scene, random.size(14), Precision::deep, true);
        if (round % 5 == 0) job.budget = job.max_iter / 2 + 1;
        ASSERT_TRUE(draws_alike(scene, job)) << round;
    }
}

}  // namespace
}  // namespace juliascope::test
