#include "render/formats/looks.h"

#include "render/numbers/typed_values.h"

namespace juliascope {

namespace embedded {
std::string_view looks_toml();
}  // namespace embedded

const std::vector<Preset>& looks() {
    static const std::vector<Preset> all = read_presets(embedded::looks_toml());
    return all;
}

std::vector<std::string_view> look_keys() {
    std::vector<std::string_view> keys;
    for (const Preset& look : looks()) keys.emplace_back(look.key);
    return keys;
}

const Preset& look_named(std::string_view key) {
    return looks()[parse_choice(key, look_keys())];
}

Colouring with_look(const Colouring& colouring, Colouring look) {
    look.steady = colouring.steady;
    look.dither = colouring.dither;
    return look;
}

}  // namespace juliascope
