// Runs during the build. It writes the keywords of the package's functions as Python types, from
// the command line's options, so that editors and type checkers know them.
#include <cstdio>
#include <fstream>

#include "python/library/library.h"

namespace {

using juliascope::library::KeywordInfo;

// From the value's name in --help. juliascope/_values.py defines these types.
const char* type_of(const KeywordInfo& keyword) {
    const std::map<std::string, const char*> types{
        {"", "Switch"},         {"on|off", "Switch"},     {"RE,IM", "Point"},
        {"A=RE,IM", "Letters"}, {"WxH", "Numbers"},       {"XxY", "Numbers"},
        {"LIST", "Numbers"},    {"RATIO,DEG", "Numbers"}, {"NAME|FILE", "Colours"},
        {"NAME", "str"},        {"LETTER", "str"},        {"RRGGBB", "str"},
        {"TEXT|NAME", "str"},   {"TEXT", "Real"},         {"POINTS", "Points"},
        {"LABEL", "Labels"},    {"ANGLES", "Numbers"},    {"on|off|LIST", "Numbers"}};
    const auto type = types.find(keyword.value_name);
    return type != types.end() ? type->second : "Real";
}

void write_type(std::ostream& file, const char* name, const std::vector<KeywordInfo>& keywords) {
    file << "\n\nclass " << name << "(TypedDict, total=False):\n";
    for (const KeywordInfo& keyword : keywords) {
        if (keyword.name == "scene") continue;  // The functions take that as their first argument.
        file << "    " << keyword.name << ": " << type_of(keyword) << " | None\n";
        file << R"(    """)" << keyword.help << "\"\"\"\n";
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        static_cast<void>(std::fputs("Usage: write_keywords FILE\n", stderr));
        return 2;
    }
    std::ofstream file(argv[1]);
    file << R"("""The keywords of the package's functions. The build writes this file."""

from typing import TypedDict

from ._values import Colours, Labels, Letters, Numbers, Point, Points, Real, Switch
)";
    auto tables = juliascope::library::keyword_tables();
    write_type(file, "SceneKeywords", tables["scene"]);
    write_type(file, "ComputeKeywords", tables["compute"]);
    write_type(file, "RenderKeywords", tables["render"]);
    write_type(file, "FindKeywords", tables["find"]);
    file.close();
    if (!file) std::perror(argv[1]);
    return file ? 0 : 1;
}
