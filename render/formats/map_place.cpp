#include "render/formats/map_place.h"

#include <fmt/format.h>

#include <cmath>

#include "render/base/error.h"
#include "render/formats/imported_formula.h"
#include "render/numbers/big_float.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

Decimal number_of(const KeyedText& value) {
    return with_name(value.key, [&] { return parse_decimal(value.text); });
}

}  // namespace

std::string power_step(std::string_view base, const KeyedText& power) {
    const std::int64_t n = with_name(power.key, [&] { return parse_integer(power.text, 2, 64); });
    return base == "z" ? fmt::format("z^{}+c", n) : fmt::format("{}^{} + c", base, n);
}

Document document_at(const MapPlace& place) {
    Document document;
    Scene& scene = document.scene;
    // A named formula is known by its step and its ending. Plain powers need neither.
    set_formula(scene,
                {.step = place.step,
                 .plane = Plane::parameter,
                 .ending = place.step.starts_with("z^") ? Ending::automatic : Ending::escape});

    set_field(scene, "center", place.re.key + " and " + place.im.key,
              DecimalPoint{number_of(place.re), number_of(place.im)}.text());
    scene.c = scene.view.center;
    const Decimal zoom = number_of(place.zoom);
    const std::string zoom_name = place.zoom.key + " " + quote(zoom.text());
    if (zoom.is_zero() || zoom.is_negative()) throw InputError(zoom_name + " must be above 0.");
    set_field(scene, "span", zoom_name + " is beyond the limits: the span",
              (BigFloat(4.0) / BigFloat(zoom)).to_decimal(12).text());
    set_field(scene, "rotate", place.angle.key, place.angle.text);

    if (!place.iterations.text.empty() && !number_of(place.iterations).is_zero())
        set_limits(document, place.iterations.text, "1e6", place.iterations.key);
    return document;
}

void set_stretch(Document& document, std::string_view key, double octaves, double angle_deg) {
    const double ratio = std::exp2(2 * std::abs(octaves));
    if (ratio > max_shear_ratio) {
        document.warnings.add(
            fmt::format("{} is beyond the greatest shear, {:g} to 1, so the view's shape differs.",
                        key, max_shear_ratio));
    }
    document.scene.view.shear = Shear::of(ratio, octaves < 0 ? angle_deg + 90 : angle_deg);
}

double small_number_of(const KeyedText& value) {
    return with_name(value.key, [&] { return parse_number(value.text, -1e6, 1e6); });
}

}  // namespace juliascope
