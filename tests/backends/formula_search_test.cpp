// `auto` on deep views of random formulas. JULIASCOPE_SEARCH=N, above 2, tries N views of each kind
// at each place, in place of a few views in all.
#include <set>

#include "render/plan/comparison.h"
#include "tests/support/formula_truth.h"
#include "tests/support/formula_views.h"

namespace juliascope::test {
namespace {

bool is_wide_search() {
    return seeds_or(0) > 2;
}

std::vector<std::tuple<std::size_t, std::size_t>> kinds_and_places() {
    if (!is_wide_search()) return {{0, 1}, {0, 2}, {1, 4}, {1, 5}, {2, 2}, {2, 4}, {3, 0}, {3, 1}};
    std::vector<std::tuple<std::size_t, std::size_t>> all;
    for (std::size_t kind = 0; kind < formula_kind_names.size(); ++kind) {
        for (std::size_t place = 0; place < hard_place_names.size(); ++place)
            all.emplace_back(kind, place);
    }
    return all;
}

class DeepFormulaSearch : public testing::TestWithParam<std::tuple<std::size_t, std::size_t>> {};

// Adds the view to the tally, unless it is flat. That may be wrong too, but only a wide search has
// time for it.
void try_view(const Scene& scene, Size size, FormulaTally& tally) {
    const Surface picture =
        compute_on_one_thread(Planner().plan(scene, size, true).job, counts_only, nullptr);
    const std::set counts(picture.counts().begin(), picture.counts().end());
    if (counts.size() == 1 && !is_wide_search()) return;
    const int wrong = tally.add(scene, size);
    if (wrong > 0) std::cout << "has wrong counts:" << describe(scene) << '\n';
    if (!is_wide_search()) return;
    std::cout << scene.formula.step << " at " << scene.view.span.text() << ": " << counts.size()
              << " different counts, " << wrong << " wrong\n";
}

TEST_P(DeepFormulaSearch, FindsTheTrueCounts) {
    const auto [kind, place] = GetParam();
    const unsigned long views = is_wide_search() ? seeds_or(0) : 1;
    const Size size = is_wide_search() ? Size{7, 5} : Size{5, 3};
    FormulaTally tally;
    unsigned long refused = 0;
    for (unsigned seed = 0; tally.all < static_cast<int>(views * size.area()); ++seed) {
        ASSERT_LT(seed, 100 * views) << "too few such views were found";
        Random random(static_cast<unsigned>(seed * 64UL + kind * 8 + place));
        const std::optional<Scene> scene = deep_formula_view(static_cast<FormulaKind>(kind),
                                                             static_cast<HardPlace>(place), random);
        try {
            if (scene) try_view(*scene, size, tally);
        } catch (const TooDeep&) {
            ++refused;
            std::cout << "refused:" << describe(scene.value_or(Scene())) << '\n';
        }
    }
    EXPECT_LE(tally.wrong, tally.all / 100);
    EXPECT_LE(refused, views / 4);
}

INSTANTIATE_TEST_SUITE_P(Of, DeepFormulaSearch, testing::ValuesIn(kinds_and_places()),
                         [](const auto& test) {
                             return std::string(formula_kind_names.at(std::get<0>(test.param))) +
                                    "_" + hard_place_names.at(std::get<1>(test.param));
                         });

}  // namespace
}  // namespace juliascope::test
