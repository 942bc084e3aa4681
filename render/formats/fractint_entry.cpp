// Turns the settings of a .par entry into a scene. Fractint's screen is 4:3, with its axis up.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <set>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/dynamics/traits.h"
#include "render/formats/fractint.h"
#include "render/formats/imported_colouring.h"
#include "render/formats/imported_formula.h"
#include "render/formats/palette_files.h"
#include "render/formats/text_file.h"
#include "render/numbers/big_float.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

constexpr double degrees_per_radian = 180 / std::numbers::pi;
constexpr long span_digits = 12;

// What the author saw. `right` and `up` are the screen's sides in the plane, in units of `unit`.
struct ParScreen {
    std::string key;  // The setting that it is from.
    DecimalPoint center;
    BigFloat unit;
    std::complex<double> right;
    std::complex<double> up;
};

// Sets the view, and returns the screen's shape, which the caller must still apply. That is
// plain_screen_shape, its mirror image, or, if `can_distort`, a stretched or skewed shape.
std::complex<double> fit_view(Document& document, const ParScreen& screen, bool can_distort) {
    const std::complex<double> shape = screen.up / screen.right;
    if (!std::isfinite(std::abs(shape)) || shape.imag() == 0)
        throw InputError(screen.key + " gives a view with no area.");
    const bool skewed = std::abs(shape.real()) > 0.01 * std::abs(shape.imag());
    const bool stretched = std::abs(std::abs(shape.imag()) / 0.75 - 1) > 0.01;
    const bool distorts = can_distort && (skewed || stretched);
    if (distorts && std::abs(shape) > 1e50)
        throw InputError(screen.key + " stretches the view by more than the limit of 1e50.");
    if (skewed && !distorts) document.warnings.add("the view's skew is left out.");
    if (stretched && !distorts)
        document.warnings.add("the view's stretch (x magnification) is left out.");

    Scene& scene = document.scene;
    const double height = distorts ? 0.75 : std::max(0.75, std::abs(shape.imag()));
    set_field(scene, "center", screen.key, screen.center.text());
    set_field(
        scene, "span", screen.key + " has the height",
        (screen.unit * BigFloat(std::abs(screen.right) * height)).to_decimal(span_digits).text());
    scene.view.rotation_deg =
        std::round(std::arg(screen.right) * degrees_per_radian * 1e9) / 1e9 + 0.0;
    if (distorts) return shape;
    return shape.imag() < 0 ? -plain_screen_shape : plain_screen_shape;
}

// Top left is (xmin, ymax), bottom right is (xmax, ymin), and bottom left is (x3, y3).
ParScreen read_corners(std::string_view value) {
    std::vector<Decimal> n = numbers_in("corners", value, 4, 6);
    if (n.size() == 5) throw InputError("corners needs 4 or 6 numbers.");
    if (n.size() == 4) n = {n[0], n[1], n[2], n[3], n[0], n[2]};
    long digits = 0;
    for (const Decimal& number : n)
        digits = std::max(digits, static_cast<long>(number.digit_count()) + 20);
    const auto big = [&](std::size_t i) { return BigFloat(n[i], BigFloat::bits_for(digits)); };

    const std::array sides{big(1) - big(4), big(2) - big(5), big(0) - big(4), big(3) - big(5)};
    const double size =
        std::max({sides[0].log2(), sides[1].log2(), sides[2].log2(), sides[3].log2()});
    if (!std::isfinite(size)) throw InputError("corners gives a view with no area.");
    const BigFloat unit = BigFloat::exp2(std::floor(size));
    const auto side = [&](std::size_t i) { return (sides.at(i) / unit).to_double(); };
    const auto middle = [&](std::size_t i) {
        return ((big(i) + big(i + 1)) / BigFloat(2.0)).to_decimal(digits);
    };
    return {"corners", {middle(0), middle(2)}, unit, {side(0), side(1)}, {side(2), side(3)}};
}

ParScreen read_center_mag(std::string_view value) {
    const std::vector<Decimal> n = numbers_in("center-mag", value, 3, 6);
    const auto optional = [&](std::size_t i) { return i < n.size() ? n[i].to_double() : 0; };
    if (n[2].is_zero() || n[2].is_negative())
        throw InputError("center-mag needs a magnification above 0.");
    const double stretch = optional(3) == 0 ? 1 : optional(3);
    // Fractint's angle turns the view clockwise.
    const std::complex<double> turn =
        std::exp(std::complex<double>(0, -optional(4) / degrees_per_radian));
    return {"center-mag",
            {n[0], n[1]},
            BigFloat(2.0) / BigFloat(n[2]),
            turn / (0.75 * stretch),
            turn * std::complex<double>(std::tan(optional(5) / degrees_per_radian), 1)};
}

