#include "render/formats/text_kind.h"

#include <fmt/format.h>

#include <map>

#include "render/base/error.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

// The first line that is no comment tells most kinds apart.
std::string extension_by_start(std::string_view text) {
    while ((text = trimmed(text)).starts_with(';'))
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    const std::string line = lower_case(text.substr(0, text.find('\n')));
    if (line.starts_with("gimp gradient")) return ".ggr";
    if (line.starts_with("gimp palette")) return ".gpl";
    if (line.starts_with("gnofract4d")) return ".fct";
    if (line.starts_with("re:")) return ".kfr";
    if (line.starts_with('{') && trimmed(text.substr(1)).starts_with('"')) return "JSON";
    if (line.starts_with('(')) return ".xpf";
    if (line.find_first_of("0123456789") == 0 && line.find_first_of("{=") == std::string::npos)
        return ".map";
    if (line.starts_with('#') || line.find('{') >= line.find('=')) return ".toml";
    const std::string_view entry = trimmed(text.substr(line.find('{') + 1));
    if (entry.starts_with("gradient:")) return ".ugr";
    return entry.starts_with("fractal:") || entry.starts_with("::") ? ".upr" : ".par";
}

}  // namespace

TextKind kind_of_text(std::string_view text, const std::filesystem::path& path) {
    static const std::map<std::string, TextKind> readable{
        {".toml", TextKind::scene},       {".par", TextKind::fractint},
        {".xpf", TextKind::xaos},         {".kfr", TextKind::kalles_fraktaler},
        {".map", TextKind::fractint_map}, {".ggr", TextKind::gimp_gradient},
        {".gpl", TextKind::gimp_palette}, {".ugr", TextKind::ultra_fractal_gradient}};
    static const std::map<std::string, const char*> others{
        {".upr", "an Ultra Fractal parameter file, which Juliascope cannot read"},
        {"JSON", "JSON, and holds no scene. A run of bench opens in the window"},
        {".fct", "a Gnofract 4D parameter file, which Juliascope cannot read"}};

    std::string extension = lower_case(path.extension().string());
    if (!readable.contains(extension) && !others.contains(extension))
        extension = extension_by_start(text);
    if (others.contains(extension))
        throw InputError(fmt::format("it is {}.", others.at(extension)));
    return readable.at(extension);
}

}  // namespace juliascope
