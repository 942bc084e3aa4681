#include "render/formats/frm_step.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>

#include "render/base/error.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/expression.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// An upper bound on a value's modulus, if |pixel| is at most `reach`. It is infinite if no simple
// bound is known.
double frm_bound(const FrmGraph& graph, FrmId root, double reach) {
    std::map<FrmId, double> bounds;
    for (const FrmId id : graph.parts_of(root)) {
        const FrmGraph::Node& node = graph[id];
        const double a = bounds[node.operands[0]];
        const double b = bounds[node.operands[1]];
        double& bound = bounds[id];
        switch (node.op) {
            case FrmOp::constant: bound = std::abs(node.number); break;
            case FrmOp::pixel: bound = reach; break;
            case FrmOp::add:
            case FrmOp::subtract: bound = a + b; break;
            case FrmOp::multiply: bound = a * b; break;
            case FrmOp::conj:
            case FrmOp::abs:
            case FrmOp::re:
            case FrmOp::im: bound = a; break;
            default: bound = HUGE_VAL;
        }
    }
    return std::isnan(bounds[root]) ? HUGE_VAL : bounds[root];
}

// R, if the formula's test is simply that the new z is within R of 0.
std::optional<double> circle_of(const FrmGraph& graph, const FrmOrbit& orbit) {
    const FrmGraph::Node& test = graph[orbit.goes_on];
    if (test.op != FrmOp::less && test.op != FrmOp::at_least) return std::nullopt;
    const FrmGraph::Node& size = graph[test.operands[test.op == FrmOp::less ? 0 : 1]];
    const FrmId limit = test.operands[test.op == FrmOp::less ? 1 : 0];
    if (size.op != FrmOp::abs || size.operands[0] != orbit.next || !graph.is_constant(limit))
        return std::nullopt;
    return graph[limit].number.real();
}

// Whether the step is zⁿ + c, and a first z that is outside the circle is sure to stay outside.
bool stays_outside(const FrmGraph& graph, const FrmOrbit& orbit, double radius) {
    const FrmGraph::Node& sum = graph[orbit.next];
    const FrmGraph::Node& power = graph[sum.operands[0]];
    const FrmId c = sum.operands[1];
    return radius >= 2 && sum.op == FrmOp::add && power.op == FrmOp::power &&
           graph[power.operands[0]].op == FrmOp::z && graph.is_whole(power.operands[1]) &&
           graph[power.operands[1]].number.real() >= 2 &&
           (c == orbit.start || (graph.is_constant(c) && std::abs(graph[c].number) <= radius));
}

// Whether an orbit may grow far past widest_radius and still pass the formula's test. That happens
// if the test waits for convergence.
bool grows_without_ending(FrmGraph& graph, const FrmOrbit& orbit, const FrmProbes& pixels) {
    const FrmId far = graph.constant(widest_radius * FrmNumber(0.8, 0.6));
    return std::ranges::any_of(pixels, [&](FrmNumber pixel) {
        const std::map<FrmId, FrmId> changes{{graph.variable(FrmOp::z), far},
                                             {graph.variable(FrmOp::prev), far},
                                             {graph.variable(FrmOp::pixel), graph.constant(pixel)}};
        const FrmId next = graph.substituted(orbit.next, changes);
        const FrmId goes_on = graph.substituted(orbit.goes_on, changes);
        return graph[goes_on].number.real() != 0 && std::abs(graph[next].number) > widest_radius;
    });
}

// Makes our z the formula's z divided by `scale`.
void shrink_orbit(FrmGraph& graph, FrmOrbit& orbit, double scale) {
    const FrmId factor = graph.constant(scale);
    std::map<FrmId, FrmId> changes;
    for (const FrmOp op : {FrmOp::z, FrmOp::prev}) {
        const FrmId variable = graph.variable(op);
        changes[variable] = graph.make(FrmOp::multiply, factor, variable);
    }
    orbit.start = graph.make(FrmOp::divide, orbit.start, factor);
    orbit.next = graph.make(FrmOp::divide, graph.substituted(orbit.next, changes), factor);
    orbit.goes_on = graph.substituted(orbit.goes_on, changes);
}

