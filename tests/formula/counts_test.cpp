// The counts of formulas against the definition, worked out apart from the program.
#include <numbers>
#include <numeric>
#include <set>

#include "render/formats/presets.h"
#include "render/formats/stored_formula.h"
#include "render/scene/named_formulas.h"
#include "tests/support/formulas.h"

namespace juliascope::test {
namespace {

double share_of_differences(const Scene& scene, Size size,
                            const std::vector<std::uint32_t>& truth) {
    const std::vector<std::uint32_t> counts = reference_counts(scene, size, Precision::float64);
    return std::inner_product(counts.begin(), counts.end(), truth.begin(), 0.0, std::plus(),
                              std::not_equal_to()) /
           static_cast<double>(truth.size());
}

TEST(FormulaCounts, OfRandomFormulasAreThoseOfTheDefinition) {
    Random random(32);
    int varied = 0;
    for (int round = 0; round < 150; ++round) {
        const TestFormula formula = random_formula(random);
        Scene scene = scene_of({{"formula", formula.text},
                                {"k", "0.3,-0.45"},
                                {"center", "0.013,0.021"},
                                {"max-iter", "9"},
                                {"escape-radius", "8"},
                                {"tolerance", "0.001"},
                                {"start", "c/2"},
                                {"plane", round % 3 == 0 ? "parameter" : "dynamic"}});
        scene.formula.ending = round % 4 == 0 ? Ending::both : Ending::escape;
        const auto truth = plain_counts(scene, {12, 10}, scene.formula.ending, formula.value,
                                        [](Wide c) { return c / 2.0L; });
        varied += std::set(truth.begin(), truth.end()).size() > 3 ? 1 : 0;
        ASSERT_LT(share_of_differences(scene, {12, 10}, truth), 0.02) << describe(scene);
    }
    EXPECT_GT(varied, 80);
}

TEST(FormulaCounts, OfNamedFormulasAreThoseOfTheirBookDefinitionsInBothPlanes) {
    using V = const Inputs&;
    struct Book {
        std::function<Wide(V)> step;
        Wide start = 0;
    };
    const auto power = [](int n) { return Book{[n](V v) { return std::pow(v.z, n) + v.c; }}; };
    const auto newton = [](V v) { return (2.0L * v.z * v.z * v.z + 1.0L) / (3.0L * v.z * v.z); };
    const std::map<std::string, Book> books{
        {"quadratic", power(2)},
        {"cubic", power(3)},
        {"quartic", power(4)},
        {"quintic", power(5)},
        {"burning-ship",
         {[](V v) { return std::pow(Wide(std::abs(v.z.real()), std::abs(v.z.imag())), 2) + v.c; }}},
        {"tricorn", {[](V v) { return std::conj(v.z * v.z) + v.c; }}},
        {"phoenix", {[](V v) { return v.z * v.z + v.c + v.k * v.prev; }}},
        {"lambda", {[](V v) { return v.c * v.z * (1.0L - v.z); }, 0.5}},
        {"sine", {[](V v) { return v.c * std::sin(v.z); }, std::numbers::pi / 2}},
        {"cosine", {[](V v) { return v.c * std::cos(v.z); }}},
        {"exponential", {[](V v) { return std::exp(v.z) + v.c; }}},
        {"mcmullen", {[](V v) { return std::pow(v.z, 3) + v.c / std::pow(v.z, 3); }}},
        {"magnet",
         {[](V v) { return std::pow((v.z * v.z + v.c - 1.0L) / (2.0L * v.z + v.c - 2.0L), 2); }}},
        {"barnsley", {[](V v) { return v.c * (v.z + (v.z.real() < 0 ? 1.0L : -1.0L)); }}},
        {"newton", {newton}},
        {"newton-cubic",
         {[](V v) { return (2.0L * std::pow(v.z, 3) + v.c) / (3.0L * v.z * v.z + v.c - 1.0L); }}},
        {"nova", {[&](V v) { return newton(v) + v.c; }, 1}},
    };
    for (const NamedFormula& named : named_formulas()) {
        const Book& book = books.at(named.name);
        const auto start = [&](Wide c) {
            if (named.name == "mcmullen") return std::pow(c, 1 / 6.0L);
            return named.name == "newton" || named.name == "exponential" ? c : book.start;
        };
        for (const Plane plane : {Plane::dynamic, Plane::parameter}) {
            Scene scene = scene_of({{"max-iter", "40"}});
            scene.formula.plane = plane;
            begin_formula(scene, named);
            // The definitions have one start, a circle and a fixed tolerance.
            keep_stored_look(scene);
            const bool finds_roots = named.step.starts_with("newton");
            const Ending ending = named.name == "magnet" ? Ending::both
                                  : finds_roots          ? Ending::converge
                                                         : Ending::escape;
            const auto truth = plain_counts(scene, {22, 16}, ending, book.step, start);
            EXPECT_GT(std::set(truth.begin(), truth.end()).size(), 3) << describe(scene);
            EXPECT_LT(share_of_differences(scene, {22, 16}, truth), 0.02) << describe(scene);
        }
        if (named.name != "quadratic") {
            EXPECT_EQ(preset_named(named.name).document.scene.formula.step, named.name);
        }
    }
}

TEST(FormulaCounts, AProjectionMapsEachPointFirst) {
    for (const char* plane : {"dynamic", "parameter"}) {
        const auto count = [&](const char* center, const char* projection) {
            return reference_counts(
                scene_of({{"center", center}, {"projection", projection}, {"plane", plane}}),
                {1, 1}, Precision::float64)[0];
        };
        EXPECT_EQ(count("1,1", "1/z"), count("0.5,-0.5", "z"));
        EXPECT_NE(count("1,1", "1/z"), count("1,1", "z"));
    }
}

TEST(FormulaCounts, NewtonsBasinsAreThoseOfItsRootsHoweverItIsWritten) {
    for (const char* text : {"newton(z^5-1)", "z-(z^5-1)/(5z^4)", "(4z^5+1)/(5z^4)"}) {
        const Scene scene = scene_of({{"formula", text}, {"center", "0.01,0.02"}});
        const Surface result = reference(make_job(scene, {20, 20}, Precision::float64, true));
        std::map<long, std::set<std::uint16_t>> basins_of_root;
        for (int i = 0; i < 400; ++i) {
            const auto [row, column] = std::div(i, 20);
            Wide z = Wide(0.01, 0.02) + 0.16L * Wide(column - 9.5, 9.5 - row);
            for (int n = 0; n < 500; ++n) z = (4.0L * z + std::pow(z, -4)) / 5.0L;
            basins_of_root[std::lround(std::arg(z) * 2.5 / std::numbers::pi)].insert(
                result.basins()[static_cast<std::size_t>(i)]);
        }
        std::set<std::uint16_t> all;
        for (const auto& [root, basins] : basins_of_root) {
            EXPECT_EQ(basins.size(), 1) << text;
            all.insert(*basins.begin());
        }
        EXPECT_EQ(all.size(), 5) << text;
    }
}

// Along a line that crosses several bands, far from the set.
TEST(FormulaCounts, TheSmoothCountHasNoStepAtABandsEdge) {
    for (const auto& [formula, center] :
         std::map<std::string, std::string>{{"z^3+c", "3,1"},
                                            {"z^5+c", "3,1"},
                                            {"3z^2+c", "3,1"},
                                            {"z^2+c+prev/2", "5,1"},
                                            {"z^2.5+c", "4,1"},
                                            {"newton", "3,0.3"},
                                            {"newton((z-1)^3)", "3,0.3"}}) {
        const Scene scene = scene_of({{"formula", formula}, {"center", center}, {"span", "0.002"}});
        const Surface line = reference(make_job(scene, {2000, 1}, Precision::float64, true));
        const auto smooth = [&](std::size_t i) {
            return line.counts()[i] + line.fractions()[i] / 65536.0;
        };
        EXPECT_GT(std::set(line.counts().begin(), line.counts().end()).size(), 1) << formula;
        for (std::size_t i = 1; i < 2000; ++i) {
            if (line.counts()[i] == line.counts()[i - 1]) continue;
            EXPECT_NEAR(smooth(i), smooth(i - 1), 0.15) << formula;
        }
    }
}

}  // namespace
}  // namespace juliascope::test
