// The functions that every back end builds from plain arithmetic, against MPFR.
#include <fmt/format.h>

#include "render/base/system.h"
#include "render/formula/compile.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

template <typename T>
class StepAt {
public:
    explicit StepAt(const std::string& text)
        : program_(compile(ParsedFormula({.step = text}))), evaluator_(program_->in<T>().step) {}

    Wide operator()(T re, T im) {
        evaluator_.run(re, im);
        return {evaluator_.output(0), evaluator_.output(1)};
    }

private:
    std::shared_ptr<const Program> program_;
    Evaluator<T> evaluator_;
};

// The constants of an expression are worked out by MPFR's functions.
Wide by_mpfr(const std::string& function, double re, double im) {
    const auto exact = [](double x) { return BigFloat(x).to_decimal(130).text(); };
    const std::string text = fmt::format("{}({} + i*({}))", function, exact(re), exact(im));
    const BigPoint value = constants_of(parse_expression(text, 0), 130).back().value_or(BigPoint{});
    return {mpfr_get_ld(value.re.get(), MPFR_RNDN), mpfr_get_ld(value.im.get(), MPFR_RNDN)};
}

template <typename T>
void expect_accurate_functions() {
    Random random(31);
    for (const TestFormula& function : test_functions()) {
        StepAt<T> step(function.text + "(z)");
        for (int round = 0; round < 150; ++round) {
            const auto part = [&] {
                const double size = round % 3 == 0 ? random.log_real(1e-12, 60) : random.real(0, 7);
                return static_cast<T>(random.pick<double>({size, size, -size, -size, -size, 0}));
            };
            const T re = part();
            const T im = part();
            if (re == 0 && im == 0) continue;
            const Wide truth = by_mpfr(function.text, re, im);
            // Near 1, the error of log is small beside 1, and not beside its value.
            const long double unit = std::max(std::abs(truth), function.text == "log" ? 1.0L : 0);
            const long double last_bit = unit * std::numeric_limits<T>::epsilon();
            const std::string where = fmt::format("{} at {}, {}", function.text, re, im);
            ASSERT_LE(std::abs(step(re, im) - truth), 5 * last_bit) << where;
            ASSERT_LE(std::abs(function.value({{re, im}, {}, {}, {}}) - truth), 5 * last_bit)
                << where;
        }
    }
}

TEST(Functions, AreWithinFiveLastBitsOfMpfrInFloat) {
    expect_accurate_functions<float>();
}

TEST(Functions, AreWithinFiveLastBitsOfMpfrInDouble) {
    expect_accurate_functions<double>();
}

template <typename T>
void expect_accurate_further_functions() {
    Random random(32);
    for (const TestFormula& function : further_test_functions()) {
        StepAt<T> step(function.text + "(z)");
        const bool is_logarithm = function.text.starts_with('a');
        for (int round = 0; round < 150; ++round) {
            const auto part = [&] {
                const double size = round % 3 == 0
                                        ? random.log_real(1e-12, is_logarithm ? 1e30 : 30)
                                        : random.real(0, 7);
                return static_cast<T>(random.pick<double>({size, size, -size, -size, 0}));
            };
            const T re = part();
            const T im = part();
            if (re == 0 && im == 0) continue;
            // MinGW's inverse functions lose most of their digits far out. There MPFR stands in,
            // which is compared with the standard library below on every other system.
            const Wide truth = is_logarithm && this_system == System::windows
                                   ? by_mpfr(function.text, re, im)
                                   : function.value({{re, im}, {}, {}, {}});
            const long double unit = std::max(std::abs(truth), is_logarithm ? 1.0L : 0);
            const long double last_bit = unit * std::numeric_limits<T>::epsilon();
            const std::string where = fmt::format("{} at {}, {}", function.text, re, im);
            ASSERT_LE(std::abs(step(re, im) - truth), 8 * last_bit) << where;
            if (round % 10 != 0) continue;
            ASSERT_LE(std::abs(by_mpfr(function.text, re, im) - truth), 8 * last_bit) << where;
        }
    }
}

TEST(Functions, ThatAreDerivedAgreeWithTheStandardLibraryOnTheirCutsAndFarOut) {
    expect_accurate_further_functions<float>();
    expect_accurate_further_functions<double>();
}

TEST(Functions, FloorIsExactWhereFractionsRunOut) {
    StepAt<float> in_float("floor(z)");
    EXPECT_EQ(in_float(0x1p23F - 0.5F, 0.5F - 0x1p23F), Wide(0x1p23 - 1, -0x1p23));
    EXPECT_EQ(in_float(0x1p23F + 1, -0x1p100F), Wide(0x1p23 + 1, -0x1p100));
    StepAt<double> in_double("floor(z)");
    EXPECT_EQ(in_double(0x1p52 - 0.5, -1e-300), Wide(0x1p52 - 1, -1));
    EXPECT_EQ(in_double(3, -3), Wide(3, -3));
}

TEST(Functions, HoldFarFromZeroAndCloseToIt) {
    const auto near = [](Wide got, Wide truth) { return std::abs(got / truth - 1.0L) < 1e-15L; };
    EXPECT_TRUE(near(StepAt<double>("sin(z)")(1e9, 0), by_mpfr("sin", 1e9, 0)));
    EXPECT_TRUE(near(StepAt<double>("tan(z)")(1, 5000), {0, 1}));
    EXPECT_TRUE(near(StepAt<double>("1/z")(0x1p900, 0x1p900), {0x1p-901, -0x1p-901}));
    EXPECT_TRUE(near(StepAt<double>("abs(z)")(0x3p-900, 0x4p-900), 0x5p-900));
    EXPECT_EQ(StepAt<double>("exp(z)")(-5000, 1), Wide(0));
    EXPECT_EQ(StepAt<double>("z^1.5 + sqrt(z) + sign(z)")(0, 0), Wide(0));
    EXPECT_FALSE(std::isfinite(std::abs(StepAt<float>("exp(z)")(100, 1))));
}

TEST(Functions, NewtonTakesTheDerivativeOfEach) {
    const Wide z(0.375, 0.75);
    std::vector<TestFormula> smooth(test_functions().begin(), test_functions().begin() + 9);
    smooth.insert(smooth.end(), further_test_functions().begin(),
                  further_test_functions().end() - 3);
    for (const TestFormula& function : smooth) {
        const auto p = [&](Wide at) {
            return function.value({at * at, {}, {}, {}}) / (at + 2.0L) - std::pow(at, 1.5L) * at;
        };
        constexpr long double h = 1e-5;
        const Wide expected = z - p(z) * 2.0L * h / (p(z + h) - p(z - h));
        StepAt<double> step(fmt::format("newton({}(z^2)/(z+2) - z^1.5*z)", function.text));
        EXPECT_LT(std::abs(step(0.375, 0.75) - expected), 1e-7) << function.text;
    }
}

}  // namespace
}  // namespace juliascope::test
