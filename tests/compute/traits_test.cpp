// A shortcut is taken only where a formula's traits allow it.
#include <gmock/gmock.h>

#include <numeric>

#include "render/formats/presets.h"
#include "render/numbers/typed_values.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

Job job_of(const std::map<std::string, std::string>& fields) {
    return make_job(scene_of(fields), {16, 12}, Precision::float64, true);
}

TEST(Traits, TheQuadraticStepIsKnownHoweverItIsSpelt) {
    for (const char* text : {"quadratic", "z*z+c", "c + z²", "Z**2 + C", "z z + c", "pow(z,2)+c",
                             "z = z^2 + c", "(z+1)^2-2z-1+c", "(-z)^2+1c", "z^(4/2)+c"}) {
        const Job job = job_of({{"formula", text}, {"c", "-0.123,0.745"}});
        EXPECT_TRUE(!job.program && job.mirrored() && job.can_batch && job.trap.exists()) << text;
    }
    for (const char* text : {"z^2-c", "z^2+c+1e-30", "z^2+c+k", "z^2.0001+c", "z^3/z+c"})
        EXPECT_TRUE(job_of({{"formula", text}}).program) << text;
}

TEST(Traits, OnlyWhatIsProvedIsUsed) {
    const auto shortcuts = [](const std::map<std::string, std::string>& fields) {
        const Job job = job_of(fields);
        return std::string(job.symmetric ? "mirror " : "") + (job.can_batch ? "batch" : "") +
               (job.trap.exists() ? " trap" : "");
    };
    EXPECT_EQ(shortcuts({{"formula", "z^4+c"}}), "mirror batch");
    EXPECT_EQ(shortcuts({{"formula", "z^3+c"}}), "batch trap");
    EXPECT_EQ(shortcuts({{"formula", "cos(z^2)+c"}}), "mirror  trap");
    EXPECT_EQ(shortcuts({{"formula", "exp(z)+c"}}), " trap");
    EXPECT_EQ(shortcuts({{"formula", "z^2+c+prev"}}), "");
    EXPECT_EQ(shortcuts({{"formula", "z^2(z-1000)+c"}, {"escape-radius", "1000"}}),
              "");  // It comes back.
    EXPECT_EQ(shortcuts({{"plane", "parameter"}}), "batch");
    EXPECT_EQ(shortcuts({{"projection", "z+1"}}), "batch");
}

// Back ends are compared on the same job, so this is the test of the claims themselves.
TEST(Traits, OfRandomFormulasHoldOnTheirOrbits) {
    Random random(34);
    int mirrored = 0;
    int batched = 0;
    for (int round = 0; round < 400; ++round) {
        const TestFormula formula = random_formula(random);
        const Job job = job_of({{"formula", formula.text},
                                {"k", "0.3,0.4"},
                                {"max-iter", "30"},
                                {"escape-radius", random.pick<std::string>({"2", "5", "1000"})}});
        if (job.symmetric) {
            ++mirrored;
            const Surface result = reference(job.without_shortcuts());
            ASSERT_TRUE(std::equal(result.counts().begin(), result.counts().end(),
                                   result.counts().rbegin()))
                << formula.text;
        }
        batched += job.can_batch ? 1 : 0;
        for (int i = 0; i < 100 && job.can_batch; ++i) {
            const Wide z = std::polar<long double>(
                std::sqrt(job.radius_squared) * random.log_real(1, i + 1), random.real(0, 7));
            ASSERT_FALSE(std::norm(formula.value({z, 0, {-0.4, 0.6}, {0.3, 0.4}})) <
                         job.radius_squared)
                << formula.text;
        }
    }
    EXPECT_GT(mirrored, 15);
    EXPECT_GT(batched, 30);
}

