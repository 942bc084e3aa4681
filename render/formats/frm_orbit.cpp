#include "render/formats/frm_orbit.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

FrmVariables predefined_variables(FrmGraph& graph, const FrmInputs& inputs) {
    FrmVariables variables{{"pixel", {graph.variable(FrmOp::pixel), inputs.pixels}},
                           {"pi", frm_constant(graph, std::numbers::pi)},
                           {"e", frm_constant(graph, std::numbers::e)},
                           {"maxit", frm_constant(graph, inputs.maxit)},
                           {"ismand", frm_constant(graph, inputs.ismand ? 1 : 0)}};
    for (std::size_t i = 0; i < inputs.params.size(); ++i)
        variables[fmt::format("p{}", i + 1)] = frm_constant(graph, inputs.params[i]);
    for (const char* name :
         {"rand", "whitesq", "scrnpix", "scrnmax", "center", "magxmag", "rotskew"})
        variables[name] = {graph.variable(FrmOp::unknown, name)};
    return variables;
}

// One turn of the loop. Before the turn, a variable that the loop changes is an FrmOp::carried. Any
// other has the value that the initialisation gave it.
struct FrmTurn {
    FrmVariables after;
    FrmId test = 0;
};

// Finds the carried variables. At first none is taken to change. Each run of the loop may show more
// that do, and the runs go on until one shows no more.
FrmTurn any_turn(FrmGraph& graph, const FrmTokens& loop, const FrmFunctionNames& functions,
                 FrmVariables before) {
    constexpr int most_runs = 8;
    for (int run = 0; run < most_runs; ++run) {
        FrmTurn turn{before};
        turn.test = run_frm(graph, loop, functions, turn.after).id;
        bool found_more = false;
        for (const auto& [name, value] : turn.after) {
            FrmId& old = before[name].id;
            if (value.id == old || graph[old].op == FrmOp::carried) continue;
            old = graph.variable(FrmOp::carried, name);
            found_more = true;
        }
        if (!found_more) return turn;
    }
    throw InputError("it carries too many variables from one step to the next.");
}

// A variable whose value from one turn is needed in the next.
struct Carried {
    std::string name;
    FrmId first;   // After the initialisation.
    FrmId before;  // Before any turn, and after it.
    FrmId after;
};

[[noreturn]] void refuse_carried(const std::vector<Carried>& all) {
    std::string names;
    for (const Carried& one : all)
        names += (names.empty() ? "" : &one == &all.back() ? " and " : ", ") + quote(one.name);
    throw InputError(fmt::format(
        "it carries {} from one step to the next, and a step here has only z and the z before.",
        names));
}

// The carried variables that the `wanted` values depend on, at once or in later turns.
std::vector<Carried> needed_variables(const FrmGraph& graph, const FrmVariables& initial,
                                      const FrmTurn& turn, std::vector<FrmId> wanted) {
    std::vector<Carried> needed;
    for (std::size_t done = 0; done < wanted.size(); ++done) {
        for (const FrmId id : graph.parts_of(wanted[done])) {
            if (graph[id].op != FrmOp::carried ||
                std::ranges::count(needed, id, &Carried::before) > 0)
                continue;
            const std::string& name = graph[id].name;
            if (!initial.contains(name))
                throw InputError(fmt::format(
                    "it gives {} no first value, so each pixel would take that from the last.",
                    quote(name)));
            needed.push_back({name, initial.at(name).id, id, turn.after.at(name).id});
            if (needed.size() > 2) refuse_carried(needed);
            wanted.push_back(needed.back().after);
        }
    }
    return needed;
}

// For two variables of which `old` gets the value that `z` had, as in the Phoenix. `old` then
// becomes our prev.
std::optional<FrmOrbit> orbit_with_prev(FrmGraph& graph, const Carried& z, const Carried& old,
                                        FrmId test) {
    if (old.after != z.before) return std::nullopt;
    const FrmId own_z = graph.variable(FrmOp::z);
    FrmId prev = graph.variable(FrmOp::prev);
    if (!graph.is(old.first, 0)) {
        // Our prev starts as 0. That tells the first step from the others, unless z starts there.
        if (graph.is(z.first, 0)) return std::nullopt;
        prev = graph.when(graph.make(FrmOp::less, 0, graph.make(FrmOp::abs, prev)), prev,
                          old.first == z.first ? own_z : old.first);
    }
    const std::map<FrmId, FrmId> changes{{z.before, own_z}, {old.before, prev}};
    return FrmOrbit{
        z.first, graph.substituted(z.after, changes), graph.substituted(test, changes), {}};
}

// Two variables that stay real become the parts of z.
std::optional<FrmOrbit> orbit_of_parts(FrmGraph& graph, const Carried& x, const Carried& y,
                                       FrmId test) {
    const FrmId z = graph.variable(FrmOp::z);
    const std::map<FrmId, FrmId> changes{{x.before, graph.make(FrmOp::re, z)},
                                         {y.before, graph.make(FrmOp::im, z)}};
    const FrmId next_x = graph.substituted(x.after, changes);
    const FrmId next_y = graph.substituted(y.after, changes);
    for (const FrmId part : {x.first, y.first, next_x, next_y}) {
        if (!graph[part].real) return std::nullopt;
    }
    const auto point = [&](FrmId re, FrmId im) {
        return graph.make(FrmOp::add, re, graph.make(FrmOp::flip, im));
    };
    return FrmOrbit{
        point(x.first, y.first), point(next_x, next_y), graph.substituted(test, changes), {}};
}

FrmOrbit orbit_of_carried(FrmGraph& graph, const std::vector<Carried>& needed, FrmId test) {
    if (needed.empty() || graph.is_constant(test)) {
        if (!graph.is_constant(test)) frm_text(graph, test, "c");  // It may throw a clearer error.
        throw InputError("with these params, its test is the same at every step.");
    }
    const Carried& a = needed.front();
    const Carried& b = needed.back();
    if (needed.size() == 1) {
        const std::map<FrmId, FrmId> changes{{a.before, graph.variable(FrmOp::z)}};
        return {a.first, graph.substituted(a.after, changes), graph.substituted(test, changes), {}};
    }
    std::optional<FrmOrbit> orbit = orbit_with_prev(graph, a, b, test);
    if (!orbit) orbit = orbit_with_prev(graph, b, a, test);
    if (!orbit) orbit = orbit_of_parts(graph, a, b, test);
    if (!orbit) refuse_carried(needed);
    return *orbit;
}

}  // namespace

FrmOrbit frm_orbit(FrmGraph& graph, std::string_view body, const FrmInputs& inputs) {
    const FrmProgram program = frm_program(body);
    FrmVariables initial = predefined_variables(graph, inputs);
    run_frm(graph, program.initialisation, inputs.functions, initial);
    const FrmTurn turn = any_turn(graph, program.loop, inputs.functions, initial);

    std::vector<FrmId> wanted{turn.test};
    if (inputs.colours_by_z && turn.after.contains("z")) wanted.push_back(turn.after.at("z").id);
    FrmOrbit orbit =
        orbit_of_carried(graph, needed_variables(graph, initial, turn, wanted), turn.test);
    for (const auto& variable : initial) {
        if (graph[variable.second.id].uses_pixel) orbit.named.push_back(variable.second.id);
    }
    return orbit;
}

}  // namespace juliascope
