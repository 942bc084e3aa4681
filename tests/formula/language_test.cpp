// What the texts of formulas and constants mean, and what is said of a mistake.
#include <gmock/gmock.h>

#include "render/numbers/big_float.h"
#include "render/numbers/expression.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

TEST(Constants, AreReadAsBooksAndOtherLanguagesWriteThem) {
    const std::map<std::string, std::string> spellings{
        {"-3/4", "-0.75,0"},
        {"0.7885*exp(i*pi/2)", "0,0.7885"},
        {"0.7885 e^(iπ)", "-0.7885,0"},
        {"0.285+0.01*I", "0.285,0.01"},
        {"-0.4 + 0.6im", "-0.4,0.6"},
        {"-0.70176 - i0.3842", "-0.70176,-0.3842"},
        {"0.156i-0.8", "-0.8,0.156"},
        {"[-0.8, 0.156]", "-0.8,0.156"},
        {"{-0.8;0.156}", "-0.8,0.156"},
        {"complex(-0.8, 0.156)", "-0.8,0.156"},
        {"c = \u22120.8 + 0.156i", "-0.8,0.156"},
        {"C=-0.8,0.156", "-0.8,0.156"},
        {"-1/4, 1/8", "-0.25,0.125"},
        {"2^3^2", "512,0"},
        {"-2^2 + 2^-1", "-3.5,0"},
        {"sqrt(-4)", "0,2"},
        {"(1+i)²", "0,2"},
        {"phi^2 - phi", "1,0"},
        {"2e-3*2", "0.004,0"},
        {"-3/4,1/8", "-0.75,0.125"},
        {"0, 1/4", "0,0.25"},
        {"[0,1]", "0,1"},
        {"0.3 - 0.5", "-0.2,0"},
        {"0.3 -0.5i", "0.3,-0.5"},
        {"tanh(1e20)", "1,0"},
        {"4atan(1)/pi + cot(pi/2)", "1,0"},
        {"floor(log(e^3) - 2.5i)", "3,-3"},
        {"\\frac{|3+4i|}{2}", "2.5,0"},
    };
    for (const auto& [text, point] : spellings) EXPECT_EQ(parse_point(text).text(), point) << text;
}