TEST(Traits, AnyFormulaGoesDeepUnlessDoubleIsNamed) {
    Scene scene = preset_named("deep-100").document.scene;
    scene.formula.step = "tricorn";
    const Plan plan = Planner().plan(scene, {40, 30}, true);
    EXPECT_EQ(plan.job.precision, Precision::deep);
    EXPECT_EQ(plan.warnings.text(), "");

    scene.precision = Precision::float64;
    EXPECT_THAT(Planner().plan(scene, {40, 30}, true).warnings.text(),
                testing::HasSubstr("too fine for double"));
}

// z² - c has a derived deep precision, and draws the sets of z² + c, whose own gives the truth.
TEST(Traits, AutoLeavesDoubleBeforeACriticalPointCrushesTheView) {
    constexpr Size size{48, 36};
    for (const auto& [c, center] : std::map<std::string, std::string>{
             {"i", "exp(-i pi/4)"}, {"-1.5436890126920764", "0"}, {"-2", "sqrt(2)"}}) {
        for (const char* span : {"1e-3", "1e-5", "1e-9", "1e-11", "1e-30"}) {
            const Scene truth = scene_of({{"c", c}, {"center", center}, {"span", span}});
            Scene scene = truth;
            scene.formula.step = "z^2-c";
            scene.c = parse_point("-(" + c + ")");
            const Plan plan = Planner().plan(scene, size, true);
            const Surface drawn = reference(plan.job);
            const Surface right = reference(plan_job(truth, size, Precision::deep, true));
            const int wrong =
                std::inner_product(drawn.counts().begin(), drawn.counts().end(),
                                   right.counts().begin(), 0, std::plus(), std::not_equal_to());
            EXPECT_EQ(plan.warnings.text(), "");
            EXPECT_LE(wrong, size.width * size.height / 100) << describe(scene);
            EXPECT_TRUE(scene.view.span.magnitude() < -3 || !plan.job.deep) << describe(scene);
        }
    }
}

TEST(Traits, DoubleWarnsOfDigitsThatAreLostWithinAStep) {
    const auto warning = [](const char* formula, const char* span) {
        const Scene scene =
            scene_of({{"formula", formula}, {"c", "i"}, {"span", span}, {"precision", "double"}});
        return Planner().plan(scene, {25, 19}, true).warnings.text();
    };
    // The middle row lies on the cut, where the least change takes a point to the other side.
    EXPECT_EQ(warning("z^2 + sqrt(z) + c", "3"), "");
    EXPECT_THAT(warning("2 (1 - cos(z))/z^2 + 9z - 1 + c", "1e-8"),
                testing::HasSubstr("too fine for double"));
    EXPECT_EQ(warning("2 (1 - cos(z))/z^2 + 9z - 1 + c", "1e-2"), "");
}

TEST(Traits, ChaosAloneIsNoReasonToWarn) {
    for (const char* name : {"burning-ship", "barnsley", "exponential", "nova"})
        EXPECT_EQ(
            Planner().plan(preset_named(name).document.scene, {640, 480}, true).warnings.text(),
            "");
}

TEST(Traits, AParameterPlaneThatItsStartMakesFlatSaysSo) {
    const auto warning = [](const char* formula, const char* start) {
        const Scene scene =
            scene_of({{"formula", formula}, {"plane", "parameter"}, {"start", start}});
        return Planner().plan(scene, {40, 30}, true).warnings.text();
    };
    for (const char* flat : {"c sinh(z)", "z^2 + c/z^2", "z^2 + 0.2"})
        EXPECT_THAT(warning(flat, "0"), testing::HasSubstr("picture is flat")) << flat;
    EXPECT_EQ(warning("c sinh(z)", "i pi/2"), "");
    for (const char* good : {"z^2 + c prev + 0.1", "c*z*(1-z)", "z^2 + c + 100"})
        EXPECT_EQ(warning(good, "auto"), "") << good;
}

TEST(Traits, ATermTooSmallForTheProofStillSpoilsIt) {
    EXPECT_EQ(perturbed_power({.step = "z^2 + c + (1e-600z)(1e-600z)"}), 0);
    EXPECT_EQ(perturbed_power({.step = "(z + 1)(z - 1) + 1 + c"}), 2);
}

}  // namespace
}  // namespace juliascope::test
