// Formulas for tests, each as a text and as C++ that shares nothing with the program.
#pragma once

#include <complex>
#include <functional>

#include "tests/support/scenes.h"

namespace juliascope::test {

using Wide = std::complex<long double>;

struct Inputs {
    Wide z;
    Wide prev;
    Wide c;
    Wide k;
};

struct TestFormula {
    std::string text;
    std::function<Wide(const Inputs&)> value;
};

// The language's functions of one value. A text is just the name, and the value is that at z.
const std::vector<TestFormula>& test_functions();

// Those that the parser writes in terms of the others, and floor. The last three have no
// derivative.
const std::vector<TestFormula>& further_test_functions();

TestFormula random_formula(Random& random);

// A random or a named formula, in any plane, projection and ending.
Scene random_formula_scene(Random& random);

// The counts of a view with no rotation and no projection, by the definition, in long double.
// `start` is for the parameter plane.
std::vector<std::uint32_t> plain_counts(const Scene& scene, Size size, Ending ending,
                                        const std::function<Wide(const Inputs&)>& step,
                                        const std::function<Wide(Wide c)>& start);

}  // namespace juliascope::test
