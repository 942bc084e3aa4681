// Fraktaler 3's parameter files. They leave out every value that is its default.
#include <fmt/format.h>

#include "render/base/error.h"
#include "render/formats/map_place.h"
#include "render/formats/toml_places.h"
#include "render/formats/toml_text.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

// What a line of the formula does to one part of z, before it takes the power.
struct PartChange {
    bool absolute = false;
    bool negated = false;  // After that.

    bool operator==(const PartChange&) const = default;
};

struct FormulaLine {
    PartChange re;
    PartChange im;
    std::string power = "2";

    [[nodiscard]] std::string step() const {
        const PartChange none;
        std::string base = "conj(z)";
        if (re != none || im.absolute) {
            base = fmt::format("({}{} {} i {})", re.negated ? "-" : "",
                               re.absolute ? "abs(re(z))" : "re(z)", im.negated ? '-' : '+',
                               im.absolute ? "abs(im(z))" : "im(z)");
        } else if (!im.negated) {
            base = "z";
        }
        return power_step(base, {"formula.power", power});
    }
};

// Opcodes spell a step out, as in "absx absy store sqr mul add". They are read if they make the
// changes to z's parts first, and then only multiply.
FormulaLine line_of_opcodes(const std::string& opcodes) {
    FormulaLine line;
    int power = 1;
    std::optional<int> stored;  // The power that "store" kept.
    for (const std::string& code : words_of(opcodes)) {
        PartChange& part = code.ends_with('x') ? line.re : line.im;
        const bool at_start = power == 1 && !stored;
        if ((code == "absx" || code == "absy") && at_start) {
            part = {.absolute = true};
        } else if ((code == "negx" || code == "negy") && at_start) {
            part.negated = !part.negated;
        } else if (code == "store") {
            stored = power;
        } else if (code == "sqr") {
            power *= 2;
        } else if (code == "mul" && (stored || (line.re == line.im && line.re == PartChange()))) {
            power += stored.value_or(1);  // With no "store", it multiplies by the unchanged z.
        } else if (code == "add") {
            break;
        } else {
            throw InputError(fmt::format("its formula has the opcodes {}, which cannot be shown.",
                                         quote(opcodes)));
        }
        if (power > 64) throw InputError("its formula's opcodes give a power over 64.");
    }
    line.power = std::to_string(power);
    return line;
}

FormulaLine line_of_table(const TomlText& toml, const toml::table& table) {
    const auto text = [&](const std::string& key, const char* usual) {
        const toml::node* node = table.get(key);
        if (node == nullptr) return std::string(usual);
        return with_name("formula." + key, [&] { return toml.scalar(*node); });
    };
    const auto is_on = [&](const std::string& key) {
        const std::string value = text(key, "off");
        return with_name("formula." + key, [&] { return parse_switch(value); });
    };
    if (const std::string opcodes = text("opcodes", ""); !opcodes.empty())
        return line_of_opcodes(opcodes);
    return {{is_on("abs_x"), is_on("neg_x")}, {is_on("abs_y"), is_on("neg_y")}, text("power", "2")};
}

std::string fraktaler_3_step(const TomlText& toml) {
    const toml::node* formula = toml.find("formula");
    if (formula == nullptr) return FormulaLine().step();
    if (!formula->is_array_of_tables()) throw InputError("formula must be [[formula]] tables.");
    std::string first;
    for (const toml::node& table : *formula->as_array()) {
        const std::string step = line_of_table(toml, *table.as_table()).step();
        if (first.empty()) first = step;
        if (step != first)
            throw InputError("its formula is a hybrid of several steps, which cannot be shown.");
    }
    return first;
}

}  // namespace

bool is_fraktaler_3(const TomlText& toml) {
    const toml::node* program = toml.find("program");
    return (program != nullptr && program->value<std::string>() == "fraktaler-3") ||
           toml.find("location.real") != nullptr || toml.find("location.zoom") != nullptr;
}

Document read_fraktaler_3(const TomlText& toml) {
    const auto get = [&](const char* key, const char* usual) {
        return KeyedText{key, toml.scalar_or(key, usual)};
    };
    Document document = document_at({.step = fraktaler_3_step(toml),
                                     .re = get("location.real", "0"),
                                     .im = get("location.imag", "0"),
                                     .zoom = get("location.zoom", "1"),
                                     .angle = get("transform.rotate", "0"),
                                     .iterations = get("bailout.iterations", "")});
    // A reflected view has its imaginary axis down, and its angles turn the other way.
    double& rotation_deg = document.scene.view.rotation_deg;
    if (toml.scalar_or("transform.reflect", "off") == "on") rotation_deg = 0 - rotation_deg;
    // It stretches a pixel's offset before it turns it. The amount is in hundredths of an octave.
    const KeyedText amount = get("transform.stretch_amount", "0");
    set_stretch(document, amount.key, small_number_of(amount) / 100,
                small_number_of(get("transform.stretch_angle", "0")) + rotation_deg);
    const KeyedText exponential = get("transform.exponential_map", "off");
    if (exponential.text != "off" && Decimal::read(exponential.text) != Decimal()) {
        document.warnings.add(
            fmt::format("{} is ignored, so the view's shape differs.", exponential.key));
    }
    return document;
}

}  // namespace juliascope
