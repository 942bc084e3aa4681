#include "render/offsets/offset_references.h"

namespace juliascope {

// A value beyond double's range gets digits near 2^±1000, so a step in double, which ignores the
// exponent, still sees a tiny or a huge number.
void TableValues::set(std::size_t index, WideReal value) {
    constexpr int most_exponent = 1000;
    const bool is_special = value.digits == 0 || !std::isfinite(value.digits);
    const int within = std::clamp(value.exponent, -most_exponent, most_exponent);
    digits[index] = is_special ? value.digits : shifted(value.digits, within);
    exponents[index] = is_special ? 0 : value.exponent - within;
}

std::size_t OffsetReferences::bytes() const {
    std::size_t sum = 0;
    static_cast<void>(table([&]<typename Entry>(const std::vector<Entry>& values) {
        sum += values.size() * sizeof(Entry);
        return values.data();
    }));
    return sum;
}

}  // namespace juliascope
