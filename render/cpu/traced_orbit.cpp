#include "render/cpu/traced_orbit.h"

#include "render/formula/program.h"

namespace juliascope {

TracedOrbit trace_orbit(const Job& job) {
    const FormulaFrame<double> formula = make_formula_frame<double>(job, {0, 0, {1, 1}}, {});
    InterpretedSteps<double> steps(*job.program);
    FormulaOrbit<double> orbit = formula.start(steps, 0, 0);
    TracedOrbit traced{{orbit.z}};
    while (orbit.count < job.budget && formula.goes_on(orbit)) {
        formula.step(steps, orbit);
        traced.points.push_back(orbit.z);
    }
    if (orbit.count < job.budget) {
        traced.fate = formula.frame.inside(orbit.z) ? TracedOrbit::Fate::converges
                                                    : TracedOrbit::Fate::escapes;
    }
    return traced;
}

}  // namespace juliascope
