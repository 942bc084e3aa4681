// Counts that are known without iterating.
#include <complex>

#include "tests/backends/every_backend.h"

namespace juliascope::test {
namespace {

using Point = std::complex<double>;

// `steps_to_escape` gives the real number of steps at which an orbit reaches the escape circle.
template <typename Formula>
void expect_counts(const Surface& result, const Scene& scene, Formula steps_to_escape) {
    const Size size = result.size();
    const double pixel = scene.view.span.to_double() / size.shorter();
    const std::uint32_t* count = result.counts().data();
    std::size_t checked = 0;
    for (int j = 0; j < size.height; ++j) {
        for (int i = 0; i < size.width; ++i, ++count) {
            const Point z(scene.view.center.re.to_double() + pixel * (i - (size.width - 1) / 2.0),
                          scene.view.center.im.to_double() + pixel * ((size.height - 1) / 2.0 - j));
            const double steps = steps_to_escape(z);
            if (std::abs(steps - std::round(steps)) < 0.01) continue;  // Rounding decides these.
            ASSERT_EQ(*count, std::clamp<double>(std::ceil(steps), 0, scene.max_iter)) << z;
            ++checked;
        }
    }
    EXPECT_GT(checked, size.area() * 9 / 10);
}

// With c = 0 each step squares |z|.
TEST_P(EveryBackend, CountsForCZeroFollowFromRepeatedSquaring) {
    const Scene scene =
        scene_of({{"c", "0"}, {"center", "0.3,-0.2"}, {"span", "5"}, {"escape-radius", "3"}});
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        expect_counts(compute(make_job(scene, {61, 47}, precision, true)), scene, [](Point z) {
            return std::abs(z) < 1 ? 1e9 + 0.5 : std::log2(std::log(3) / std::log(std::abs(z)));
        });
    }
}

// With c = -2 and z = w + 1/w, each step squares w.
TEST_P(EveryBackend, CountsForCMinusTwoFollowFromChebyshev) {
    const Scene scene = scene_of({{"c", "-2"}, {"center", "0.1,0.013"}, {"span", "4"}});
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        expect_counts(compute(make_job(scene, {75, 50}, precision, true)), scene, [](Point z) {
            const Point w = (z + std::sqrt(z * z - 4.0)) / 2.0;
            return std::log2(std::log(1000) / std::abs(std::log(std::abs(w))));
        });
    }
}

TEST_P(EveryBackend, TheRealSegmentNeverEscapesForCMinusTwo) {
    const Scene scene = scene_of({{"c", "-2"}, {"span", "0.125"}, {"escape-radius", "2.5"}});
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        const Surface result = compute(make_job(scene, {37, 1}, precision, true));
        for (std::size_t i = 0; i < 37; ++i) {
            EXPECT_EQ(result.counts()[i] == scene.max_iter, i >= 2 && i <= 34) << i;
        }
    }
}

TEST_P(EveryBackend, RotationTurnsTheViewAnticlockwise) {
    Scene scene = scene_of({{"c", "-0.8,0.156"}, {"center", "0.2,0.1"}, {"span", "2"}});
    const Surface upright = compute(make_job(scene, {32, 32}, Precision::float64, true));
    scene.view.rotation_deg = 90;
    const Surface turned = compute(make_job(scene, {32, 32}, Precision::float64, true));
    for (std::size_t i = 0; i < turned.counts().size(); ++i) {
        ASSERT_EQ(turned.counts()[i], upright.counts()[(31 - i % 32) * 32 + i / 32]);
    }
}

// In float this orbit leaves the circle after 7 steps, and rounding then brings it back inside.
TEST_P(EveryBackend, AnOrbitThatReturnsKeepsItsFirstEscape) {
    const Scene scene = scene_of({{"c", "-1.9999998412823448,-0.0010792314211101996"},
                                  {"center", "-0.29403355717658997,-0.0017176773399114609"},
                                  {"escape-radius", "2"}});
    EXPECT_EQ(compute(make_job(scene, {1, 1}, Precision::float32, true)).counts()[0], 7);
}

}  // namespace
}  // namespace juliascope::test
