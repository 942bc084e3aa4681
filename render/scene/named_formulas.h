// The formulas that have names. They are the rows of assets/formulas.txt.
#pragma once

#include <string>
#include <vector>

#include "render/numbers/expression.h"
#include "render/scene/scene.h"

namespace juliascope {

struct NamedFormula {
    [[nodiscard]] const View& view_of(Plane plane) const {
        return plane == Plane::parameter ? parameter_view : julia_view;
    }

    std::string name;
    std::string step;
    DecimalPoint c;
    DecimalPoint k;
    View julia_view;
    View parameter_view;
};

const std::vector<NamedFormula>& named_formulas();
std::vector<std::string_view> formula_names();

// Null if no formula has that name.
const NamedFormula* find_named_formula(std::string_view name);

// The named formula with that name, or with that step: c*sin(z) is the sine's c sin(z). Else null.
const NamedFormula* named_formula_like(const Formula& formula);

// Replaces a formula's name by its step.
Formula spelt_out(const Formula& formula);

// Whether two formulas differ only in their spelling.
bool mean_the_same(const Formula& a, const Formula& b);

// Whether the step has that variable.
bool step_uses(const Formula& formula, Term variable);

// Whether the points of the view are mapped before they are used: by a projection, or by the
// sphere.
bool is_projected(const Formula& formula);
// The formula with neither of those.
Formula unprojected(Formula formula);
// The view that a projected picture starts with. On the sphere, it frames the globe.
View projected_view(const Formula& formula);

// Whether the picture changes with the scene's c.
bool c_matters(const Formula& formula);

// For a label: such as "-0.4+0.6i", "z^3+c, 0.5-0.1i" or "sine, Mandelbrot".
std::string set_name(const Scene& scene, int digits);

// The formula in that plane, with no projection. The map is the parameter plane.
Formula in_plane(Formula formula, Plane plane);
Formula map_formula(const Formula& formula);

// If the scene's formula has a name, gives the scene that formula's own c, k and view.
void take_first_view(Scene& scene);

// Changes to that formula, with its c, k and view. The plane and the sphere stay, and all else
// about the formula goes back to `auto`.
void begin_formula(Scene& scene, const NamedFormula& named);

}  // namespace juliascope
