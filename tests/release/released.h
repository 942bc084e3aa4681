// What each release offered, from tests/samples/release-N. Those files must never be changed.
#pragma once

#include <nlohmann/json.hpp>

#include "render/base/text.h"
#include "tests/cli/command_test.h"

namespace juliascope::test {

inline std::filesystem::path released_file(int release, const std::string& name) {
    return sample("release-" + std::to_string(release) + "/" + name);
}

inline nlohmann::json released(int release, const char* part) {
    return nlohmann::json::parse(read_text(released_file(release, "interface.json"))).at(part);
}

// What release 2's manual shows besides that.
inline nlohmann::json in_manual_2(const char* part) {
    return nlohmann::json::parse(read_text(released_file(2, "manual.json"))).at(part);
}

inline Words keys_of(const nlohmann::json& object) {
    Words keys;
    for (const auto& item : object.items()) keys.push_back(item.key());
    return keys;
}

}  // namespace juliascope::test
