// A shortcut is taken only where a formula's traits allow it.
#include <gmock/gmock.h>

#include "render/formats/presets.h"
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
    EXPECT_EQ(shortcuts({{"formula", "z^3+c"}}), "batch");
    EXPECT_EQ(shortcuts({{"formula", "cos(z^2)+c"}}), "mirror ");
    EXPECT_EQ(shortcuts({{"formula", "exp(z)+c"}}), "");
    EXPECT_EQ(shortcuts({{"formula", "z^2+c+prev"}}), "");
    EXPECT_EQ(shortcuts({{"formula", "z^2(z-1000)+c"}}), "");  // From 1000 it comes back.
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

TEST(Traits, AFormulaThatCannotBePerturbedStopsAtDoubleAndSaysSo) {
    Scene scene = preset_named("deep-100").document.scene;
    scene.formula.step = "tricorn";
    const Plan plan = Planner().plan(scene, {40, 30}, true);
    EXPECT_EQ(plan.job.precision, Precision::float64);
    EXPECT_THAT(plan.warning, testing::HasSubstr("too fine for double"));

    scene.view = {};
    scene.precision = Precision::deep;
    EXPECT_THAT(Planner().plan(scene, {40, 30}, true).warning,
                testing::HasSubstr("so this is in double"));
}

}  // namespace
}  // namespace juliascope::test
