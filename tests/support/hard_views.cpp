#include "tests/support/hard_views.h"

#include <fmt/format.h>

#include <complex>
#include <numbers>

#include "tests/support/truth.h"

namespace juliascope::test {
namespace {

using Point = std::complex<double>;
constexpr long wide_bits = 768;
constexpr long view_digits = 220;

BigComplex big(Point z) {
    return {z.real(), z.imag(), wide_bits};
}

// The orbit of 0, and its derivative by c.
struct CriticalOrbit {
    BigComplex c;
    BigComplex z = big(0);
    BigComplex slope = big(0);

    void step() {
        slope = (z + z) * slope + big(1);
        z = z * z + c;
    }
};

// Near `nucleus`, `period` steps act as one step of z² + w. There c = nucleus + w c_scale, and the
// small plane is z_scale times the usual one.
struct Copy {
    BigComplex nucleus;
    int period;
    BigComplex z_scale = big(1);
    BigComplex c_scale = big(1);

    [[nodiscard]] BigComplex c_at(const BigComplex& w) const { return nucleus + w * c_scale; }
};

// By Newton's method. There is none if that does not settle, or finds a shorter period.
std::optional<Copy> copy_near(BigComplex c, int period) {
    for (int round = 0; round < 16; ++round) {
        CriticalOrbit orbit{c};
        BigComplex gain = big(1);
        for (int i = 0; i < period; ++i) {
            if (i > 0) gain = gain * (orbit.z + orbit.z);
            orbit.step();
            if (!(orbit.z.log2_size() < 2)) return std::nullopt;
        }
        const BigComplex correction = orbit.z / orbit.slope;
        c = c - correction;
        if (correction.log2_size() > -700) continue;
        if (!(gain.log2_size() > 0)) return std::nullopt;
        return Copy{c, period, big(1) / gain, big(1) / (gain * orbit.slope)};
    }
    return std::nullopt;
}

// A point just outside the Mandelbrot set: about how far, and the period of the nearest copy.
struct Outside {
    BigComplex c;
    double log_distance;
    int period;
};

std::optional<Outside> outside(const BigComplex& c, double most_steps) {
    BigComplex z = big(0);
    Point rough = 0;
    Point slope = 0;
    double log_distance = 0;
    int period = 1;
    for (int count = 1; count < most_steps; ++count) {
        slope = 2.0 * rough * slope + 1.0;
        z = z * z + c;
        rough = {z.re.to_double(), z.im.to_double()};
        if (std::abs(rough) > 16) return Outside{c, log_distance, period};
        if (const double log_step = std::log2(std::abs(rough / slope)); log_step < log_distance) {
            log_distance = log_step;
            period = count;
        }
    }
    return std::nullopt;
}

// Wanders towards the set from a random side, until it is about 2^log_distance from it. The more
// steps an orbit may take for each halving of the distance, the longer the period.
Copy random_copy(Random& random, double log_distance, double steps_per_bit) {
    const auto random_point = [&](double least, double most) {
        const double size = random.real(least, most);
        return big(std::polar(size, random.real(0, 2 * std::numbers::pi)));
    };
    for (;;) {
        std::optional<Outside> place = outside(random_point(0.3, 2), 12);
        for (int tries = 0; place && place->log_distance > log_distance && tries < 300; ++tries) {
            const BigComplex move = random_point(0.5, 2).times(BigFloat::exp2(place->log_distance));
            const auto next = outside(place->c + move, 12 - steps_per_bit * place->log_distance);
            if (next && next->log_distance < place->log_distance) place = next;
        }
        if (!place || place->period < 3) continue;
        if (const auto copy = copy_near(place->c, place->period)) return *copy;
    }
}

// Mostly dusts, whose counts all differ, and some solid sets.
BigComplex random_w(Random& random) {
    if (random.chance(0.3)) return {random.c_near_the_edge(), wide_bits};
    return big(random.pick<Point>({{-0.4, 0.6},
                                   {-0.8, 0.156},
                                   {0.285, 0.01},
                                   {0.3, 0},
                                   {0, 1},
                                   {-0.123, 0.745},
                                   {-2.1, 0},
                                   {1, 2}}));
}

// Orbits then take about `steps` to pass the gate.
BigComplex nearly_parabolic_w(Random& random, double steps) {
    const int q = random.integer(1, 5);
    const double gap = std::numbers::pi / steps;
    if (q == 1) return big(0.25) + big(gap * gap);
    // Along the cardioid's tangent, which runs between it and the bulb.
    const double degrees = 360.0 * random.pick<int>({1, q - 1}) / q;
    const BigComplex multiplier(BigFloat::cos_degrees(degrees), BigFloat::sin_degrees(degrees));
    const BigComplex half = multiplier * big(0.5);
    return half - half * half + (half - half * multiplier) * big({0, gap * 2 / q});
}

Scene view_of(const Copy& copy, const BigComplex& w, int returns, Random& random) {
    Scene scene;
    scene.c = copy.c_at(w).decimal(view_digits);
    const double span = random.chance(0.7) ? random.real(2, 5) : random.log_real(0.01, 30);
    scene.view.span = (BigFloat::exp2(copy.z_scale.log2_size()) * BigFloat(span)).to_decimal(6);
    if (random.chance(0.5))
        scene.view.center =
            (copy.z_scale * big({random.real(-1, 1), random.real(-1, 1)})).decimal(view_digits);
    scene.view.rotation_deg = random.real(0, 360);
    scene.fix_limit(static_cast<std::uint32_t>(copy.period * returns + 1000));
    return scene;
}

// Moves the view back by some steps, each of which shrinks it.
Scene pulled_back(Scene scene, int steps, Random& random) {
    const BigComplex c(scene.c, wide_bits);
    BigComplex z(scene.view.center, wide_bits);
    BigFloat span(scene.view.span);
    for (int i = 0; i < steps; ++i) {
        z = (z - c).root().times(BigFloat(random.chance(0.5) ? 1 : -1));
        span = span / BigFloat::exp2(z.log2_size() + 1);
    }
    scene.view.center = z.decimal(view_digits);
    scene.view.span = span.to_decimal(6);
    return scene;
}

// The view of the parameter plane that shows the copy's place w, `span` of its own units high.
Scene map_of(const Copy& copy, Point w, double span, Random& random) {
    Scene scene;
    scene.formula.plane = Plane::parameter;
    scene.view = {copy.c_at(big(w)).decimal(view_digits),
                  (BigFloat::exp2(copy.c_scale.log2_size()) * BigFloat(span)).to_decimal(6),
                  random.real(0, 360)};
    scene.fix_limit(static_cast<std::uint32_t>(40 * copy.period + 500));
    return scene;
}

// Most starts lead nowhere, which double shows far sooner than big numbers do.
bool leads_to_a_misiurewicz_point(Point c, int n, int preperiod, int period) {
    for (int round = 0; round < 30; ++round) {
        Point z = c;
        Point slope = 1;
        Point early_z;
        Point early_slope;
        double log_multiplier = 0;
        for (int step = 1; step < preperiod + period; ++step) {
            if (step == preperiod) std::tie(early_z, early_slope) = std::pair{z, slope};
            const Point raised = std::pow(z, n - 1);
            if (step >= preperiod) log_multiplier += std::log2(n * std::abs(raised));
            slope = 1.0 * n * raised * slope + 1.0;
            z = raised * z + c;
        }
        const Point correction = (z - early_z) / (slope - early_slope);
        c -= correction;
        if (std::abs(correction) < 1e-12) return log_multiplier > 0.39 * period;
    }
    return false;
}

// By Newton's method on the plain equation, from a random start. There is none unless it settles
// on a cycle that repels well.
std::optional<BigComplex> misiurewicz_point(Random& random, int n, long bits) {
    const int preperiod = random.integer(2, 6);
    const int period = random.integer(1, 3);
    const BigComplex one(1, 0, bits);
    BigComplex c(random.real(-1.5, 1), random.real(-1.1, 1.1), bits);
    if (!leads_to_a_misiurewicz_point({c.re.to_double(), c.im.to_double()}, n, preperiod, period))
        return std::nullopt;
    for (int round = 0; round < 30; ++round) {
        std::vector<BigComplex> z{c};
        std::vector<BigComplex> slope{one};
        double log_multiplier = 0;
        for (int step = 1; step < preperiod + period; ++step) {
            if (!(z.back().log2_size() < 20)) return std::nullopt;
            const BigComplex factor = z.back().power(n - 1).times(BigFloat(n));
            if (step >= preperiod) log_multiplier += factor.log2_size();
            slope.push_back(factor * slope.back() + one);
            z.push_back(z.back().power(n) + c);
        }
        const auto early = static_cast<std::size_t>(preperiod - 1);
        const BigComplex correction = (z.back() - z[early]) / (slope.back() - slope[early]);
        c = c - correction;
        if (correction.log2_size() < static_cast<double>(100 - bits))
            return log_multiplier > 0.4 * period ? std::optional(c) : std::nullopt;
    }
    return std::nullopt;
}

// Wandering is slow, so the deep ones are those beside Misiurewicz points.
Copy any_copy(Random& random) {
    if (random.chance(0.3)) return random_copy(random, random.real(-20, -10), 2);
    for (;;) {
        const auto point = misiurewicz_point(random, 2, wide_bits);
        if (!point) continue;
        const double distance = random.log_real(1e-40, 1e-6);
        const auto place = outside(*point + big(std::polar(distance, random.real(0, 7))), 400);
        if (const auto copy = place ? copy_near(place->c, place->period) : std::nullopt)
            return *copy;
    }
}

}  // namespace

Scene small_copy(Random& random) {
    const Copy copy = random_copy(random, -random.real(8, 100), 2.5);
    const BigComplex w = random_w(random);
    return view_of(copy, w, 150, random);
}

Scene copy_within_a_copy(Random& random) {
    for (;;) {
        const Copy outer = random_copy(random, -random.real(15, 40), 1);
        const Copy inner = random_copy(random, -random.real(3, 12), 1);
        const int period = outer.period * inner.period;
        const auto copy =
            period < 600 ? copy_near(outer.c_at(inner.nucleus), period) : std::nullopt;
        if (!copy) continue;
        // The view is at the scale of either copy.
        Copy seen = *copy;
        if (random.chance(0.4)) seen.z_scale = outer.z_scale;
        const BigComplex w = random_w(random);
        return view_of(seen, w, 50, random);
    }
}

Scene preimage_of_a_copy(Random& random) {
    const Scene scene = random.chance(0.7) ? small_copy(random) : copy_within_a_copy(random);
    return pulled_back(scene, random.integer(1, 120), random);
}

Scene nearly_parabolic(Random& random) {
    const double steps = random.log_real(3e3, 3e4);
    const BigComplex w = nearly_parabolic_w(random, steps);
    return view_of({big(0), 1}, w, static_cast<int>(2.5 * steps), random);
}

Scene nearly_parabolic_copy(Random& random) {
    const Copy copy = random_copy(random, -random.real(14, 40), 1.5);
    const double steps = random.log_real(100, 1000);
    const BigComplex w = nearly_parabolic_w(random, steps);
    return view_of(copy, w, static_cast<int>(2.5 * steps), random);
}

Scene distant_copy(Random& random) {
    const Copy copy = random_copy(random, -random.real(4, 44), 1);
    const double steps = random.log_real(100, 3000);
    const BigComplex w = nearly_parabolic_w(random, steps);
    Scene scene = view_of(copy, w, static_cast<int>(2.5 * steps), random);
    scene.view.span = BigFloat::exp2(copy.z_scale.log2_size() + random.real(4, 6)).to_decimal(6);
    return scene;
}

Scene edge_of_a_band(Random& random) {
    Scene scene;
    scene.c = random.c_near_the_edge();
    scene.escape_radius = random.pick<double>({2, 3, 1000});
    const double degrees = random.real(0, 360);
    scene.view.center = BigComplex(BigFloat::cos_degrees(degrees), BigFloat::sin_degrees(degrees))
                            .times(BigFloat(scene.radius_of_powers()))
                            .decimal(view_digits);
    scene.view.span = Decimal::shortest(random.log_real(1e-60, 1e-10));
    return pulled_back(scene, random.integer(0, 40), random);
}

Scene copy_on_the_map(Random& random) {
    const Copy copy = any_copy(random);
    const Point w(random.real(-1.5, 0.5), random.real(-1, 1));
    return map_of(copy, w, random.log_real(0.3, 6), random);
}

Scene inside_a_copy(Random& random) {
    const Copy copy = any_copy(random);
    const auto w = random.pick<Point>({0, -1, {-0.123, 0.745}, {0.2, 0.1}, {-0.74, 0.05}, -1.755});
    return map_of(copy, w,
                  random.chance(0.7) ? random.log_real(0.05, 3) : random.log_real(1e-30, 1e-2),
                  random);
}

Scene around_a_copy(Random& random) {
    const Copy copy = any_copy(random);
    const double span = std::exp2(random.real(0.05, 0.6) * -copy.c_scale.log2_size());
    return map_of(copy, std::polar(random.real(0, 0.5) * span, random.real(0, 7)), span, random);
}

Scene on_the_needle(Random& random) {
    const int from_the_tip = random.integer(1, 60);
    const BigFloat re =
        BigFloat(-2.0, wide_bits) + BigFloat(random.real(1, 5) * std::pow(10.0, -from_the_tip));
    Scene scene = scene_of({{"plane", "parameter"}, {"max-iter", "1500"}});
    scene.view = {{re.to_decimal(view_digits), {}},
                  Decimal(fmt::format("3e-{}", from_the_tip + random.integer(0, 60)))};
    scene.escape_radius = random.pick<double>({2, 1000});
    return scene;
}

Scene beside_a_misiurewicz_point(Random& random, int n, int depth) {
    const long bits = BigFloat::bits_for(depth);
    std::optional<BigComplex> point;
    while (!point) point = misiurewicz_point(random, n, bits);
    Scene scene = scene_of({{"plane", "parameter"},
                            {"formula", fmt::format("z^{}+c", n)},
                            {"span", fmt::format("2e-{}", depth)},
                            {"max-iter", std::to_string(9 * depth + 300)}});
    const BigComplex aside(random.real(-0.4, 0.4), random.real(-0.4, 0.4), bits);
    scene.view.center = (*point + aside.times(BigFloat(scene.view.span))).decimal(depth + 20);
    scene.view.rotation_deg = random.real(0, 360);
    return scene;
}

}  // namespace juliascope::test
