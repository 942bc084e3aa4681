// The formulas that have names. They are the rows of assets/formulas.txt.
#pragma once

#include <string>
#include <vector>

#include "render/numbers/expression.h"
#include "render/scene/scene.h"

namespace juliascope {

struct NamedFormula {
    std::string name;
    std::string step;
    std::string start;
    Ending ending;
    DecimalPoint c;
    DecimalPoint k;
    View julia_view;
    View parameter_view;
};

const std::vector<NamedFormula>& named_formulas();
std::vector<std::string_view> formula_names();

// Null if no formula has that name.
const NamedFormula* find_named_formula(std::string_view name);

// Replaces a formula's name by its step, and an automatic start or ending by those of the named
// formula. Typing a named formula's step counts as naming it. Other endings may stay automatic.
Formula spelt_out(const Formula& formula);

// Whether two formulas differ only in their spelling.
bool mean_the_same(const Formula& a, const Formula& b);

// Whether the step has that variable.
bool step_uses(const Formula& formula, Term variable);

// Whether the points of the view are mapped before they are used.
bool is_projected(const Formula& formula);

// Whether the picture changes with the scene's c.
bool c_matters(const Formula& formula);

// For a label: such as "-0.4+0.6i", "z^3+c, 0.5-0.1i" or "sine, Mandelbrot".
std::string set_name(const Scene& scene, int digits);

// The view that shows the whole set, as far as that is known.
View whole_view(const Formula& formula);

// If the scene's formula has a name, gives the scene that formula's own c, k and view.
void take_first_view(Scene& scene);

// Changes to that formula, with its c, k and view. The plane stays.
void begin_formula(Scene& scene, const NamedFormula& named);

}  // namespace juliascope
