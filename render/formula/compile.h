// From the texts of a formula to a Program.
#pragma once

#include <memory>

#include "render/formula/program.h"
#include "render/formula/translate.h"
#include "render/scene/scene.h"

namespace juliascope {

// A formula that has been read, with all that was automatic decided.
struct ParsedFormula {
    explicit ParsedFormula(const Formula& formula);

    Formula full;
    Typed step;
    Typed start;
    Typed projection;
    int power;  // n, if the step is zⁿ + c. It is then spelt just so, and rounds just so.
};

// With `jitter`, every value is moved by a few of double's last bits, to test what rounding does.
std::shared_ptr<const Program> compile(const ParsedFormula& formula, bool jitter = false);

}  // namespace juliascope
