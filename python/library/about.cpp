// What the library tells of itself, and its way into the command line.
#include "app/cli/program.h"
#include "python/library/library.h"
#include "render/formats/looks.h"
#include "render/scene/named_formulas.h"

namespace juliascope::library {

std::map<std::string, std::vector<std::string>> name_tables() {
    const auto strings = [](const auto& names) {
        return std::vector<std::string>(names.begin(), names.end());
    };
    return {{"presets", strings(preset_keys())},
            {"looks", strings(look_keys())},
            {"palettes", strings(palette_names())},
            {"formulas", strings(formula_names())}};
}

std::string version() {
    return JULIASCOPE_VERSION;
}

int run(int argc, char** argv) {
    return run_program(argc, argv);
}

}  // namespace juliascope::library
