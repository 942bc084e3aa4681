// The promise of exactness, for the channels of the second pass and for the colours made of them.
#include "render/base/text.h"
#include "render/formats/presets.h"
#include "render/plan/planner.h"
#include "render/plan/trace_rules.h"
#include "tests/backends/every_backend.h"
#include "tests/support/files.h"
#include "tests/support/formulas.h"
#include "tests/support/hard_views.h"
#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

// Tracing is the same after any kernel, so one that mirrors and one that does not are enough.
class EveryTracer : public EveryFastBackend {
protected:
    void SetUp() override {
        EveryFastBackend::SetUp();
        const auto& [choice, variant] = GetParam();
        if (choice == BackendChoice::cuda && variant != "tuned" && variant != "naive")
            GTEST_SKIP() << "it would show nothing new";
    }

    testing::AssertionResult traces_alike(const Scene& scene, Job job, bool exact = false) {
        add_trace_rules(job, scene);
        const Channels channels = scene.colouring.channels().with(Channel::exact_distance, exact);
        return same_results(render(*backend, job, channels, settings), reference(job, channels))
               << " in " << name_of(job.precision) << " for " << describe(scene);
    }
};

INSTANTIATE_TEST_SUITE_P(On, EveryTracer, testing::ValuesIn(fast_backend_cases()), backend_name);

TEST_P(EveryTracer, MatchesTheReferenceOnRandomScenes) {
    Random random(41);
    for (int round = 0; round < 150; ++round) {
        Scene scene = random.scene();
        scene.colouring = random.stack();
        scene.max_iter = std::min(scene.max_iter, 1500U);
        if (round % 3 == 0) scene.view = {};
        settings.threads = random.integer(1, 3);
        Job job =
            make_job(scene, random.size(round % 10 == 0 ? 150 : 40), random.precision(), true);
        if (round % 5 == 0) job.budget = job.max_iter / 2 + 1;
        ASSERT_TRUE(traces_alike(scene, job, round % 4 == 0)) << round;
    }
}

TEST_P(EveryTracer, MatchesTheReferenceInsideEachKindOfSet) {
    for (const char* flags :
         {"c -0.123,0.745", "c -0.7499,0", "c 0.25,0", "c -0.125,0.6495", "c -1.75,0",
          "c -0.390540870218,0.586787907347", "c 0,0", "plane parameter", "formula z^3-1.2z+0.1",
          "formula z^2+0.2-0.3prev", "formula newton(z^3-2z+2)", "formula z+z^4", "formula z^5-z",
          "formula z-0.5sin(4z)/4"}) {
        const Words words = words_of(flags);
        const Scene scene = scene_of(
            {{words[0], words[1]}, {"inside", "auto"}, {"max-iter", "700"}, {"texture", "cross"}});
        for (const Precision precision : {Precision::float32, Precision::float64}) {
            Job job = make_job(scene, {45, 33}, precision, true);
            ASSERT_TRUE(traces_alike(scene, job));
            add_trace_rules(job, scene);
            EXPECT_NE(job.rules.inside.kind, InsideKind::none) << flags;
        }
    }
}

TEST_P(EveryTracer, MatchesTheReferenceOnRandomFormulas) {
    Random random(42);
    for (int round = 0; round < 50; ++round) {
        Scene scene = random_formula_scene(random);
        scene.colouring = random.stack();
        ASSERT_TRUE(traces_alike(scene, make_job(scene, random.size(24), random.precision(), true),
                                 round % 4 == 0))
            << round;
    }
}

TEST_P(EveryTracer, ReducesAsTheReferenceDoesByEveryMethod) {
    Random random(47);
    const std::vector<std::string> colourings{
        "shade=mean(sin(3*arg(z)))+min(|z-prev|)+|z|+sum(z/count)+max(n*re(c)) mask=all",
        "shade=sum(cos(arg(z)))+min(|z|) steps=12; shade=mean(|z|/(1+|z|)) steps=40; light"};
    for (int round = 0; round < 36; ++round) {
        Scene scene = round % 6 < 2    ? random.scene()
                      : round % 6 == 2 ? beside_a_misiurewicz_point(random, 2 + round / 18, round)
                      : round % 6 == 3 ? inside_a_copy(random)
                                       : random_formula_scene(random);
        const bool deep = round % 6 != 0 && round % 6 != 4;
        if (round % 6 == 1)
            scene.view = {point_on_set(scene.c, 60, random),
                          Decimal::shortest(random.log_real(1e-60, 1e-10))};
        if (round == 13) scene.formula.step = "z^5+c";
        if (round % 12 == 0) scene.view = {};
        scene.max_iter = std::min(scene.max_iter, 1500U);
        scene = scene_of({{"layers", colourings.at(round / 6 % 2)}}, scene);
        const Precision precision = !deep            ? random.precision()
                                    : round % 6 == 5 ? Precision::deep
                                                     : deep_precisions.at(round / 12);
        Job job = plan_job(scene, random.size(deep ? 8 : 30), precision, true);
        if (round % 5 == 0) job.budget = job.max_iter / 2 + 1;
        const Channels channels = job.channels_for(scene.colouring.channels());
        ASSERT_TRUE(channels.has(Channel::reductions));
        ASSERT_TRUE(
            same_results(render(*backend, job, channels, settings), reference(job, channels)))
            << round << describe(scene);
    }
}

