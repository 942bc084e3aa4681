// Orbits of typed formulas that are caught stop early, and no count changes.
#include <gmock/gmock.h>

#include "render/formula/program.h"
#include "render/plan/comparison.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

// Steps are counted here, so no clock is needed.
struct CountedSteps : InterpretedSteps<double> {
    using InterpretedSteps::InterpretedSteps;
    // NOLINTNEXTLINE(*-shadowing-base-method): the loop takes its steps as a template.
    void step(DirectOrbit<double>& orbit, Complex<double> k) {
        ++taken;
        InterpretedSteps::step(orbit, k);
    }
    double taken = 0;
};

TEST(Shortcuts, SpareTheInsideMostOfItsSteps) {
    for (const auto& [formula, plane] :
         std::vector<std::pair<std::string, std::string>>{{"z^3-0.4z+c", "dynamic"},
                                                          {"0.9sin(z)", "dynamic"},
                                                          {"z^2+c+prev/5", "dynamic"},
                                                          {"z^2+c", "parameter"},
                                                          {"tricorn", "parameter"},
                                                          {"z^3+c z+0.2", "parameter"}}) {
        const Scene scene = scene_of({{"formula", formula},
                                      {"plane", plane},
                                      {"c", "0.1,0.2"},
                                      {"span", formula == "tricorn" ? "0.6" : "1.5"},
                                      {"max-iter", "50000"}});
        const Job job = make_job(scene, {6, 4}, Precision::float64, true);
        const Surface result(job.size(), counts_only);
        const DirectLoop<double> loop = make_direct_loop<double>(job, job.rect, result.pixels());
        CountedSteps steps(*job.program);
        for (std::uint32_t i = 0; i < 24; ++i) {
            DirectOrbit<double> orbit = loop.start(steps, i % 6, i / 6);
            ASSERT_TRUE(loop.advance(steps, orbit, 1 << 20));
        }
        const auto inside = static_cast<double>(std::ranges::count(result.counts(), job.max_iter));
        EXPECT_GT(inside, 3) << formula;
        EXPECT_LT(steps.taken, inside * 50'000 / 20) << formula;
    }
}

// Orbits start all around the rim of each disc, where a wrong proof would show first.
TEST(Shortcuts, TrapsOfRandomFormulasHoldTheirOrbits) {
    Random random(58);
    int traps = 0;
    for (int round = 0; round < 120; ++round) {
        const Scene scene = scene_of({{"formula", random_formula(random).text},
                                      {"k", "0.3,0.4"},
                                      {"c", "-0.2,0.1"},
                                      {"ending", "escape"},
                                      {"escape-radius", "4"},
                                      {"max-iter", "150"}});
        const Job job = make_job(scene, {1, 1}, random.precision(), true);
        for (int i = 0; i < 8 && job.trap.exists(); ++i) {
            const std::complex<double> way =
                std::polar(std::sqrt(job.trap.radius_squared), 0.8 * i);
            Job one = job;
            one.center = {job.trap.center.re + way.real(), job.trap.center.im + way.imag()};
            ASSERT_EQ(reference(one).counts()[0], 150) << describe(scene);
        }
        traps += job.trap.exists() ? 1 : 0;
    }
    EXPECT_GT(traps, 40);
}

}  // namespace
}  // namespace juliascope::test