// Returns the escape radius. Fractint never tests the first z, and its test may be any expression.
// Where our circle would give other counts, the test is written into the step.
double fit_test(FrmGraph& graph, FrmOrbit& orbit, const FrmProbes& pixels, double reach) {
    const std::optional<double> circle = circle_of(graph, orbit);
    const double first = frm_bound(graph, orbit.start, reach);
    const bool circle_serves = circle && *circle >= min_escape_radius &&
                               (first < *circle || stays_outside(graph, orbit, *circle));

    // Our circle is at most widest_radius, so a larger orbit is scaled down. The scale for an
    // unbounded orbit is well under 1e100, the limit on constants, to leave room for other factors.
    constexpr double scale_of_unbounded = 1e80;
    const double largest = std::max(circle.value_or(0), std::isinf(first) ? 0 : first);
    double scale = 1;
    if (largest >= widest_radius)
        scale = std::pow(10, std::floor(std::log10(largest / widest_radius)) + 1);
    if (!circle && grows_without_ending(graph, orbit, pixels))
        scale = std::max(scale, scale_of_unbounded);
    if (scale > 1) shrink_orbit(graph, orbit, scale);
    if (circle_serves && *circle / scale >= min_escape_radius) return *circle / scale;
    const FrmId outside = graph.constant(Decimal(far_away).to_double());
    orbit.next = graph.when(orbit.goes_on, orbit.next, outside);
    return widest_radius;
}

// The pixel gives only the first z. A constant that the step adds last becomes c.
void write_julia_set(FrmGraph& graph, const FrmOrbit& orbit, FrmStep& result) {
    if (!graph[orbit.start].uses_pixel) {
        for (const FrmId part : {orbit.start, orbit.next})
            frm_text(graph, part, "c");  // It may throw a clearer error.
        throw InputError("with these params, it is the same for every pixel.");
    }
    FrmId next = orbit.next;
    const FrmGraph::Node sum = graph[next];
    const FrmNumber c = graph[sum.operands[1]].number;
    // A larger c would raise the escape radius.
    if (sum.op == FrmOp::add && graph.is_constant(sum.operands[1]) &&
        std::abs(c) <= result.escape_radius) {
        next = graph.make(FrmOp::add, sum.operands[0], graph.variable(FrmOp::c));
        result.c = {Decimal::shortest(c.real()), Decimal::shortest(c.imag())};
    }
    result.formula = {.step = frm_text(graph, next, "c"),
                      .projection = frm_text(graph, orbit.start, "z"),
                      .ending = Ending::escape};
}

// The pixel is c. But if the orbit needs only some value that was made of the pixel, as with
// c = 1/pixel, then that value is c, and the projection makes it.
void write_parameter_plane(FrmGraph& graph, FrmOrbit orbit, FrmStep& result) {
    constexpr int most_tried = 4;
    int tried = 0;
    FrmId projection = graph.variable(FrmOp::pixel);
    for (const FrmId value :
         std::set<FrmId, std::greater<>>(orbit.named.begin(), orbit.named.end())) {
        if (++tried > most_tried) break;
        const std::map<FrmId, FrmId> changes{{value, graph.variable(FrmOp::c)}};
        const FrmId start = graph.substituted(orbit.start, changes);
        const FrmId next = graph.substituted(orbit.next, changes);
        if (graph[start].uses_pixel || graph[next].uses_pixel) continue;
        orbit.start = start;
        orbit.next = next;
        projection = value;
        break;
    }
    result.formula = {.step = frm_text(graph, orbit.next, "c"),
                      .plane = Plane::parameter,
                      .start = frm_text(graph, orbit.start, "c"),
                      .projection = frm_text(graph, projection, "z"),
                      .ending = Ending::escape};
}

}  // namespace

FrmStep frm_step(std::string_view body, const FrmInputs& inputs, double reach) {
    FrmGraph graph;
    FrmOrbit orbit = frm_orbit(graph, body, inputs);
    FrmStep result;
    result.escape_radius = fit_test(graph, orbit, inputs.pixels, reach);
    if (graph[orbit.next].uses_pixel) {
        write_parameter_plane(graph, orbit, result);
    } else {
        write_julia_set(graph, orbit, result);
    }
    parse_expression(result.formula.step, all_variables);  // Throws if it passes a limit.
    return result;
}

}  // namespace juliascope
