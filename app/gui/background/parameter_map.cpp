#include "app/gui/background/parameter_map.h"

#include <fmt/format.h>

#include "render/base/text.h"
#include "render/cpu/traced_orbit.h"
#include "render/formula/connectedness.h"
#include "render/formula/program.h"
#include "render/plan/planner.h"
#include "render/scene/named_formulas.h"

namespace juliascope {
namespace {

bool is_mandelbrot_set(const Scene& map) {
    Formula julia = map.formula;
    julia.plane = Plane::dynamic;
    return spelt_out(julia).start == "0" && traits_of(julia).program == nullptr;
}

}  // namespace

Scene map_scene(const Scene& scene) {
    Scene map;
    map.formula = scene.formula;
    map.formula.plane = Plane::parameter;
    map.formula.projection = Formula().projection;
    map.k = scene.k;
    return map;
}

MapView whole_map(const Scene& map) {
    const View view = whole_view(is_mandelbrot_set(map) ? map_scene({}).formula : map.formula);
    return {{view.center.re.to_double(), view.center.im.to_double()}, view.span.to_double()};
}

std::vector<Rgb> draw_map(Scene map, const MapView& view, Size size,
                          const std::atomic<bool>& cancel) {
    if (is_mandelbrot_set(map)) return mandelbrot_map(view, size, cancel);
    map.view = {{Decimal::shortest(view.center.re), Decimal::shortest(view.center.im)},
                Decimal::shortest(view.span * size.shorter() / size.height)};
    map.max_iter = static_cast<std::uint32_t>(view.iteration_limit());
    return formula_map(make_job(map, size, Precision::float64, true), cancel);
}

std::string describe_map_point(Scene map, const DecimalPoint& c) {
    if (is_mandelbrot_set(map)) return describe_connectedness(c);
    map.view.center = c;
    const Job job = make_job(map, {1, 1}, Precision::float64, false);
    const std::string subject = "The orbit of " + plain_text(spelt_out(map.formula).start, 24);
    if (job.program->ignores_c) return subject + " is the same for every c. Set another Start.";
    const TracedOrbit orbit = trace_orbit(job);
    const std::size_t steps = orbit.points.size() - 1;
    if (orbit.fate == TracedOrbit::Fate::lasts)
        return fmt::format("{} lasts over {} steps", subject, with_commas(steps));
    return fmt::format("{} {} at step {}", subject,
                       orbit.fate == TracedOrbit::Fate::escapes ? "escapes" : "converges", steps);
}

}  // namespace juliascope
