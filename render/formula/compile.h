// From the texts of a formula to a Program.
#pragma once

#include <memory>

#include "render/formula/program.h"
#include "render/formula/translate.h"
#include "render/scene/scene.h"

namespace juliascope {

// A parsed formula, with each `auto` replaced by a value.
struct ParsedFormula {
    explicit ParsedFormula(const Formula& formula);

    Formula full;
    Typed step;
    Typed start;
    Typed projection;
    int power;  // n for zⁿ + c, else 0. `step` is then respelt z^n+c, to round in one way.
};

// With `jitter`, every value is moved by a few of double's last bits, to test what rounding does.
std::shared_ptr<const Program> compile(const ParsedFormula& formula, bool jitter = false);

// Whether the formula lacks a complex derivative, and so needs tangents rightwards and upwards.
bool needs_two_directions(const ParsedFormula& formula);

DerivativeProgram compile_derivative(const ParsedFormula& formula);

}  // namespace juliascope