TEST(Constants, HaveAllTheDigitsThatTheDeepestViewNeeds) {
    EXPECT_EQ(parse_point("1/3").re.text(), "0." + std::string(c_places, '3'));
    // 1 - phi is a root of x² - x - 1.
    const BigFloat x(scene_of({{"center", "1-phi"}}).view.center.re, 40'000);
    EXPECT_NEAR(x.to_double(), -0.618034, 1e-6);
    EXPECT_LT((x * x - x - BigFloat(1.0)).log2() * std::log10(2), -10'050);
}

TEST(Constants, ThatAreUndefinedOrMayHaveADecimalCommaAreRefused) {
    const std::map<std::string, std::string> causes{{"1/0", "divides by 0"},
                                                    {"1/sin(pi)", "divides by 0"},
                                                    {"log(0)", "undefined"},
                                                    {"9^9^9^9", "limit of 1e100"},
                                                    {"0,5*pi", "ambiguous"},
                                                    {"z+1", "not a constant"},
                                                    {"1/2i", "ambiguous"},
                                                    {"exp(30)", "outside the range"},
                                                    {"0,285 + 0.01", "ambiguous"},
                                                    {"0,5/2", "ambiguous"},
                                                    {"2,5*pi", "ambiguous"},
                                                    {"pi*0,5", "ambiguous"},
                                                    {"[-0.8 -0.156]", "only a space"},
                                                    {"0.3 +0.5", "only a space"},
                                                    {"-0.8 0.156", "only a space"},
                                                    {"10^-30000", "below the limit"}};
    for (const auto& entry : causes) {
        EXPECT_THAT([&] { parse_point(entry.first); },
                    testing::ThrowsMessage<InputError>(HasSubstr(entry.second)))
            << entry.first;
    }
}

TEST(FormulaText, AMistakeIsNamedAndPointedAt) {
    struct Mistake {
        std::string text;
        std::size_t position;
        std::string cause;
    };
    for (const Mistake& mistake : std::vector<Mistake>{
             {"z^3+", 4, "at its end: a value is missing"},
             {"z²+x", 4, "character 4: 'x' is not a known name"},
             {"sinus(z)", 0, "'sinus' is not a known name"},
             {"powi(z,2)+c", 0, "'powi' is not a known name"},
             {"c+log10(z)", 2, "'log10' is not a known name"},
             {"atan2(z,c)", 0, "'atan2' is not a known name"},
             {"c+sinz", 2, "sin needs brackets"},
             {"z^2+c+0.3 Im z", 10, "im(z)"},
             {"z^2+c+imz", 6, "im(z)"},
             {"z^2+0.3z*+c", 8, "conj(z)"},
             {"z^2+0.3z*-c", 8, "conj(z)"},
             {"(z^2)* - 1", 5, "conj(z)"},
             {"(z*)^2+c", 2, "conj(z)"},
             {"z^{*}+c", 3, "conj(z)"},
             {"z\u0304^2+c", 1, "conj(z)"},
             {"c*sin z^2", 7, "whether this is inside the sin"},
             {"sin z/2", 5, "whether this is inside the sin"},
             {"sin 2*z", 5, "whether this is inside the sin"},
             {"sin c z", 6, "whether this is inside the sin"},
             {"sin z (1-z)", 6, "whether this is inside the sin"},
             {"exp i arg z", 6, "whether this is inside the exp"},
             {"log 2 z", 6, "whether this is inside the log"},
             {"log10 z", 0, "log needs brackets"},
             {"exp -z", 0, "exp needs brackets"},
             {"newton z", 0, "newton needs brackets"},
             {"sin^-1(z)", 0, "sin^-1 is ambiguous"},
             {"z^2+(0,5)", 6, "comma is ambiguous"},
             {"(z+0,5)^2", 4, "decimal point"},
             {"z+(0.3, 0.5i)", 6, "two real constants"},
             {"z_n^2+z_n-1", 6, "z_{n-1} or z_n - 1"},
             {"z_{n-2}+c", 0, "only the last two z"},
             {"z_n = z_n^2", 6, "only the last two z"},
             {"z^2+z_0", 4, "only the last two z"},
             {"\\sinus z", 0, "'\\sinus' is not a known command"},
             {"z+\\", 2, "not a known command"},
             {"\\sqrt[3]{z}", 0, "z^(1/3)"},
             {"\\frac12 z", 0, "\\frac{...}{...}"},
             {"newton(floor(z))", 7, "derivative"},
             {"z+atanh(1)", 2, "divides by 0"},
             {"2(z+c", 1, "never closed"},
             {"z+c)", 3, "never opened"},
             {"z2+c", 1, "a number needs a sign"},
             {"z^2+0,3", 5, "decimal point"},
             {"1/2z", 3, "ambiguous"},
             {"e^2z", 3, "ambiguous"},
             {"1+cabs(z)", 2, "Write abs, or c*abs"},
             {"z+zprev", 2, "ambiguous"},
             {"z^2+c+1e-1100", 6, "below the limit of 1e-1000"},
             {"|2|z|-1|", 4, "paired in two ways"},
             {"|z|+pixel", 0, "Fractint means its square"},
             {"|z+c", 0, "never closed"},
             {"(|z)|", 3, "does not match"},
             {"z ? 1 : 2", 2, "must be a comparison"},
             {"z+1/(2-2)", 3, "divides by 0"},
             {"newton(conj(z))", 7, "derivative"},
             {"z\"); exit;", 1, "has no meaning"},
             {repeated("(", 33) + "z" + repeated(")", 33), 32, "limit of 32 levels"},
             {repeated("exp(z)+", 33) + "c", 224, "limit of 32 functions"}}) {
        EXPECT_THAT(
            [&] {
                scene_of({{"formula", mistake.text}});
            },
            testing::Throws<ExpressionError>(testing::AllOf(
                testing::Field(&ExpressionError::position, mistake.position),
                testing::Property(&ExpressionError::what, HasSubstr(mistake.cause)))))
            << mistake.text;
    }
}

TEST(FormulaText, AProductWithANegativeFactorOrWithImStaysAProduct) {
    for (const auto& [typed, meant] : {std::pair{"z*-0.5", "z*(-0.5)"},
                                       {"c*-z", "c*(-z)"},
                                       {"z * -c", "z*(-c)"},
                                       {"0.3im*z + im", "0.3i*z + i"}})
        EXPECT_TRUE(mean_the_same({.step = typed}, {.step = meant})) << typed;
}

TEST(FormulaText, IsReadAsBooksLatexAndOtherProgramsWriteIt) {
    for (const auto& [typed, meant] : std::map<std::string, std::string>{
             {"sqr(z) + pixel", "z^2 + c"},
             {"z_{n+1} = z_n^2 + c + k z_{n - 1}", "z^2 + c + k prev"},
             {"z_n = z_{n-1}^2 + z_(n-2)", "z^2 + prev"},
             {"z_n+1 = z_n - 1", "z - 1"},
             {"zₙ₊₁ = zₙ² + zₙ₋₁", "z^2 + prev"},
             {"(|re z| + i|im(z)|)^2", "(abs(re(z)) + i abs(im(z)))^2"},
             {"||z| - 1| + |z||c|", "abs(abs(z) - 1) + abs(z) abs(c)"},
             {"|z|z + |2(|z|)|", "abs(z) z + abs(2abs(z))"},
             {"c sin z + 1", "c sin(z) + 1"},
             {"sin 2πz - cos z", "sin(2 pi z) - cos(z)"},
             {"sin z cos z + sin z / cos z", "sin(z) cos(z) + sin(z)/cos(z)"},
             {"log log|z| + √2", "log(log(abs(z))) + sqrt(2)"},
             {"sin^2 z + cos²(z) + \\tan^{3} z", "sin(z)^2 + cos(z)^2 + tan(z)^3"},
             {"z^2 + (-0.8,0.156)", "z^2 + complex(-0.8, 0.156)"},
             {"(0,1) z + (2,0) + (0, 5)", "(0; 1) z + (2; 0) + (0; 5)"},
             {R"($z \mapsto c \cdot \sin\left(\pi z\right)$)", "c*sin(pi z)"},
             {"\\frac{z^{2}}{2}z + \\sqrt{c}", "(z^2/2) z + sqrt(c)"},
             {"\\bar z^2 + \\overline{z+c}", "conj(z)^2 + conj(z+c)"},
             {R"(\left|2\left|z\right|-1\right|)", "abs(2abs(z) - 1)"},
             {R"(\operatorname{Re}(z) + \mathrm{i}\,\Im z)", "re(z) + i im(z)"},
             {"\\lfloor z \\rfloor + ⌈z⌉", "floor(z) + ceil(z)"},
             {"arcsin(z) + artanh(z) + cotan(z)", "asin(z) + atanh(z) + cot(z)"}})
        EXPECT_TRUE(mean_the_same({.step = typed}, {.step = meant})) << typed;
}

TEST(FormulaText, TheOtherRefusalsNameTheirCauses) {
    const auto refused = [](const char* flag, const std::string& text, const char* cause) {
        EXPECT_THAT(
            [&] {
                scene_of({{flag, text}});
            },
            testing::ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    refused("formula", repeated("z+", 500) + "c", "limit of 1,000 bytes");
    refused("formula", "burning-shp", "burning-ship, tricorn");
    refused("start", "z", "'z' cannot be used here");
    refused("projection", "c/z", "'c' cannot be used here");
}

TEST(FormulaText, TheLongestThereCanBeIsDrawn) {
    const std::string text =
        "0.01(" + repeated("tan(z^1.5)+", 16) + repeated("z^9/(z+c)+", 80) + "c)";
    const Scene scene = scene_of({{"formula", text}, {"max-iter", "1"}, {"span", "1"}});
    EXPECT_THAT(reference_counts(scene, {2, 2}, Precision::float64), testing::Each(1));
}

}  // namespace
}  // namespace juliascope::test
