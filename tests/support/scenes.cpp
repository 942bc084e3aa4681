#include "tests/support/scenes.h"

#include <fmt/format.h>

#include <complex>
#include <numbers>

#include "render/base/error.h"
#include "render/cpu/scalar_device.h"
#include "render/scene/scene_fields.h"

namespace juliascope::test {
namespace {

using Point = std::complex<double>;
constexpr double turn = 2 * std::numbers::pi;

DecimalPoint decimal(Point z) {
    return {Decimal::shortest(z.real()), Decimal::shortest(z.imag())};
}

// The c whose fixed point has this multiplier. A size of 1 gives the edge of the cardioid.
Point with_multiplier(Point multiplier) {
    return multiplier / 2.0 - multiplier * multiplier / 4.0;
}

bool seems_in_mandelbrot_set(Point c) {
    Point z = 0;
    for (int i = 0; i < 300 && std::norm(z) <= 4; ++i) z = z * z + c;
    return std::norm(z) <= 4;
}

}  // namespace

Scene scene_of(const std::map<std::string, std::string>& fields, Scene scene) {
    for (const auto& [flag, text] : fields) scene_field(flag).set(scene, text);
    return scene;
}

unsigned long seeds_or(unsigned long few) {
    const char* search = std::getenv("JULIASCOPE_SEARCH");
    return search != nullptr ? std::stoul(search) : few;
}

std::string describe(const Scene& scene) {
    std::string text;
    for (const SceneField& field : scene_fields())
        text += fmt::format(" --{} {}", field.flag, field.get(scene));
    return text;
}

double Random::real(double low, double high) {
    return std::lerp(low, high, std::ldexp(static_cast<double>(engine_() >> 11), -53));
}

double Random::log_real(double low, double high) {
    return std::exp(real(std::log(low), std::log(high)));
}

int Random::integer(int low, int high) {
    return low + static_cast<int>(real(0, high - low + 1.0));
}

Scene Random::scene() {
    Scene scene;
    scene.c = chance(0.7) ? c_near_the_edge() : decimal({real(-2.5, 2.5), real(-2, 2)});
    if (chance(0.6)) {
        // Steps backwards lead to the edge of the Julia set, where there is something to see.
        const Point c(scene.c.re.to_double(), scene.c.im.to_double());
        Point z = 1;
        for (int i = 0; i < 60; ++i) z = std::sqrt(z - c) * (chance(0.5) ? 1.0 : -1.0);
        scene.view.center = decimal(z);
    }
    scene.view.span = Decimal::shortest(chance(0.5) ? real(1, 5) : log_real(1e-9, 10));
    if (chance(0.4)) scene.view.rotation_deg = real(-360, 360);
    scene.fix_limit(static_cast<std::uint32_t>(log_real(1, 3000)));
    scene.escape_radius = pick<double>({2, 2, 2.01, 4, 1000, 1e9});
    return scene;
}

DecimalPoint Random::c_near_the_edge() {
    auto inside = pick<Point>({{0, 0}, {-1, 0}, {-0.1226, 0.7449}, {-1.7549, 0}, {0.2823, 0.5301}});
    Point outside = std::polar(2.5, real(0, turn));
    for (int halvings = integer(4, 40); halvings > 0; --halvings) {
        const Point middle = (inside + outside) / 2.0;
        (seems_in_mandelbrot_set(middle) ? inside : outside) = middle;
    }
    return decimal(chance(0.7) ? inside : outside);
}

// Just beyond the cardioid at the angle 1/q lies a bulb of period q, about 1/q² across.
DecimalPoint Random::c_with_a_long_period() {
    const double q = integer(5, 120);
    return decimal(with_multiplier(std::polar(1 + real(0.1, 1.9) / (q * q), turn / q)));
}

DecimalPoint Random::parabolic_c() {
    const double nudge = chance(0.3) ? 0 : log_real(1e-16, 1e-3) * (chance(0.5) ? 1 : -1);
    const int q = integer(1, 9);
    return decimal(with_multiplier(std::polar(1 + nudge, turn * integer(1, q) / q)));
}

Colouring Random::stack() {
    Scene scene;
    const auto set = [&](const char* flag, const auto& value) {
        scene_field(flag).set(scene, fmt::format("{}", value));
    };
    if (chance(0.8))
        set("texture", scene_field("texture").names[static_cast<std::size_t>(integer(1, 6))]);
    set("texture-strength", real(0, 1));
    set("stripes", integer(1, max_stripe_waves));
    set("trap", decimal({real(-1, 1), real(-1, 1)}).text());
    set("trap-size", log_real(0.05, 3));
    if (chance(0.7)) {
        set("light", real(0, 1));
        set("light-angle", real(-180, 180));
        set("light-height", real(5, 90));
        set("gloss", real(0, 1));
    }
    if (chance(0.7)) {
        set("outline", log_real(1e-4, 0.1));
        set("outline-colour", "c81e5a");
    }
    if (chance(0.7)) {
        set("inside", "auto");
        set("inside-density", log_real(0.1, 10));
        set("inside-offset", real(0, 1));
    }
    return scene.colouring;
}

ColourLayer Random::layer(Source source) {
    const std::vector<std::string> shades{"smooth/20",
                                          "log(distance)/4 + re(normal)",
                                          "count/7 + level/9 + basin + inside/2",
                                          "cycle/3 + ring/5",
                                          "arg(z)/(2*pi)",
                                          "|z - prev|/1000 + re(c)",
                                          "sqrt(min(|z - 0.3i|))",
                                          "mean(sin(3*arg(z)))",
                                          "sum(weight*exp(-|z|))/3",
                                          "max(re(z/prev)/(n + age + 2))",
                                          "arg(sum(z/count))",
                                          "1/floor(2*fract(smooth))"};
    ColourLayer layer(source);
    layer.visible = chance(0.9);
    if (source == Source::solid) layer.name = "My \"paper\" #1";
    if (!layer.is_lighting() && chance(0.6))
        layer.mode = static_cast<BlendMode>(integer(0, layer.can_shift() ? 8 : 7));
    layer.opacity = pick<double>({1, 1, 0.7, 0.3});
    if (chance(0.5)) layer.mask = static_cast<Mask>(integer(0, 4));
    layer.width = log_real(1e-3, 0.3);
    layer.softness = pick<double>({0, 0.4, 1});
    layer.palette = pick(palettes());
    layer.density = log_real(0.1, 10);
    layer.offset = real(0, 1);
    layer.relief = pick<double>({0, 0, 0.6});
    layer.waves = integer(1, max_stripe_waves);
    layer.orbit_trap_size = log_real(0.05, 3);
    layer.shade = Shade(pick(shades));
    layer.steps = pick<int>({0, 2, 12, 40});
    layer.colour = pick(layer.palette.stops).colour;
    layer.lamp = {real(-180, 180), real(5, 90), real(0, 1)};
    return layer;
}

Colouring Random::layers() {
    Colouring colouring{{layer(static_cast<Source>(integer(0, 12)))}, {3, 200, 77}};
    for (int more = integer(0, 7); more > 0; --more) {
        colouring.layers.push_back(
            layer(chance(0.3) ? Source::shade : static_cast<Source>(integer(0, 17))));
        try {
            check_layers(colouring.layers);
        } catch (const InputError&) {
            colouring.layers.pop_back();
        }
    }
    if (chance(0.4)) {
        colouring.exposure = real(-2, 2);
        colouring.contrast = log_real(0.25, 4);
        colouring.saturation = real(0, 3);
    }
    return colouring;
}

DecimalPoint Random::c_near_two() {
    const double size =
        chance(0.3) ? log_real(2, 1e9) : 2 + log_real(1e-9, 0.1) * (chance(0.5) ? 1 : -1);
    return decimal(std::polar(size, chance(0.6) ? turn / 2 + real(-1e-3, 1e-3) : real(0, turn)));
}

Surface render(Device& backend, const Job& job, const ComputeSettings& settings,
               bool with_fractions) {
    return render(backend, job, with_fractions ? counts_and_fractions : counts_only, settings);
}

Surface reference(const Job& job, Channels channels) {
    ScalarDevice backend;
    return render(backend, job, channels, {});
}

Surface render(Device& backend, const Job& job, Channels channels,
               const ComputeSettings& settings) {
    Surface buffer(job.size(), job.channels_for(channels));
    buffer.poison();
    Progress progress;
    backend.compute(job, settings, buffer, progress);
    EXPECT_EQ(progress.rows.load().top, job.size().height);
    return buffer;
}

Surface reference(const Job& job, bool with_fractions) {
    ScalarDevice backend;
    return render(backend, job, {}, with_fractions);
}

std::vector<std::uint32_t> reference_counts(const Scene& scene, Size size, Precision precision) {
    const Job job = is_deep(precision) ? plan_job(scene, size, precision, false)
                                       : make_job(scene, size, precision, false);
    const Surface buffer = reference(job, false);
    return {buffer.counts().begin(), buffer.counts().end()};
}

testing::AssertionResult same_results(const Surface& got, const Surface& expected) {
    if (got.size() != expected.size() || got.channels() != expected.channels()) {
        return testing::AssertionFailure() << "the sizes differ";
    }
    const auto compare = [&](auto values, auto wanted, const char* what) {
        if (std::equal(values.begin(), values.end(), wanted.begin()))
            return testing::AssertionSuccess();
        const auto [value, other] = std::mismatch(values.begin(), values.end(), wanted.begin());
        const auto [row, column] =
            std::div(static_cast<int>(value - values.begin()), got.size().width);
        return testing::AssertionFailure()
               << fmt::format("the {} of pixel {},{} of {}x{} is {}, not {}", what, column, row,
                              got.size().width, got.size().height, *value, *other);
    };
    const auto plane = [&]<typename Value>(Value, Channel channel, const char* what) {
        return compare(got.plane<Value>(channel), expected.plane<Value>(channel), what);
    };
    for (const testing::AssertionResult& result :
         {plane(0U, Channel::count, "count"), plane(std::uint16_t{}, Channel::basin, "basin"),
          plane(std::uint16_t{}, Channel::fraction, "fraction"),
          plane(0.0F, Channel::distance, "distance"), plane(0U, Channel::normal, "normal"),
          plane(0.0F, Channel::pattern, "pattern"),
          plane(std::uint16_t{}, Channel::inner_basin, "inner basin"),
          plane(0.0, Channel::exact_distance, "exact distance")}) {
        if (!result) return result;
    }
    return testing::AssertionSuccess();
}

std::unique_ptr<Gpu> gpu_if_any() {
    // A GPU that is there but fails is a failure, not a reason to skip.
    return survey_gpus().devices.empty() ? nullptr : open_gpu(0);
}

}  // namespace juliascope::test
