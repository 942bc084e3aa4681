// The truth about any formula's view: each pixel iterated by itself in big numbers. The step is
// worked out as a formula's constants are, so it shares no arithmetic with any device.
#pragma once

#include "render/dynamics/exact_map.h"
#include "tests/support/scenes.h"

namespace juliascope::test {

class FormulaTruth {
public:
    FormulaTruth(const Scene& scene, Size size);

    // Whether count() knows the rules by which the scene's orbits end.
    [[nodiscard]] bool applies() const;

    // `column` and `row` may lie between pixels.
    std::uint32_t count(double column, double row);

    // Whether the count stays the same when the pixel moves by a thousandth of its width.
    bool is_firm(int column, int row);

private:
    std::optional<std::uint32_t> count_from(BigPoint z, const BigPoint& c);

    Scene scene_;
    Size size_;
    long bits_;
    Job job_;
    ExactMap starts_;
    Typed step_;
    Typed projection_;
};

// Of a typed formula's counts on the CPU, with the scene's own precision.
struct FormulaTally {
    // Returns how many of this view's firm counts are wrong.
    int add(const Scene& scene, Size size);

    int wrong = 0;
    int all = 0;
};

}  // namespace juliascope::test
