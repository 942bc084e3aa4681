#include "render/export/fields.h"

#include <cstring>

namespace juliascope {
namespace {

template <typename ValueAt>
std::string bytes_from(std::size_t count, ValueAt value_at) {
    using Value = decltype(value_at(0));
    std::string bytes(count * sizeof(Value), 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Value value = value_at(i);
        std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    }
    return bytes;
}

// The channel holds a place in the palette; see Attractors::basin_of. Any attractor that is not
// known shares the number after those that are.
std::uint32_t attractor_number(std::uint32_t place, std::uint32_t known) {
    const std::uint32_t number = place * known >> 16;
    return known > 0 && place == (2 * number + 1) * 32768 / known ? number + 1 : known + 1;
}

}  // namespace

Channels channels_of(Field field) {
    return counts_only.with(Channel::fraction, field == Field::smooth)
        .with(Channel::exact_distance, field == Field::distance)
        .with(Channel::inner_basin, field == Field::basin);
}

std::string values_of(Field field, const Job& job, const Surface& results, RowRange rows) {
    const int width = results.size().width;
    const Pixels in = results.pixels().from(Size{width, rows.first}.area());
    const std::size_t count = Size{width, rows.count}.area();
    switch (field) {
        case Field::count: return bytes_from(count, [&](std::size_t i) { return in.counts[i]; });
        case Field::smooth:
            return bytes_from(
                count, [&](std::size_t i) { return in.counts[i] + in.fractions[i] / 65536.0; });
        case Field::distance:
            return bytes_from(count, [&](std::size_t i) { return in.exact_distances[i]; });
        case Field::basin: break;
    }
    const std::uint32_t known = job.attractors.count;
    const std::uint32_t before_cycles = in.basins != nullptr ? known + 1 : 0;
    return bytes_from(count, [&](std::size_t i) -> std::uint32_t {
        if (in.basins != nullptr && in.basins[i] != 0) return attractor_number(in.basins[i], known);
        return in.inner_basins[i] != 0 ? before_cycles + in.inner_basins[i] : 0;
    });
}

}  // namespace juliascope