// Cycles, several starts, roots that each pixel solves for, other coordinates, and other sizes.
TEST_P(EveryTracer, MatchesTheReferenceOnAllThatTheAnalysisAdds) {
    for (const char* formula :
         {"(z^2+c)/(z^2+1)", "z^5+c z^3+z/3+0.4", "magnet", "c(z+1/z)", "sin(z)+c z", "90z^3+c z",
          "newton(z^7+c z^2-1)", "z+c z(1-z^9)/5"}) {
        for (const char* plane : {"dynamic", "parameter"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"plane", plane},
                                          {"c", "-1,0.1"},
                                          {"max-iter", "140"},
                                          {"light", "1"},
                                          {"texture", "stripe"},
                                          {"inside", "auto"}});
            for (const Precision precision : {Precision::float32, Precision::float64})
                ASSERT_TRUE(traces_alike(scene, make_job(scene, {7, 5}, precision, true), true));
        }
    }
}

// Overflow, underflow, and an orbit that lands on a critical point.
TEST_P(EveryTracer, MatchesTheReferenceAtTheEndsOfTheNumbers) {
    for (const char* formula : {"z^2+c", "z^2", "z^40+c", "1/z^2+c", "exp(exp(z))", "newton",
                                "z^3+c/z^3", "burning-ship"}) {
        for (const char* span : {"3", "9e-30", "9e5"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"span", span},
                                          {"max-iter", "60"},
                                          {"escape-radius", "1e9"},
                                          {"light", "1"},
                                          {"outline", "0.01"},
                                          {"texture", "triangle"}});
            for (const Precision precision : {Precision::float32, Precision::float64})
                ASSERT_TRUE(traces_alike(scene, make_job(scene, {9, 9}, precision, true), true));
        }
    }
}

TEST_P(EveryTracer, MatchesTheReferenceOnTheDeepMap) {
    Random random(46);
    for (int round = 0; round < 12; ++round) {
        Scene scene = round % 2 == 0 ? inside_a_copy(random)
                                     : beside_a_misiurewicz_point(random, 2 + round / 3, 5 * round);
        scene.colouring = random.stack();
        const Precision precision = deep_precisions.at(round / 2 % 3);
        ASSERT_TRUE(traces_alike(scene, plan_job(scene, random.size(12), precision, true), true))
            << round;
    }
}

TEST_P(EveryTracer, MatchesTheReferenceAtDepth) {
    Random random(43);
    for (int round = 0; round < 24; ++round) {
        Scene scene = random.scene();
        if (round % 3 != 2)
            scene.view = {point_on_set(scene.c, 60, random),
                          Decimal::shortest(random.log_real(1e-60, 1e-10))};
        if (round % 6 == 2) scene.formula.step = "z^5+c";
        if (round % 8 == 0) scene = preset_named("embedded").document.scene;
        scene.colouring = random.stack();
        scene.max_iter = std::min(scene.max_iter, 20'000U);
        for (const Precision precision : deep_precisions) {
            ASSERT_TRUE(traces_alike(scene, plan_job(scene, random.size(16), precision, true),
                                     round % 2 == 0))
                << round;
        }
    }
}

TEST_P(EveryTracer, MatchesTheReferenceOnTheDeepPresets) {
    for (const char* name : {"deep-100", "deep-1000", "embedded", "brooch", "serpent", "cameo"}) {
        const Scene& scene = preset_named(name).document.scene;
        for (const Precision precision : float_and_double(true))
            ASSERT_TRUE(traces_alike(scene, plan_job(scene, {11, 7}, precision, true))) << name;
    }
}

// The CPU takes deep pixels a batch at a time, and a band of rows at a time.
TEST_P(EveryTracer, MatchesTheReferenceOnManyDeepPixelsInAnyShape) {
    Scene scene = scene_of({{"c", "i"}, {"center", "i"}, {"span", "1e-30"}, {"texture", "stripe"}});
    settings.threads = 1;
    for (const Size size : {Size{70, 67}, {1500, 2}, {1, 700}}) {
        for (const Precision precision : float_and_double(true))
            ASSERT_TRUE(traces_alike(scene, plan_job(scene, size, precision, true)));
    }
}

// On a GPU these orbits outlast a launch, and are listed.
TEST_P(EveryTracer, MatchesTheReferenceOnVeryLongOrbits) {
    const bool on_gpu = GetParam().backend == BackendChoice::cuda;
    for (const char* formula : {"z^2+c", "z^2+c+k"}) {
        for (const char* c :
             {on_gpu ? "0.25000000001,0" : "0.2500001,0", "-0.390540870218,0.586787907347"}) {
            const Scene scene = scene_of({{"formula", formula},
                                          {"c", c},
                                          {"span", "2"},
                                          {"max-iter", on_gpu ? "1.5e6" : "2e4"},
                                          {"light", "1"},
                                          {"texture", "stripe"},
                                          {"inside", "auto"}});
            ASSERT_TRUE(traces_alike(scene, make_job(scene, {5, 4}, Precision::float64, true)));
        }
    }
}

}  // namespace

}  // namespace juliascope::test
