#include "tests/support/formula_truth.h"

#include "render/formula/program.h"
#include "render/plan/comparison.h"
#include "render/scene/named_formulas.h"
#include "render/scene/view.h"

namespace juliascope::test {
namespace {

Typed typed_in_big_numbers(const std::string& text, const Formula& formula, long bits) {
    return Tree::of_nodes(Typed(text, all_variables, formula, bits / 3)).back().typed();
}

BigPoint true_value(const Typed& typed, const std::array<BigPoint, 4>& variables) {
    Constants values = typed.constants;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Expression::Node& node = typed.expression.nodes[i];
        if (values[i]) continue;
        values[i] = node.term <= Term::k ? variables.at(static_cast<std::size_t>(node.term))
                                         : constant_value(node, values);
    }
    return values.back().value_or(BigPoint());
}

}  // namespace

// Three times the view's digits serve a pass by a critical point of the third order.
FormulaTruth::FormulaTruth(const Scene& scene, Size size)
    : scene_(scene),
      size_(size),
      bits_(600 + static_cast<long>(-3 * std::min(0.0, log_shortest_span(scene.view)))),
      job_(make_job(scene, size, Precision::float64, false)),
      starts_(scene, bits_),
      step_(typed_in_big_numbers(spelt_out(scene.formula).step, scene.formula, bits_)),
      projection_(typed_in_big_numbers(scene.formula.projection, scene.formula, bits_)) {}

bool FormulaTruth::applies() const {
    const ParsedFormula& formula = starts_.formula().parsed();
    return formula.coordinates.is_identity() && formula.cycle_discs.empty();
}

std::uint32_t FormulaTruth::count(double column, double row) {
    const View& view = scene_.view;
    const Offset on_screen = offset_of(column + 0.5, row + 0.5, size_);
    const std::complex<double> turned = std::complex(on_screen.x, on_screen.y) *
                                        std::polar(1.0, view.rotation_deg * std::numbers::pi / 180);
    const Offset offset = sheared({turned.real(), turned.imag()}, view.shear);
    const BigPoint point = BigPoint::of(view.center, bits_) +
                           big_point(std::complex(offset.x, offset.y)).times(BigFloat(view.span));
    const BigPoint c = BigPoint::of(scene_.c, bits_);
    const BigPoint projected =
        true_value(projection_, {point, {}, c, BigPoint::of(scene_.k, bits_)});
    if (scene_.formula.plane == Plane::dynamic)
        return count_from(projected, c).value_or(scene_.max_iter);

    std::optional<std::uint32_t> last;
    for (std::size_t start = 0; start < starts_.formula().start_count(); ++start) {
        starts_.start(point, start);
        last = std::max(last, count_from(starts_.z(), projected));
    }
    return last.value_or(scene_.max_iter);
}

std::optional<std::uint32_t> FormulaTruth::count_from(BigPoint z, const BigPoint& c) {
    const ParsedFormula& formula = starts_.formula().parsed();
    const BigPoint k = BigPoint::of(scene_.k, bits_);
    const double log_tolerance = std::log2(formula.tolerance);
    BigPoint prev = BigPoint().with_bits(bits_);
    double before_last = HUGE_VAL;  // log₂ of a step's length.
    for (std::uint32_t count = 0; count < scene_.max_iter; ++count) {
        const BigFloat size =
            formula.escape_size ? true_value(*formula.escape_size, {z, prev, c, k}).re : z.norm();
        if (!(size < BigFloat(job_.radius_squared)))
            return formula.ending == Ending::converge ? std::nullopt : std::optional(count);
        prev = std::exchange(z, true_value(step_, {z, prev, c, k}));
        if (formula.ending == Ending::escape) continue;

        const double last = (z - prev).log2();
        const double shrinkage = 1 - std::exp2(2 * (last - before_last));
        const double gap = formula.must_contract ? before_last - 2 * std::log2(shrinkage) : last;
        is_at_tolerance_ |= std::abs(gap - log_tolerance) < 1e-7;
        if (gap < log_tolerance && count + 1 < scene_.max_iter) return count + 1;
        before_last = last;
    }
    lasting_.push_back(nearest_double(z));
    return std::nullopt;
}

// Chaotic orbits that last have the same count only by chance, so their last points must agree too.
bool FormulaTruth::is_firm(int column, int row) {
    lasting_.clear();
    is_at_tolerance_ = false;
    const std::uint32_t own = count(column, row);
    if (is_at_tolerance_) return false;
    const std::vector<std::complex<double>> ends = lasting_;
    const auto are_near = [](std::complex<double> a, std::complex<double> b) {
        return std::abs(a - b) < 0.01;
    };
    return std::ranges::all_of(
        std::array<Offset, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](Offset way) {
            lasting_.clear();
            return count(column + way.x / 1000, row + way.y / 1000) == own &&
                   (own < scene_.max_iter || std::ranges::equal(lasting_, ends, are_near));
        });
}

int FormulaTally::add(const Scene& scene, Size size) {
    FormulaTruth truth(scene, size);
    if (!truth.applies()) return 0;
    const Surface got =
        compute_on_one_thread(Planner().plan(scene, size, true).job, counts_only, nullptr);
    int own = 0;
    for (int i = 0; const std::uint32_t count : got.counts()) {
        const auto [row, column] = std::div(i++, size.width);
        own += count != truth.count(column, row) && truth.is_firm(column, row) ? 1 : 0;
    }
    wrong += own;
    all += static_cast<int>(size.area());
    return own;
}

}  // namespace juliascope::test
