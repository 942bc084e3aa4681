// Iterates any scene's formula directly, in big numbers. Its z is in the Program's coordinates.
#pragma once

#include "render/dynamics/exact_formula.h"
#include "render/formula/exact_functions.h"

namespace juliascope {

class ExactMap {
public:
    ExactMap(const Scene& scene, long bits);

    [[nodiscard]] const ExactFormula& formula() const { return formula_; }

    // Begins the orbit of a point of the view, which goes through the projection. In the parameter
    // plane that gives c, and `number` is one of formula().start_count().
    void start(const BigPoint& point, std::size_t number = 0);

    // Begins an orbit anywhere.
    void set_c(const BigPoint& c);
    void put(const BigPoint& z, const BigPoint& prev = {});

    void step();

    [[nodiscard]] BigPoint z() { return get(stepper_, variables_[0]); }
    [[nodiscard]] BigPoint c() { return get(stepper_, variables_[2]); }
    // What is compared with a job's radius_squared. It is NaN after a division by 0.
    [[nodiscard]] double size();

    // The critical point beside `guess` for the present c, so exact that its image is right to
    // every digit. None if the search leads away from there.
    [[nodiscard]] std::optional<BigPoint> critical_point_near(const BigPoint& guess);

private:
    [[nodiscard]] BigPoint value_of(ExactValue output, const BigPoint& z);

    long bits_;
    ExactFormula formula_;
    ExactGraph graph_;
    std::array<ExactValue, 4> variables_;
    ExactValue next_;
    Exact size_;
    ExactEvaluator stepper_;
    ExactEvaluator sizer_;
};

}  // namespace juliascope
