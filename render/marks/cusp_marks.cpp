#include "render/marks/cusp_marks.h"

#include "render/dynamics/remembered.h"
#include "render/dynamics/traits.h"
#include "render/find/landmarks.h"
#include "render/rays/cusps.h"

namespace juliascope {
namespace {

struct CuspInk {
    Rgb colour;
    double width = 0;  // 0 for one pixel.
};

// An outline goes on along the cusps. Without one, they take the colour of the outside that stands
// out most from the inside.
CuspInk cusp_ink(const Colouring& colouring) {
    const auto outline = std::find_if(
        colouring.layers.rbegin(), colouring.layers.rend(), [](const ColourLayer& layer) {
            return layer.visible && layer.source == Source::solid && layer.mask == Mask::near_set;
        });
    if (outline != colouring.layers.rend())
        return {outline->colour, std::min(outline->width, 0.003)};
    const ColourLayer& base = colouring.base();
    if (!base.has_palette()) return {base.colour};
    const auto contrast = [inside = colouring.interior](Rgb colour) {
        return 3 * std::abs(colour.r - inside.r) + 6 * std::abs(colour.g - inside.g) +
               std::abs(colour.b - inside.b);
    };
    return {std::ranges::max(sample_palette(base.palette, base.style, 32), {}, contrast)};
}

}  // namespace

// Under a low limit the outside ends long before its channels are thin, and hairlines would float.
bool may_have_cusps(const Scene& scene) {
    if (!scene.marks.cusps || scene.formula.plane != Plane::dynamic ||
        (scene.max_iter < first_iteration_limit && !scene.chooses_limit))
        return false;
    const int power = perturbed_power(scene.formula);
    const Point c = nearest_double(scene.c);
    return power > 0 && remembered(std::pair(power, c),
                                   [&] { return creeping_period(power, scene.c).has_value(); });
}

void add_cusps(Pen& pen, const Scene& scene, Size picture, const std::atomic<bool>& cancel) {
    if (!may_have_cusps(scene)) return;
    const auto parabolic = as_parabolic(perturbed_power(scene.formula), scene.c, &cancel);
    if (!parabolic) return;
    const CuspInk ink = cusp_ink(scene.colouring);
    const double pixels = std::max(ink.width * picture.shorter(), 1.0);
    const double width =
        ink.width > 0 ? std::max(ink.width, 0.6 / picture.shorter()) : 1.0 / picture.shorter();
    Sight sight = Sight::of(scene.view, picture);
    sight.log_pixel += std::log2(pixels);
    try {
        const Curves cusps = thin_cusps(*parabolic, sight, &cancel);
        for (const std::vector<Offset>& line : lines_in_view(cusps, sight, scene.view))
            pen.bare_line(line, width, ink.colour);
    } catch (const NotFound&) {
        pen.warn("The cusps of this parabolic set end short, since their rays were not found.");
    }
    pen.next_layer();
}

}  // namespace juliascope
