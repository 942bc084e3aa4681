#include "render/dynamics/trap.h"

#include "tests/support/scenes.h"

namespace juliascope::test {
namespace {

int period_of(Complex<double> c) {
    return find_attracting_cycle(c, 100'000).value_or(Cycle{{}, 0}).period;
}

TEST(Cycle, HasThePeriodOfTheBulb) {
    EXPECT_EQ(period_of({0.1, 0.2}), 1);
    EXPECT_EQ(period_of({-1, 0}), 2);
    EXPECT_EQ(period_of({-0.123, 0.745}), 3);
    EXPECT_EQ(period_of({-1.3107, 0}), 4);
    EXPECT_EQ(period_of({-0.5043, 0.5628}), 5);
}

TEST(Cycle, ThereIsNoneForDustOrADendrite) {
    EXPECT_EQ(period_of({-0.4, 0.6}), 0);
    EXPECT_EQ(period_of({0, 1}), 0);
    EXPECT_EQ(period_of({-2, 0}), 0);
}

// Starts orbits on the very rim of the trap, where a radius that is too large would show.
template <typename T>
void expect_that_no_trap_leaks() {
    Random random(10);
    int traps = 0;
    for (int round = 0; round < 300; ++round) {
        const DecimalPoint point = round % 3 == 0   ? random.parabolic_c()
                                   : round % 3 == 1 ? random.c_with_a_long_period()
                                                    : random.c_near_the_edge();
        const Complex<T> c = rounded<T>({point.re.to_double(), point.im.to_double()});
        const TrappingDisc<T> trap = find_trap<T>(c, 4, 100'000);
        if (!trap.exists()) continue;
        ++traps;
        for (int start = 0; start < 6; ++start) {
            const double radius = std::sqrt(trap.radius_squared);
            const double angle = random.real(0, 7);
            Complex<T> z = rounded<T>({trap.center.re + radius * std::cos(angle),
                                       trap.center.im + radius * std::sin(angle)});
            for (int i = 0; i < 5000 && norm(z) < 4; ++i) z = step(z, c);
            ASSERT_LT(norm(z), 4) << point.text();
        }
    }
    EXPECT_GT(traps, 60);
}

TEST(Trap, NoOrbitLeavesItInFloat) {
    expect_that_no_trap_leaks<float>();
}

TEST(Trap, NoOrbitLeavesItInDouble) {
    expect_that_no_trap_leaks<double>();
}

TEST(Symmetry, NeedsTheWholeViewToBeCentredOnZero) {
    const Job job = make_job({}, {64, 49}, Precision::float32, true);
    EXPECT_EQ(job.rows_to_compute(), 25);
    EXPECT_FALSE(job.part({0, 0, {64, 48}}).mirrored());
    EXPECT_FALSE(job.without_shortcuts().mirrored());
    EXPECT_FALSE(
        make_job(scene_of({{"center", "1e-30,0"}}), {64, 49}, Precision::float32, true).mirrored());
}

}  // namespace
}  // namespace juliascope::test
