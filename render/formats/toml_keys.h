// The keys and the texts of our own TOML files.
#pragma once

#include <functional>
#include <map>

#include "render/base/warnings.h"
#include "render/formats/toml_text.h"

namespace juliascope {

// In double quotes, on one line. A line end in the text is escaped.
std::string toml_string(std::string_view text);

// "MAX-ITER" and "max_iter" are the same key, as are "centre" and "center".
std::string key_for(std::string_view name);

// A table's keys, which are taken one by one until only the unknown ones are left.
class TableKeys {
public:
    explicit TableKeys(const toml::table& table);

    [[nodiscard]] bool has(const std::string& key) const { return left_.contains(key); }
    [[nodiscard]] const std::map<std::string, const toml::node*>& left() const { return left_; }

    void take(const std::string& key, const std::function<void(const toml::node&)>& use);

    void warn_of_unknown(Warnings& warnings, const std::string& prefix) const;
    [[noreturn]] void refuse_as_no_scene() const;

private:
    std::map<std::string, const toml::node*> left_;
    std::vector<std::string> known_{"palette_stops"};
};

}  // namespace juliascope
