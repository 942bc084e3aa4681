#include "tests/support/formulas.h"

#include <fmt/format.h>

#include "render/scene/named_formulas.h"
#include "render/scene/scene_fields.h"

namespace juliascope::test {
namespace {

using In = const Inputs&;

Wide wide(const DecimalPoint& point) {
    return {point.re.to_double(), point.im.to_double()};
}

// With no negative zero, so that a cut belongs to the side above.
Wide above(Wide z) {
    return {z.real(), z.imag() + 0.0L};
}

TestFormula random_leaf(Random& random) {
    const long double x = random.integer(1, 150) / 100.0L;
    return random.pick<TestFormula>({
        {"z", [](In in) { return in.z; }},
        {"z", [](In in) { return in.z; }},
        {"z", [](In in) { return in.z; }},
        {"c", [](In in) { return in.c; }},
        {"k", [](In in) { return in.k; }},
        {"(prev+i)", [](In in) { return in.prev + Wide(0, 1); }},
        {fmt::format("({:.2f}z)", x), [x](In in) { return x * in.z; }},
        {fmt::format("(z-{:.2f}i)", x), [x](In in) { return in.z - Wide(0, x); }},
    });
}

// NOLINTNEXTLINE(misc-no-recursion): the depth falls at each call.
TestFormula random_term(Random& random, int depth) {
    if (depth == 0) return random_leaf(random);
    const TestFormula left = random_term(random, depth - 1);
    const TestFormula right = random_term(random, random.integer(0, depth - 1));
    const TestFormula function = random.pick(test_functions());
    const int n = random.pick<int>({-2, 2, 2, 3, 3, 4, 5, 7});
    const auto text = [&](const char* pattern) {
        return fmt::format(fmt::runtime(pattern), left.text, right.text, function.text, n);
    };
    const auto a = left.value;
    const auto b = right.value;
    const auto f = function.value;
    switch (random.integer(0, 10)) {
        case 0: return {text("({0}+{1})"), [a, b](In in) { return a(in) + b(in); }};
        case 1: return {text("({0}-0.5{1})"), [a, b](In in) { return a(in) - b(in) / 2.0L; }};
        case 2:
        case 3: return {text("({0} {1})"), [a, b](In in) { return a(in) * b(in); }};
        case 4: return {text("({0}/{1})"), [a, b](In in) { return a(in) / b(in); }};
        case 5: return {text("({0}^{3})"), [a, n](In in) { return std::pow(a(in), n); }};
        case 6:
            return {text("({0}^(1.5+0.1i))"),
                    [a](In in) { return std::pow(above(a(in)), Wide(1.5L, 0.1L)); }};
        case 7:
            return {text("({0} < 0.123 ? {1} : -z)"),
                    [a, b](In in) { return a(in).real() < 0.123L ? b(in) : -in.z; }};
        default: return {text("{2}({0})"), [a, f](In in) { return f({a(in), {}, {}, {}}); }};
    }
}

}  // namespace

const std::vector<TestFormula>& test_functions() {
    static const std::vector<TestFormula> all{
        {"sin", [](In in) { return std::sin(in.z); }},
        {"cos", [](In in) { return std::cos(in.z); }},
        {"tan", [](In in) { return std::tan(in.z); }},
        {"sinh", [](In in) { return std::sinh(in.z); }},
        {"cosh", [](In in) { return std::cosh(in.z); }},
        {"tanh", [](In in) { return std::tanh(in.z); }},
        {"exp", [](In in) { return std::exp(in.z); }},
        {"log", [](In in) { return std::log(above(in.z)); }},
        {"sqrt", [](In in) { return std::sqrt(above(in.z)); }},
        {"conj", [](In in) { return std::conj(in.z); }},
        {"abs", [](In in) { return Wide(std::abs(in.z)); }},
        {"re", [](In in) { return Wide(in.z.real()); }},
        {"im", [](In in) { return Wide(in.z.imag()); }},
        {"sign", [](In in) { return in.z == 0.0L ? in.z : in.z / std::abs(in.z); }},
    };
    return all;
}

const std::vector<TestFormula>& further_test_functions() {
    const auto right = [](Wide z) { return Wide(z.real() + 0.0L, z.imag()); };
    static const std::vector<TestFormula> all{
        {"sqr", [](In in) { return in.z * in.z; }},
        {"cot", [](In in) { return std::cos(in.z) / std::sin(in.z); }},
        {"sec", [](In in) { return 1.0L / std::cos(in.z); }},
        {"csc", [](In in) { return 1.0L / std::sin(in.z); }},
        {"coth", [](In in) { return std::cosh(in.z) / std::sinh(in.z); }},
        {"sech", [](In in) { return 1.0L / std::cosh(in.z); }},
        {"csch", [](In in) { return 1.0L / std::sinh(in.z); }},
        {"asin", [](In in) { return std::asin(above(in.z)); }},
        {"acos", [](In in) { return std::acos(above(in.z)); }},
        {"atan", [right](In in) { return std::atan(right(in.z)); }},
        {"asinh", [right](In in) { return std::asinh(right(in.z)); }},
        {"acosh", [](In in) { return std::acosh(above(in.z)); }},
        {"atanh", [](In in) { return std::atanh(above(in.z)); }},
        {"arg", [](In in) { return Wide(std::arg(above(in.z))); }},
        {"floor", [](In in) { return Wide(std::floor(in.z.real()), std::floor(in.z.imag())); }},
        {"ceil", [](In in) { return Wide(std::ceil(in.z.real()), std::ceil(in.z.imag())); }},
    };
    return all;
}

TestFormula random_formula(Random& random) {
    const TestFormula term = random_term(random, random.integer(1, 3));
    if (random.chance(0.5))
        return {term.text + "+c", [a = term.value](In in) { return a(in) + in.c; }};
    return {"z^2+0.3" + term.text + "+c",
            [a = term.value](In in) { return in.z * in.z + 0.3L * a(in) + in.c; }};
}

Scene random_formula_scene(Random& random) {
    Scene scene = random.scene();
    scene.fix_limit(std::min(scene.max_iter, 150U));
    scene.k = {Decimal::shortest(random.real(-1, 1)), Decimal::shortest(random.real(-1, 1))};
    if (random.chance(0.25)) scene.formula.plane = Plane::parameter;
    const auto set = [&](const char* flag, const std::string& text) {
        scene_field(flag).set(scene, text);
    };
    if (random.chance(0.25)) {
        begin_formula(scene, random.pick(named_formulas()));
    } else if (random.chance(0.25)) {
        // Short ones take other paths through the kernels.
        set("formula", random.pick<std::string>({"z^3+c", "z^4+c", "z^7+c", "conj(z)^2+c",
                                                 "z^3+0.4z+c", "z^2+c z", "z^2+k z+c"}));
    } else if (random.chance(0.3)) {
        // These have cycles for attractors, several starts, or coordinates of their own.
        set("formula",
            random.pick<std::string>({"1/z^2+c", "(z^2+c)/(z^2+k)", "z^3+c z+k",
                                      "z^4+c z^2+k z+0.3", "c(z+1/z)", "z+c/z", "sin(z)+c z",
                                      "100z^2+c/100", "newton(z^7+c z^2-1)", "c tan(z)"}));
    } else {
        set("formula", random_formula(random).text);
    }
    if (random.chance(0.15)) set("projection", random.pick<std::string>({"1/z", "exp(z)+k"}));
    if (random.chance(0.15)) set("start", random.pick<std::string>({"c", "sqrt(c)+k", "1/2"}));
    if (random.chance(0.2)) set("ending", random.pick<std::string>({"converge", "both"}));
    return scene;
}

std::vector<std::uint32_t> plain_counts(const Scene& scene, Size size, Ending ending,
                                        const std::function<Wide(const Inputs&)>& step,
                                        const std::function<Wide(Wide c)>& start) {
    const bool c_varies = scene.formula.plane == Plane::parameter;
    const long double pixel = scene.view.span.to_double() / size.shorter();
    const long double radius = ending == Ending::converge
                                   ? HUGE_VALL
                                   : std::max<long double>(scene.radius_of_powers(),
                                                           c_varies ? 0 : std::abs(wide(scene.c)));
    std::vector<std::uint32_t> counts;
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const Wide point =
                wide(scene.view.center) +
                pixel * Wide(column - (size.width - 1) / 2.0, (size.height - 1) / 2.0 - row);
            Inputs in{c_varies ? start(point) : point, 0, c_varies ? point : wide(scene.c),
                      wide(scene.k)};
            std::uint32_t count = 0;
            while (
                count < scene.max_iter && std::abs(in.z) < radius &&
                (count == 0 || ending == Ending::escape || !(std::abs(in.z - in.prev) < 1e-3L))) {
                in = {step(in), in.z, in.c, in.k};
                ++count;
            }
            counts.push_back(count);
        }
    }
    return counts;
}

}  // namespace juliascope::test
