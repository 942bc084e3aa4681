#include "render/formats/kalles_fraktaler.h"

#include <fmt/format.h>

#include <map>

#include "render/base/error.h"
#include "render/formats/imported_formula.h"
#include "render/formats/map_place.h"
#include "render/formats/palette_files.h"
#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

class KfrKeys {
public:
    explicit KfrKeys(std::string_view text) {
        for (const std::string& line : split(text, '\n')) {
            const std::size_t colon = line.find(':');
            if (colon == std::string::npos) {
                if (line.find_first_not_of("0123456789,") == std::string::npos && !line.empty())
                    throw InputError("a value is broken over several lines. Join them.");
                continue;
            }
            values_.emplace(lower_case(trimmed(line.substr(0, colon))),
                            trimmed(line.substr(colon + 1)));
        }
    }

    // With no `usual` value, the file must have the key.
    [[nodiscard]] KeyedText get(const char* key, const char* usual = nullptr) const {
        const auto [first, end] = values_.equal_range(lower_case(key));
        if (first == end && usual != nullptr) return {key, usual};
        if (first == end)
            throw InputError(fmt::format("a Kalles Fraktaler location needs a line \"{}:\".", key));
        for (auto other = first; other != end; ++other) {
            if (other->second != first->second)
                throw InputError(fmt::format("the key {} is given twice.", quote(key)));
        }
        return {key, first->second};
    }

    [[nodiscard]] bool differs(const char* key, const char* usual) const {
        return with_name(key, [&] { return parse_decimal(get(key, usual).text); }) !=
               Decimal(usual);
    }

private:
    std::multimap<std::string, std::string> values_;
};

// Each FractalType's step, where POWER stands for the file's Power.
constexpr auto kfr_steps = std::to_array<std::string_view>({
    "z^POWER+c",                                  // Mandelbrot
    "(abs(re(z)) + i abs(im(z)))^POWER + c",      // Burning Ship
    "abs(re(z^POWER)) + i abs(im(z^POWER)) + c",  // Buffalo
    "abs(re(z^POWER)) + i im(z^POWER) + c",       // Celtic
    "conj(z)^POWER + c",                          // Mandelbar
    "abs(re(z^2)) - i im(z^2) + c",               // Mandelbar Celtic
    "(abs(re(z)) - i im(z))^2 + c",               // Perpendicular Mandelbrot
    "(re(z) - i abs(im(z)))^2 + c",               // Perpendicular Burning Ship
    "abs(re(z^2)) - 2i abs(re(z)) im(z) + c",     // Perpendicular Celtic
    "abs(re(z^2)) - 2i re(z) abs(im(z)) + c",     // Perpendicular Buffalo
});

std::string kfr_step(const KfrKeys& keys) {
    for (const char* key : {"UseHybridFormula", "SeedR", "SeedI"}) {
        if (keys.differs(key, "0")) {
            throw InputError(fmt::format("{} is {}, and a hybrid or a seed cannot be shown.", key,
                                         quote(keys.get(key).text)));
        }
    }
    const auto whole = [&](const char* key, const char* usual, int least, int most) {
        return with_name(key,
                         [&] { return parse_integer(keys.get(key, usual).text, least, most); });
    };
    const auto type = static_cast<std::size_t>(whole("FractalType", "0", 0, 1000));
    if (type >= kfr_steps.size()) {
        throw InputError(fmt::format("FractalType is {}, and only types 0 to {} can be shown.",
                                     type, kfr_steps.size() - 1));
    }
    const std::int64_t power = whole("Power", "2", 2, 64);
    // Of the Mandelbars, the cubic one alone negates the real part and not the imaginary.
    if (type == 4 && power == 3) return "c - conj(z)^3";
    return replaced(kfr_steps.at(type), "POWER", std::to_string(power));
}

