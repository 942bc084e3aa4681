#include "render/formats/kalles_fraktaler.h"

#include <fmt/format.h>

#include <map>

#include "render/base/error.h"
#include "render/numbers/big_float.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// Its lines are "Key: value".
class KfrKeys {
public:
    explicit KfrKeys(std::string_view text) {
        for (const std::string& line : split(text, '\n')) {
            const std::size_t colon = line.find(':');
            if (colon == std::string::npos) {
                if (line.find_first_not_of("0123456789") == std::string::npos && !line.empty())
                    throw InputError("a number is broken over several lines. Join them.");
                continue;
            }
            const std::string key(trimmed(line.substr(0, colon)));
            const std::string value(trimmed(line.substr(colon + 1)));
            if (values_.try_emplace(lower_case(key), value).first->second != value)
                throw InputError(fmt::format("the key {} is given twice.", quote(key)));
        }
    }

    // With no `usual` value, the file must have the key.
    [[nodiscard]] Decimal number(const char* key, const char* usual = nullptr) const {
        const auto found = values_.find(lower_case(key));
        if (found == values_.end() && usual != nullptr) return Decimal(usual);
        if (found == values_.end())
            throw InputError(fmt::format("a Kalles Fraktaler location needs a line \"{}:\".", key));
        return with_name(key, [&] { return parse_decimal(found->second); });
    }

    [[nodiscard]] bool differs(const char* key, const char* usual) const {
        return number(key, usual) != Decimal(usual);
    }

private:
    std::map<std::string, std::string> values_;
};

void read_kfr_formula(Scene& scene, const KfrKeys& keys) {
    for (const auto& [key, usual] : {std::pair{"FractalType", "0"},
                                     {"UseHybridFormula", "0"},
                                     {"SeedR", "0"},
                                     {"SeedI", "0"}}) {
        if (keys.differs(key, usual)) {
            throw InputError(
                fmt::format("{} is {}. Juliascope reads only Kalles Fraktaler's plain Mandelbrot "
                            "type, with no hybrid and no seed.",
                            key, quote(keys.number(key).text())));
        }
    }
    const std::string power = keys.number("Power", "2").text();
    const std::int64_t n = with_name("Power", [&] { return parse_integer(power, 2, 64); });
    scene.formula = {.step = fmt::format("z^{}+c", n), .plane = Plane::parameter};
}

// At Zoom 1 its picture is 4 high. Its imaginary axis points down unless the file says otherwise,
// and its angles turn accordingly.
void read_kfr_view(Document& document, const KfrKeys& keys) {
    Scene& scene = document.scene;
    set_field(scene, "center", "Re and Im",
              DecimalPoint{keys.number("Re"), keys.number("Im")}.text());
    scene.c = scene.view.center;
    const Decimal zoom = keys.number("Zoom");
    if (zoom.is_zero() || zoom.is_negative())
        throw InputError(fmt::format("Zoom {} must be above 0.", quote(zoom.text())));
    set_field(scene, "span",
              fmt::format("Zoom {} is beyond the limits: the span", quote(zoom.text())),
              (BigFloat(4.0) / BigFloat(zoom)).to_decimal(12).text());

    set_field(scene, "rotate", "RotateAngle", keys.number("RotateAngle", "0").text());
    if (keys.differs("ImagPointsUp", "0")) scene.view.rotation_deg = 0 - scene.view.rotation_deg;
    for (const auto& [key, usual] : {std::pair{"StretchAmount", "0"},
                                     {"Ratio", "360"},
                                     {"Rotate", "0"},
                                     {"ExponentialMap", "0"}}) {
        if (keys.differs(key, usual))
            document.warnings.add(fmt::format("{} is ignored, so the view's shape differs.", key));
    }
}

}  // namespace

Document read_kfr(std::string_view text) {
    const KfrKeys keys(text);
    Document document;
    read_kfr_formula(document.scene, keys);
    read_kfr_view(document, keys);
    set_limits(document, keys.number("Iterations", "1000").text(), "1e6", "Iterations");
    document.scene.chooses_limit = keys.number("Iterations", "0").is_zero();
    return document;
}

}  // namespace juliascope
