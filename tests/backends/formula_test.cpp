// The promise of exactness, for typed formulas.
#include "cuda/formula/ptx.h"
#include "render/cpu/cpu_device.h"
#include "render/formula/program.h"
#include "tests/backends/every_backend.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

class EveryFormulaBackend : public EveryFastBackend {
protected:
    void SetUp() override {
        EveryBackend::SetUp();
        if (GetParam().backend == BackendChoice::cuda && !takes_formulas(GetParam().variant))
            GTEST_SKIP() << "this kernel has its own step";
    }
};

INSTANTIATE_TEST_SUITE_P(On, EveryFormulaBackend, testing::ValuesIn(fast_backend_cases()),
                         backend_name);

TEST_P(EveryFormulaBackend, MatchesTheReferenceOnRandomFormulas) {
    Random random(33);
    for (int round = 0; round < 120; ++round) {
        const Scene scene = random_formula_scene(random);
        settings.threads = random.integer(1, 3);
        settings.launch.grid = random.chance(0.5) ? 0 : random.integer(1, 20);
        settings.launch.block.reset();
        if (random.chance(0.5)) settings.launch.block = random.size(32);
        Job job = make_job(scene, random.size(26), random.precision(), random.chance(0.7));
        if (round % 5 == 0) job.budget = job.max_iter / 2 + 1;
        ASSERT_TRUE(matches_reference(job, random.chance(0.8))) << round << describe(scene);
    }
}

// Poles, overflow, NaN and numbers too small to be normal are where devices tend to differ.
TEST_P(EveryFormulaBackend, MatchesTheReferenceAtTheEndsOfTheNumbers) {
    for (const char* formula : {"1/z^2+c", "log(z)^2+c", "exp(exp(z))", "tan(1/z)+sign(z/z-1)",
                                "z^z+c", "1e-20z^2 + 1e-30/(z+1)", "exp(-1/z^2)^-1", "newton",
                                "log(z) < 0 ? sqrt(z) : 1/abs(z-1)"}) {
        for (const char* span : {"9", "9e-39", "9e5"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"span", span},
                                          {"max-iter", "30"},
                                          {"escape-radius", "1e9"}});
            for (const Precision precision : {Precision::float32, Precision::float64})
                ASSERT_TRUE(matches_reference(make_job(scene, {9, 9}, precision, true)))
                    << describe(scene);
        }
    }
}

TEST_P(EveryFormulaBackend, MatchesTheReferenceOnDerivedFunctionsAndFloor) {
    for (const char* formula : {"z^2 + asin(z) - acos(z)/3", "z^2 atan(z) + acosh(z) + cot(z)",
                                "z^2 + floor(3z)/4 - ceil(z) arg(z)"}) {
        const Scene scene = scene_of({{"formula", formula}, {"max-iter", "20"}});
        for (const Precision precision : {Precision::float32, Precision::float64})
            ASSERT_TRUE(matches_reference(make_job(scene, {9, 9}, precision, true))) << formula;
    }
}

TEST_P(EveryFormulaBackend, MatchesTheReferenceOnLongOrbits) {
    for (const char* formula : {"z^3+c", "z^6+c", "conj(z)^2+c", "z^2+c+0.01prev", "z^2+c+k"}) {
        for (const char* radius : {"2", "1000", "1e9"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"c", formula[2] == '3' ? "-0.543,0.255" : "0.2501,0"},
                                          {"escape-radius", radius},
                                          {"span", "2.2"},
                                          {"max-iter", "700"}});
            for (const Precision precision : {Precision::float32, Precision::float64})
                ASSERT_TRUE(matches_reference(make_job(scene, {23, 15}, precision, true)))
                    << describe(scene);
        }
    }
}

// So high a limit makes a GPU cut the job into launches, and carry orbits from one to the next.
TEST(FormulaOnGpu, AJobThatIsCutUpHasTheSameResults) {
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    if (!gpu) GTEST_SKIP() << "no GPU";
    CpuDevice cpu;
    for (const auto& [formula, c] : std::map<std::string, std::string>{
             {"z^3+c", "0.38490018"}, {"z^2+c+0.1prev", "0.202500002"}, {"nova", "-0.45,0.1"}}) {
        const Scene scene = scene_of({{"formula", formula}, {"c", c}, {"max-iter", "3e6"}});
        const Job job = make_job(scene, {40, 30}, Precision::float64, true);
        const Surface result(job.size(), job.channels_for(counts_and_fractions));
        Progress progress;
        const Timing timing = gpu->compute(job, {}, result, progress);
        EXPECT_TRUE(same_results(result, render(cpu, job))) << formula;
        EXPECT_TRUE(timing.launches > 1 || job.program->settles) << formula;
    }
}

// With no shortcuts, an orbit that stays is carried along, and then the pixel's next one starts.
TEST(FormulaOnGpu, ACutUpJobWithSeveralStartsHasTheSameResults) {
    const std::unique_ptr<Gpu> gpu = gpu_if_any();
    if (!gpu) GTEST_SKIP() << "no GPU";
    CpuDevice cpu;
    for (const bool shortcuts : {false, true}) {
        const Scene scene = scene_of(
            {{"formula", "z^4+c z^2+0.3z+0.4"}, {"plane", "parameter"}, {"max-iter", "1e6"}});
        const Job job = make_job(scene, {40, 30}, Precision::float64, shortcuts);
        const Surface result(job.size(), job.channels_for(counts_and_fractions));
        Progress progress;
        EXPECT_GT(gpu->compute(job, {}, result, progress).launches, 1);
        EXPECT_TRUE(same_results(result, render(cpu, job)));
    }
}

}  // namespace
}  // namespace juliascope::test
