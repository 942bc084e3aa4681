// XaoS's formulas and planes, in our terms.
#pragma once

#include <string>
#include <string_view>

#include "render/formats/document.h"

namespace juliascope {

// XaoS hands its formulas two values. As a rule the first is z and the second is c.
struct XaosFormula {
    enum Trait : unsigned {
        julia_at_first = 1,   // With no (julia) command.
        starts_at_zero = 2,   // Its Mandelbrot mode's first value is the perturbation alone.
        swaps_z_and_c = 4,    // So its Julia mode is our parameter plane, and the other way round.
        finds_roots = 8,      // An orbit ends by converging.
        ends_near_one = 16,   // As the magnets do.
        tests_sum = 32,       // The bailout is tested on prev + c. Our z stands for z + c.
        has_real_parts = 64,  // The parts of c are two real constants.
    };

    std::string_view name;
    std::string_view step;
    std::string_view view;  // The values of its first (view) and (juliaseed).
    std::string_view seed = "0 0";
    unsigned traits = 0;
    double bailout_factor = 1;

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

// Throws InputError if it is none that we can write.
const XaosFormula& xaos_formula(std::string_view name);

// What a file says about its fractal, beside the formula's name.
struct XaosFractal {
    bool julia = false;
    DecimalPoint seed;
    DecimalPoint perturbation;
    std::string plane;
    std::string user_step;  // As typed in XaoS, or empty.
    std::string user_start;
    std::string maxiter;
    std::string bailout;
};

// Sets the formula, c, k and the limits, with the imaginary axis up. Throws InputError.
void set_xaos_fractal(Document& document, const XaosFormula& row, const XaosFractal& fractal);

// `text` is in lower case, with no spaces. The result has yet to pass our own parser. Throws
// InputError, with a message that starts with the text.
std::string from_xaos_expression(std::string_view text);

}  // namespace juliascope
