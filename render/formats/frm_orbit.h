// Finds the orbit in a Fractint formula: which of its variables is our z, and what a step does.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "render/formats/frm_interpreter.h"

namespace juliascope {

// What an entry gives to its formula.
struct FrmInputs {
    std::array<FrmNumber, 5> params{};  // p1 to p5.
    FrmFunctionNames functions{"sin", "sqr", "sinh", "cosh"};
    double maxit = 0;
    bool ismand = true;
    bool colours_by_z = false;  // Whether the colours depend on z, and not only on the count.
    FrmProbes pixels{};         // Spread over the view.
};

struct FrmOrbit {
    FrmId start;               // The first z, from the pixel.
    FrmId next;                // From z, prev and the pixel.
    FrmId goes_on;             // Fractint's test. An orbit ends with the step for which this is 0.
    std::vector<FrmId> named;  // What the initialisation made of the pixel, and kept in variables.
};

// Throws InputError if the formula has a mistake, or keeps more between its steps than we do.
FrmOrbit frm_orbit(FrmGraph& graph, std::string_view body, const FrmInputs& inputs);

}  // namespace juliascope
