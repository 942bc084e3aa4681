// Splits a .par file into its entries, and those into their settings.
#include "render/formats/fractint.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr std::size_t max_settings = 1000;
// The formulas of so many entries are tried as soon as the file is read, so that its list can tell
// which can be shown. Any later entry's is tried when it is chosen.
constexpr std::size_t max_formulas_checked = 500;
constexpr std::size_t bytes_of_usual_formula = 200;  // A longer one counts as several.

ParSettings settings_in(std::string_view body) {
    const std::vector<std::string> words = words_of(body, max_settings + 1);
    if (words.size() > max_settings)
        throw InputError(fmt::format("it has over {} settings, which is the limit.", max_settings));
    ParSettings settings;
    for (const std::string& word : words) {
        const std::size_t equals = std::min(word.find('='), word.size());
        settings[lower_case(word.substr(0, equals))] =
            word.substr(std::min(equals + 1, word.size()));
    }
    return settings;
}

Entry entry_of(const std::string& name, std::string_view body, const std::filesystem::path& folder,
               FrmLibrary& formulas, std::size_t& formulas_checked) {
    Entry entry;
    entry.name = name;
    std::shared_ptr<const FrmBlock> block;
    try {
        const ParSettings settings = settings_in(body);
        if (type_of_entry(settings).name == "formula") {
            block = formulas.find(setting_or(settings, "formulaname", ""),
                                  setting_or(settings, "formulafile", ""));
            if (formulas_checked < max_formulas_checked) {
                const std::size_t size = 1 + block->body.size() / bytes_of_usual_formula;
                formulas_checked += size;
                check_frm_entry(*block, settings);
            }
        }
    } catch (const InputError& error) {
        entry.problem = error.what();
    }
    entry.load = [name, folder, block, problem = entry.problem, body = std::string(body)] {
        if (!problem.empty()) throw InputError(problem);
        Document document = read_par_entry(settings_in(body), block.get(), folder);
        document.name = name;
        return document;
    };
    entry.load_palette = [folder, body = std::string(body)](Warnings& warnings) {
        const std::vector<Rgb> colours = read_par_colours(settings_in(body), folder, warnings);
        if (colours.empty()) throw InputError("it holds no colours.");
        return even_palette("Fractint", colours);
    };
    return entry;
}

}  // namespace

std::string without_par_comments(std::string_view text) {
    std::string joined;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view code = trimmed(line.substr(0, line.find(';')));
        joined += code;
        if (code.ends_with('\\')) {
            joined.pop_back();
        } else {
            joined += '\n';
        }
    }
    return joined;
}

std::string setting_or(const ParSettings& settings, const std::string& key,
                       std::string_view otherwise) {
    return settings.contains(key) ? settings.at(key) : std::string(otherwise);
}

std::string take_setting(ParSettings& settings, const std::string& key,
                         std::string_view otherwise) {
    const auto found = settings.extract(key);
    return found ? found.mapped() : std::string(otherwise);
}

bool is_off(std::string_view value) {
    return lower_case(value).starts_with('n') || value == "0" || value.starts_with("0/");
}

std::vector<Decimal> numbers_in(const std::string& key, std::string_view value, std::size_t least,
                                std::size_t most) {
    if (value.ends_with('/')) value.remove_suffix(1);
    const auto count = static_cast<std::size_t>(std::count(value.begin(), value.end(), '/')) + 1;
    if (count < least || count > most)
        throw InputError(fmt::format("{} {} needs {} to {} numbers with / between them.", key,
                                     quote(value), least, most));
    std::vector<Decimal> numbers;
    for (const std::string& part : split(value, '/'))
        numbers.push_back(with_name(key, [&] { return parse_decimal(part); }));
    return numbers;
}

const FractintType& type_of_entry(const ParSettings& settings) {
    const std::string name = lower_case(setting_or(settings, "type", "mandel"));
    const FractintType* type = find_fractint_type(name);
    if (type == nullptr)
        throw InputError(fmt::format("its type is {}, which cannot be shown.", quote(name)));
    for (const char* key : {"3d", "sphere"}) {
        if (!is_off(setting_or(settings, key, "no")))
            throw InputError(fmt::format("it uses {}=, which is another projection.", key));
    }
    return *type;
}

std::vector<Entry> read_par(std::string_view text, const std::filesystem::path& folder) {
    const std::string code = without_par_comments(text);
    std::vector<std::pair<std::string, std::string_view>> bodies;  // Each with its name.
    FrmLibrary formulas(folder);
    std::string_view rest = code;
    for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
        const std::string_view before = trimmed(rest.substr(0, open));
        const std::string name = plain_text(trimmed(before.substr(before.rfind('\n') + 1)));
        const std::size_t close = rest.find('}', open);
        const std::string unclosed = fmt::format("the entry {} has no closing brace.", quote(name));
        if (close == std::string_view::npos) throw InputError(unclosed);

        // Formulas and the like are kept in the same files, with names such as "frm:spiral".
        const std::string kind = lower_case(name);
        const std::string_view body = rest.substr(open + 1, close - open - 1);
        if (kind.starts_with("frm:")) {
            formulas.add(kind.substr(4), body);
        } else if (!name.empty() && kind != "comment" && !kind.starts_with("ifs:") &&
                   !kind.starts_with("lsys:")) {
            if (bodies.size() == max_par_entries)
                throw InputError(fmt::format("it has over {} entries, which is the limit.",
                                             with_commas(max_par_entries)));
            if (body.find('{') != std::string_view::npos) throw InputError(unclosed);
            bodies.emplace_back(name, body);
        }
        rest.remove_prefix(close + 1);
    }
    if (bodies.empty()) throw InputError("it holds no entries of the form Name { ... }.");

    std::vector<Entry> entries;
    entries.reserve(bodies.size());
    std::size_t formulas_checked = 0;
    for (const auto& [name, body] : bodies)
        entries.push_back(entry_of(name, body, folder, formulas, formulas_checked));
    return entries;
}

}  // namespace juliascope
