#include "python/library/keywords.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/find_options.h"
#include "app/cli/shared_options.h"
#include "python/library/attempt.h"
#include "render/numbers/spelling.h"

namespace juliascope::library {
namespace {

std::vector<KeywordInfo> table_of(const CommandLine& command) {
    std::vector<KeywordInfo> table;
    table.reserve(command.options.size());
    for (const Option& option : command.options)
        table.push_back({keyword_for(long_name(option)), option.value_name, option.help});
    return table;
}

}  // namespace

std::string keyword_for(std::string flag) {
    flag.erase(0, flag.find_first_not_of('-'));
    std::ranges::replace(flag, '-', '_');
    return flag;
}

void apply_keywords(const CommandLine& command, const Keywords& keywords) {
    std::vector<std::string> names;
    names.reserve(command.options.size());
    for (const Option& option : command.options) names.push_back(keyword_for(long_name(option)));

    std::multimap<std::size_t, std::string> values;  // By the place of the option.
    for (const auto& [keyword, value] : keywords) {
        const auto name = std::ranges::find(names, usual_spelling(keyword));
        if (name == names.end()) {
            throw UnknownKeyword(fmt::format("{} has no keyword {}.{}", command.name,
                                             quote(keyword), suggestion_for(keyword, names)));
        }
        values.emplace(name - names.begin(), value);
    }
    for (const auto& [place, value] : values) {
        const Option& option = command.options[place];
        // A switch such as --frame has no value on the command line, but is True or False here.
        const auto is_on = std::bind_front(parse_switch, value);
        if (!option.value_name.empty() || with_name(long_name(option), is_on))
            apply_option(option, value);
    }
}

void drop_options(CommandLine& command, std::initializer_list<std::string_view> unwanted) {
    std::erase_if(command.options, [&](const Option& option) {
        return std::ranges::count(unwanted, keyword_for(long_name(option))) > 0;
    });
}

PictureOptions::PictureOptions(Product product, Call& call)
    : scene(notes_for(call), &call.cancel),
      command{product == Product::numbers ? "compute()" : "render()", "", {}} {
    size.add_to(command);
    file.add_to(command, product == Product::numbers);
    drop_options(command, {"quality"});  // Picture.save() has it.
    if (product == Product::numbers) drop_options(command, {"bits", "transparent"});
    scene.add_to(command);
    add_compute_options(command, settings);
}

std::map<std::string, std::vector<KeywordInfo>> keyword_tables() {
    Call call;
    SceneOptions scene_options;
    CommandLine scene;
    scene_options.add_to(scene);
    FindOptions find_options;
    CommandLine find;
    find_options.add_to(find);
    return {{"scene", table_of(scene)},
            {"compute", table_of(PictureOptions(Product::numbers, call).command)},
            {"render", table_of(PictureOptions(Product::picture, call).command)},
            {"find", table_of(find)}};
}

}  // namespace juliascope::library
