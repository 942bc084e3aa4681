// The steps with fewer instructions give the plain step's results, up to the edge of where they are
// used.
#include "render/core/short_step.h"

#include "tests/backends/every_backend.h"

namespace juliascope::test {
namespace {

template <typename T>
Complex<T> two_short(Complex<T> z, Complex<T> c) {
    return two_short_steps(z, c, c.im / 2);
}

Complex<double> short_twice(Complex<double> z, Complex<double> c) {
    return short_step(short_step(z, c, c.im / 2), c, c.im / 2);
}

template <typename T>
using TwoSteps = Complex<T> (*)(Complex<T>, Complex<T>);

// The least c.im for which the short steps are used.
template <typename T>
T least_c_im(T radius_squared) {
    T im = std::numeric_limits<T>::denorm_min();
    while (!short_steps_are_exact<T>({0, im}, radius_squared)) im *= 2;
    return im;
}

// Whether both ways agree on |z|² while the orbit is inside, and for 60 steps that it stays out.
template <typename T>
bool agree_from(TwoSteps<T> two_steps, Complex<T> z, Complex<T> c, T radius_squared) {
    Complex<T> plain = z;
    for (int i = 0; i < 30; ++i) {
        const bool was_inside =
            norm(plain) < radius_squared && norm(step(plain, c)) < radius_squared;
        plain = step(step(plain, c), c);
        z = two_steps(z, c);
        if (was_inside ? norm(z) != norm(plain) || z.re != plain.re : norm(z) < radius_squared)
            return false;
    }
    return true;
}

template <typename T>
void expect_agreement(TwoSteps<T> two_steps) {
    Random random(5);
    const auto any_size = [&] {
        const int least = std::numeric_limits<T>::min_exponent - std::numeric_limits<T>::digits;
        return static_cast<T>(std::ldexp(random.real(-2, 2), random.integer(least - 2, 0)));
    };
    for (int round = 0; round < 20'000; ++round) {
        const auto radius_squared = static_cast<T>(random.pick<double>({4.5, 1e6, 1e18}));
        const auto ordinary = [&] { return static_cast<T>(random.real(-1.4, 1.4)); };
        const T least = least_c_im(radius_squared);
        const Complex<T> c{random.pick<T>({0, -1, any_size(), ordinary()}),
                           random.pick<T>({least, -least, ordinary()})};
        const auto part = [&] { return random.pick<T>({0, -T{0}, any_size(), ordinary()}); };
        // In the second, the next y is exactly 0 and the next x is as large as it can be.
        const T far = std::ldexp(T{1}, std::ilogb(radius_squared) / 4);
        for (const Complex<T> z : {Complex<T>{part(), part()}, Complex<T>{far, -c.im / 2 / far}})
            ASSERT_TRUE(agree_from(two_steps, z, c, radius_squared)) << round;
    }
}

TEST(ShortSteps, AgreeWithThePlainStepOnZerosAndTinyNumbers) {
    expect_agreement<float>(two_short);
    expect_agreement<double>(two_short);
    expect_agreement<double>(short_twice);
}

// On a diagonal the next x cancels to nothing, so only y remembers that the orbit has escaped.
template <typename T>
void expect_no_way_back(TwoSteps<T> two_steps) {
    for (int exponent = 2; exponent < std::numeric_limits<T>::max_exponent; ++exponent) {
        for (const T digits : {T{1}, T{1.25}, T{1.5}, T{1.875}}) {
            const T x = std::ldexp(digits, exponent);
            for (const T y : {x, -x, std::nextafter(x, T{0}), x / 2, T{1}, T{0}})
                ASSERT_TRUE(agree_from<T>(two_steps, {x, y}, {-0.5, 0.5}, 4)) << x << ", " << y;
        }
    }
}

TEST(ShortSteps, AnOrbitThatOverflowsNeverComesBackInside) {
    expect_no_way_back<float>(two_short);
    expect_no_way_back<double>(two_short);
    expect_no_way_back<double>(short_twice);
}

TEST(ShortSteps, AreNotUsedForARealCBecauseTheyWouldLeaveTheAxis) {
    const Complex<double> c{-1.9, 0};
    Complex<double> z{0.3, 0};
    for (int i = 0; i < 2000; ++i) z = short_twice(z, c);
    EXPECT_FALSE(norm(z) < 4);
    EXPECT_FALSE(short_steps_are_exact(c, 4.0));
    EXPECT_TRUE(short_steps_are_exact<float>({-1.9F, 1e-11F}, 1e18F));
}

// The middle row and column are exactly on the axes, where orbits of a nearly real c stay longest.
TEST_P(EveryFastBackend, MatchesTheReferenceOnBothSidesOfTheLimitOfShortSteps) {
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        for (const double re : {-1.9, -1.0, 0.0}) {
            for (const char* radius : {"2", "1e9"}) {
                const Scene scene = scene_of({{"escape-radius", radius}, {"max-iter", "2500"}});
                Job job = make_job(scene, {33, 9}, precision, false);
                const double least = with_precision(precision, [&]<typename T>(T) -> double {
                    return least_c_im(static_cast<T>(job.radius_squared));
                });
                for (const double im : {0.0, 1e-320, 3e-45, least / 2, least, -least, 0.5}) {
                    job.c = {re, im};
                    ASSERT_TRUE(matches_reference(job)) << re << ", " << im << " in " << radius;
                }
            }
        }
    }
}

// With c = i, y is exactly 0 after a step from where xy = -1/2, and these pixels lie on such
// places.
TEST_P(EveryFastBackend, MatchesTheReferenceWhereAShortStepMeetsZeroOrOverflows) {
    for (const char* radius : {"2", "1000", "1e9"}) {
        for (const char* c : {"0,1", "0,0.5", "-0.5,0.5", "-1,0.25"}) {
            const Scene scene = scene_of({{"c", c}, {"span", "4.0625"}, {"escape-radius", radius}});
            for (const Precision precision : {Precision::float32, Precision::float64})
                ASSERT_TRUE(matches_reference(make_job(scene, {65, 65}, precision, false))) << c;
        }
    }
}

}  // namespace
}  // namespace juliascope::test
