// Counts up to the highest iteration limit. No orbit here takes so many steps: it is trapped, or is
// given a head start.
#include "render/formula/program.h"
#include "render/loop/choose_loop.h"
#include "render/plan/trace_rules.h"
#include "tests/backends/every_backend.h"

namespace juliascope::test {
namespace {

TEST_P(EveryFastBackend, MarksTrappedOrbitsWithTheHighestLimit) {
    if (GetParam().backend == BackendChoice::cuda && GetParam().variant != "tuned")
        GTEST_SKIP() << "this kernel has no traps";
    constexpr std::uint32_t enough = 2000;
    for (const char* formula : {"z^2+c", "z^3+c"}) {
        for (const Precision precision : {Precision::float32, Precision::float64}) {
            Scene scene = scene_of({{"formula", formula},
                                    {"c", "-0.1,0.3"},
                                    {"inside", "auto"},
                                    {"colouring", "glow"}});
            const auto job_with = [&](std::uint32_t limit) {
                scene.fix_limit(limit);
                Job job = make_job(scene, {24, 16}, precision, true);
                add_trace_rules(job, scene);
                return job;
            };
            const Job job = job_with(max_iteration_limit);
            const Channels channels = job.channels_for(scene.colouring.channels());
            const Surface expected = reference(job_with(enough), channels);
            const std::span counts(expected.pixels().counts, job.size().area());
            ASSERT_GT(std::ranges::count(counts, enough), 50);
            std::ranges::replace(counts, enough, max_iteration_limit);
            EXPECT_TRUE(same_results(render(*backend, job, channels, settings), expected))
                << formula;
        }
    }
}

TEST(HighestLimit, AFormulaCountsOnFromAnyHeadStart) {
    const Scene scene = scene_of({{"formula", "z^3+c"}, {"c", "0.39"}, {"max-iter", "4e9"}});
    for (const bool shortcuts : {false, true}) {
        const Job job = make_job(scene, {1, 1}, Precision::float64, shortcuts);
        const std::uint32_t steps = reference(job).counts()[0];
        ASSERT_GT(steps, 20U);
        const Surface out(job.size(), counts_only);
        const DirectLoop<double> loop = make_direct_loop<double>(job, job.rect, out.pixels());
        InterpretedSteps<double> formula(*job.program);
        for (const std::uint32_t end :
             {1U << 31, 3'000'000'001U, max_iteration_limit - 1, max_iteration_limit + 9}) {
            DirectOrbit<double> orbit = loop.start(formula, 0, 0);
            orbit.count = end - steps;
            ASSERT_TRUE(loop.advance(formula, orbit, most_work));
            EXPECT_EQ(out.counts()[0], std::min(end, max_iteration_limit));
        }
    }
}

// The tracer leaves a factor of 2 out of each step. So after a head start that has not changed the
// derivative, its exponent is lower by that many steps.
TEST(HighestLimit, ADistanceDoesNotDependOnAHeadStart) {
    const Scene scene = scene_of(
        {{"c", "0.26"}, {"center", "0.1,0.05"}, {"max-iter", "4e9"}, {"texture", "stripe"}});
    Job job = make_job(scene, {1, 1}, Precision::float64, false);
    add_trace_rules(job, scene);
    const Channels channels = counts_and_fractions.with(Channel::distance).with(Channel::pattern);
    const Surface truth = reference(job, channels);
    ASSERT_GT(truth.pixels().distances[0], 0);
    for (const std::uint32_t head_start : {(1U << 31) - 8, 3'900'000'000U}) {
        const Surface out(job.size(), channels);
        out.pixels().counts[0] = truth.counts()[0] + head_start;
        out.pixels().fractions[0] = truth.fractions()[0];
        const SquareTracer<double> tracer(make_frame<double>(job, job.rect, out.pixels()),
                                          job.rules);
        SquareTracer<double>::Orbit orbit = tracer.start(0, 0);
        orbit.count = head_start;
        orbit.state.exponent = static_cast<int>(orbit.state.exponent - std::int64_t{head_start});
        ASSERT_TRUE(tracer.advance(orbit, most_work));
        EXPECT_EQ(out.pixels().distances[0], truth.pixels().distances[0]);
        EXPECT_EQ(out.pixels().patterns[0], truth.pixels().patterns[0]);
    }
}

TEST(HighestLimit, EveryCountHasABinToBeTracedIn) {
    for (std::uint32_t count = 1; count < max_iteration_limit; count += 1 + count / 64)
        ASSERT_LE(order_bin(count / 2), order_bin(count)) << count;
    EXPECT_EQ(order_bin(1U << 28), order_bins - 1);
    EXPECT_EQ(order_bin(max_iteration_limit), order_bins - 1);
}

}  // namespace
}  // namespace juliascope::test