std::optional<fs::path> find_map(const std::string& name, const fs::path& folder) {
    for (const fs::path& place : {folder / ".", folder / ".." / "maps", folder / ".." / "map"}) {
        if (std::optional<fs::path> path = find_dos_file(name, ".map", place)) return path;
    }
    return std::nullopt;
}

// Whether a setting can be dropped with no warning: it changes only how Fractint computes, or asks
// for what we do anyway.
bool is_harmless(const std::string& key, const std::string& value) {
    static const std::set<std::string_view> keys{
        "reset",    "type",       "float",      "passes",        "periodicity", "video", "sound",
        "savename", "cyclerange", "cyclelimit", "mathtolerance", "batch",       "3d",    "sphere"};
    static const std::set<std::string_view> settings{"outside=iter", "bailoutest=mod"};
    if (key == "passes" && lower_case(value).starts_with('o')) return false;  // It plots orbits.
    return keys.contains(key) || settings.contains(key + "=" + lower_case(value));
}

// Fractint computes one part of the picture and copies it to the others, whether the fractal has
// that symmetry or not. We compute every pixel, so we warn if the symmetry may be false.
void check_symmetry(Document& document, const std::string& symmetry) {
    const Scene& scene = document.scene;
    const auto half_turn = [&] { return traits_of(scene).symmetric; };
    if (symmetry == "none" || (symmetry == "origin" && half_turn())) return;
    if (is_own_mirror_image(scene) &&
        (symmetry == "xaxis" || ((symmetry == "yaxis" || symmetry == "xyaxis") && half_turn())))
        return;
    document.warnings.add(fmt::format(
        "{} is not forced, so the picture may differ where Fractint copied one part to another.",
        quote("symmetry=" + symmetry)));
}

}  // namespace

std::optional<fs::path> find_dos_file(std::string name, std::string_view extension,
                                      const fs::path& folder) {
    name = lower_case(name.substr(name.find_last_of("/\\:") + 1));
    if (!name.ends_with(extension)) name += extension;
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error)) {
        if (lower_case(file.path().filename().string()) == name && file.is_regular_file(error))
            return file.path();
    }
    return std::nullopt;
}

std::vector<Rgb> read_par_colours(const ParSettings& settings, const fs::path& folder,
                                  Warnings& warnings) {
    const std::string listed = setting_or(settings, "colors", "");
    if (!listed.empty() && !listed.starts_with('@')) return read_packed_colours(listed);
    if (listed.empty() && setting_or(settings, "map", "").empty()) return {};
    const std::string name = listed.empty() ? settings.at("map") : listed.substr(1);
    const std::optional<fs::path> path = find_map(name, folder);
    if (!path) {
        throw InputError(fmt::format("the map {} is not beside the file, or in ../maps or ../map.",
                                     quote(name)));
    }
    return read_map(read_text_file(*path), warnings);
}

Document read_par_entry(const ParSettings& settings, const FrmBlock* block,
                        const fs::path& folder) {
    ParSettings left = settings;
    const auto take = [&](const char* key, std::string_view otherwise) {
        return take_setting(left, key, otherwise);
    };

    const FractintType& type = type_of_entry(settings);
    Document document;
    Scene& scene = document.scene;
    const ParScreen screen = left.contains("center-mag")
                                 ? read_center_mag(take("center-mag", ""))
                                 : read_corners(take("corners", type.corners));
    // Only type=formula keeps a stretch or a skew. That needs a projection, which would cost the
    // other types their deep precision.
    const std::complex<double> shape = fit_view(document, screen, block != nullptr);
    const bool mirrored = shape == -plain_screen_shape;
    if (block != nullptr) {
        set_frm_fractal(document, *block, mirrored ? plain_screen_shape : shape, left);
    } else {
        set_fractint_fractal(document, type, left);
    }
    check_symmetry(document, lower_case(take("symmetry", "none")));
    if (mirrored) turn_over(scene);

    scene.colouring.base().source = Source::banded;
    std::vector<Rgb> colours;
    try {
        colours = read_par_colours(settings, folder, document.warnings);
    } catch (const InputError& error) {
        document.warnings.add(fmt::format("its colours are left out: {}", error.what()));
    }
    left.erase("colors");
    left.erase("map");
    if (!colours.empty()) scene.colouring.set_palette(even_palette("Fractint", colours));

    // A number is an entry of the palette. Anything else is a colouring mode.
    const std::string inside = setting_or(left, "inside", "1");
    if (!inside.empty() && inside.size() <= 3 &&
        inside.find_first_not_of("0123456789") == std::string::npos) {
        if (std::stoul(inside) < colours.size())
            scene.colouring.interior = colours[std::stoul(inside)];
        left.erase("inside");
    }
    take_fractint_colouring(document, left);
    for (const auto& [key, value] : left) {
        if (!is_harmless(key, value))
            document.warnings.add(fmt::format("the setting {} cannot be kept.",
                                              quote(fmt::format("{}={}", key, value))));
    }
    return document;
}

}  // namespace juliascope