// Empty if the file lacks the key. Each colour is blue, green and red, as in a Windows bitmap.
std::vector<Rgb> kfr_colours(const KfrKeys& keys, const char* key, Warnings& warnings) {
    std::vector<std::string> numbers = split(keys.get(key, "").text, ',');
    if (numbers.back().empty()) numbers.pop_back();
    std::vector<Rgb> colours = with_name(key, [&] { return read_triples(numbers, warnings); });
    for (Rgb& colour : colours) std::swap(colour.r, colour.b);
    return colours;
}

// Sets what the file has of the palette and the interior, and returns whether it has a palette.
bool read_kfr_colouring(const KfrKeys& keys, Colouring& colouring, Warnings& warnings) {
    const std::vector<Rgb> colours = kfr_colours(keys, "Colors", warnings);
    const std::vector<Rgb> interior = kfr_colours(keys, "InteriorColor", warnings);
    if (!colours.empty()) colouring.set_palette(even_palette("Kalles Fraktaler", colours));
    if (!interior.empty()) colouring.interior = interior.front();

    // The shader that every file starts with only calls KF_Colour(), which uses the listed colours.
    const std::string shader = keys.get("GLSL", "").text;
    if (keys.differs("UseOpenGL", "0") && !shader.empty() &&
        shader.find("KF_Colour()") == std::string::npos)
        warnings.add("its GLSL shader is ignored, so only its listed colours are kept.");
    for (const char* key : {"MultiColor", "TextureEnabled"}) {
        if (keys.differs(key, "0"))
            warnings.add(fmt::format("{} is ignored, so only its listed colours are kept.", key));
    }
    return !colours.empty();
}

Palette kfr_palette(const KfrKeys& keys, Warnings& warnings) {
    Colouring colouring;
    colouring.interior = {};
    if (!read_kfr_colouring(keys, colouring, warnings)) throw InputError("it holds no colours.");
    if (colouring.interior != Rgb{}) {
        warnings.add(
            fmt::format("InteriorColor is no part of a palette here. For that, add --interior {}.",
                        colour_text(colouring.interior).substr(1)));
    }
    return colouring.base().palette;
}

Document kfr_document(const KfrKeys& keys) {
    Document document = document_at({.step = kfr_step(keys),
                                     .re = keys.get("Re"),
                                     .im = keys.get("Im"),
                                     .zoom = keys.get("Zoom"),
                                     .angle = keys.get("RotateAngle", "0"),
                                     .iterations = keys.get("Iterations", "")});
    Scene& scene = document.scene;
    // A .kfr's imaginary axis points down unless it says otherwise, and angles turn with the axis.
    const bool points_up = keys.differs("ImagPointsUp", "0");
    if (points_up) scene.view.rotation_deg = 0 - scene.view.rotation_deg;
    // It turns a pixel's offset and then stretches it, as a View does. The amount is in octaves.
    const double stretch_deg = small_number_of(keys.get("StretchAngle", "0"));
    set_stretch(document, "StretchAmount", small_number_of(keys.get("StretchAmount", "0")),
                points_up ? -stretch_deg : stretch_deg);
    for (const auto& [key, usual] :
         {std::pair{"Ratio", "360"}, {"Rotate", "0"}, {"ExponentialMap", "0"}}) {
        if (keys.differs(key, usual))
            document.warnings.add(fmt::format("{} is ignored, so the view's shape differs.", key));
    }
    try {
        read_kfr_colouring(keys, scene.colouring, document.warnings);
    } catch (const InputError& error) {
        document.warnings.add(fmt::format("its colours are left out: {}", error.what()));
    }
    return document;
}

}  // namespace

bool is_kfr(std::string_view text) {
    return lower_case(trimmed(text).substr(0, 3)) == "re:";
}

Entry read_kfr(std::string_view text) {
    const KfrKeys keys(text);
    return {.load = [keys] { return kfr_document(keys); },
            .load_palette = [keys](Warnings& warnings) { return kfr_palette(keys, warnings); }};
}

}  // namespace juliascope
