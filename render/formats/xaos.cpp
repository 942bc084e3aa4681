#include "render/formats/xaos.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "render/base/error.h"
#include "render/formats/imported_colouring.h"
#include "render/formats/imported_formula.h"
#include "render/formats/xaos_formulas.h"
#include "render/numbers/big_float.h"
#include "render/numbers/typed_values.h"
#include "render/scene/palette_text.h"

namespace juliascope {
namespace {

using Words = std::vector<std::string>;
using Commands = std::map<std::string, Words>;

constexpr std::size_t max_commands = 10'000;

// Up to the command's closing bracket, without its comments and its quotation marks.
std::string command_body(std::string_view& text) {
    std::string body;
    for (bool quoted = false; !text.empty();
         text.remove_prefix(std::min<std::size_t>(1, text.size()))) {
        const char c = text.front();
        if (c == '"') {
            quoted = !quoted;
            body += ' ';
        } else if (quoted) {
            if (c == '\\' && text.size() > 1) text.remove_prefix(1);
            body += text.front();
        } else if (c == ';') {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
            body += ' ';
        } else if (c == ')') {
            text.remove_prefix(1);
            return body;
        } else if (c == '(') {
            break;
        } else {
            body += c;
        }
    }
    throw InputError(fmt::format("the command {} has no closing bracket.", quote(trimmed(body))));
}

// Warns if (formula) or (initstate) would reset an earlier command. A file that XaoS wrote never
// has that order.
void warn_of_undoing(const Commands& earlier, const std::string& name, Warnings& warnings) {
    if (name != "formula" && name != "initstate") return;
    static const std::set<std::string_view> of_formula{"view", "angle", "julia", "juliaseed"};
    for (const auto& [undone, arguments] : earlier) {
        if (name == "initstate" ? undone != name : of_formula.contains(undone)) {
            warnings.add(fmt::format("the setting {} is kept, though the ({}) after it undoes it.",
                                     quote(undone), name));
        }
    }
}

// A later command overrides an earlier one of the same name.
Commands commands_in(std::string_view text, Warnings& warnings) {
    Commands commands;
    for (std::size_t count = 0; !(text = trimmed(text)).empty();) {
        if (text.starts_with(';')) {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
            continue;
        }
        if (!text.starts_with('('))
            throw InputError(fmt::format("{} is not a command in brackets.",
                                         quote(text.substr(0, text.find('\n')))));
        if (++count > max_commands)
            throw InputError(fmt::format("it has over {} commands, which is the limit.",
                                         with_commas(max_commands)));
        text.remove_prefix(1);
        const Words words = words_of(lower_case(command_body(text)), max_palette_stops + 1);
        if (words.empty()) continue;
        warn_of_undoing(commands, words[0], warnings);
        if (words[0] == "usrform") commands["formula"] = {"'user"};  // Typing one chooses it.
        const bool filter = words[0] == "filter" && words.size() > 1;
        commands[filter ? "filter " + words[1] : words[0]] = {words.begin() + (filter ? 2 : 1),
                                                              words.end()};
    }
    return commands;
}

// Commands that change only how XaoS works, and those that turn a feature off.
bool is_harmless(const std::string& name, const Words& arguments) {
    static const std::set<std::string_view> names{
        "initstate", "fastjulia",     "periodicity",  "range",        "fastrotate",
        "fastmode",  "letterspersec", "cycling",      "cyclingspeed", "speedup",
        "maxstep",   "autorotate",    "rotationspeed"};
    return names.contains(name) ||
           (!arguments.empty() &&
            std::all_of(arguments.begin(), arguments.end(),
                        [](const std::string& word) { return word == "0" || word == "#f"; }));
}

std::string point_text(const Words& words) {
    return DecimalPoint{parse_decimal(words[0]), parse_decimal(words[1])}.text();
}

// Empty unless the file lists its colours.
std::optional<Palette> take_listed_palette(Commands& commands) {
    const auto listed = commands.extract("palettecolors");
    if (!listed || listed.mapped().empty()) return std::nullopt;
    std::vector<Rgb> colours;
    for (const std::string& word : listed.mapped()) colours.push_back(parse_colour(word));
    return even_palette("XaoS", colours);
}

Palette xpf_palette(std::string_view text) {
    Warnings about_the_fractal;
    Commands commands = commands_in(text, about_the_fractal);
    if (const std::optional<Palette> palette = take_listed_palette(commands)) return *palette;
    throw InputError(commands.contains("palette")
                         ? "its palette is made from a seed, so it holds no colours."
                         : "it holds no colours.");
}

Document xpf_document(std::string_view text) {
    Document document;
    Commands commands = commands_in(text, document.warnings);
    if (commands.empty()) throw InputError("it holds no commands.");
    const auto take = [&](const char* name, const Words& otherwise) {
        const auto found = commands.extract(name);
        if (found && found.mapped().size() != otherwise.size())
            throw InputError(fmt::format("({}) needs {} values.", name, otherwise.size()));
        return found ? found.mapped() : otherwise;
    };
    const auto take_point = [&](const char* name, std::string_view otherwise) {
        Scene checked;
        set_field(checked, "c", name, point_text(take(name, words_of(otherwise))));
        return checked.c;
    };
    const auto take_text = [&](const char* name) {
        const auto found = commands.extract(name);
        return found ? fmt::to_string(fmt::join(found.mapped(), "")) : "";
    };

    const std::string name = take("formula", {"'mandel"})[0];
    const XaosFormula& formula = xaos_formula(name.substr(name.starts_with('\'') ? 1 : 0));
    Scene& scene = document.scene;
    const Words view = take("view", words_of(formula.view));
    set_field(scene, "center", "view", point_text(view));
    // XaoS fits both extents into its window, which is 4:3 at the start.
    const BigFloat span = std::max(BigFloat(parse_decimal(view[2])) * BigFloat(0.75),
                                   BigFloat(parse_decimal(view[3])));
    set_field(scene, "span", "view", span.to_decimal(20).text());
    set_xaos_fractal(
        document, formula,
        {.julia =
             take("julia", {formula.has(XaosFormula::julia_at_first) ? "#t" : "#f"})[0] == "#t",
         .seed = take_point("juliaseed", formula.seed),
         .perturbation = take_point("perturbation", "0 0"),
         .plane = take("plane", {"0"})[0],
         .user_step = take_text("usrform"),
         .user_start = take_text("usrforminit"),
         .maxiter = take("maxiter", {"170"})[0],
         .bailout = take("bailout", {"4"})[0]});

    turn_over(scene);
    // XaoS's angle turns the picture clockwise on the screen, as ours does.
    set_field(scene, "rotate", "angle", take("angle", {"0"})[0]);
    scene.colouring.base().source = Source::banded;

    for (const auto& [key, take_mode] :
         {std::pair{"outcoloring", &take_xaos_outside}, {"incoloring", &take_xaos_inside}}) {
        const auto found = commands.find(key);
        if (found != commands.end() && found->second.size() == 1 &&
            take_mode(document, found->second[0]))
            commands.erase(found);
    }

    const bool seeded = commands.erase("palette") > 0;
    if (const std::optional<Palette> palette = take_listed_palette(commands)) {
        scene.colouring.set_palette(*palette);
    } else if (seeded) {
        document.warnings.add("its palette is made from a seed, so its colours cannot be kept.");
    }
    for (const auto& [setting, arguments] : commands) {
        if (!is_harmless(setting, arguments))
            document.warnings.add(fmt::format("the setting {} cannot be kept.", quote(setting)));
    }
    return document;
}

}  // namespace

Entry read_xpf(std::string_view text) {
    const std::string kept(text);
    return {.load = [kept] { return xpf_document(kept); },
            .load_palette = [kept](Warnings& /*warnings*/) { return xpf_palette(kept); }};
}

}  // namespace juliascope
