// Compiles a colouring's shades into one graph, from a sample's channels to a number for each. It
// runs just before painting, so a change that keeps a shade's reductions needs no new orbit.
#pragma once

#include <span>

#include "render/shade/reductions.h"
#include "render/shade/shade_inputs.h"

namespace juliascope {

// What the graph gives for each shade. Only a value's real part counts.
enum class ShadeOutput {
    // The place in the layer's palette, from 0 to 1; or, for a layer that shifts, a value from -1
    // to 1. Where the shade has no finite value, it is shading::no_value.
    for_painting,
    as_typed,  // With no density or offset.
};

struct ShadeProgram {
    // Each of the `layers` is a shade, whose reductions must be among the `reduced`.
    ShadeProgram(std::span<const ColourLayer> layers, const ReductionProgram* reduced,
                 bool is_in_double, ShadeOutput output = ShadeOutput::for_painting);

    [[nodiscard]] const Graph& graph() const { return code.step; }
    [[nodiscard]] std::size_t size() const { return graph().outputs.size(); }

    // Works it out for `count` samples by the plain loop. `out` gets a plane of them for each
    // shade.
    template <typename Out>
    void evaluate(const ShadeInputs& inputs, std::size_t count, Out* out) const;

    bool in_double;
    Program::Code code;  // The graph's inputs are the columns of shade_input.
};

// Whether all that the layer takes of an orbit is among the `reduced`, which may be null.
bool has_reductions_for(const ColourLayer& layer, const ReductionProgram* reduced);

}  // namespace juliascope
