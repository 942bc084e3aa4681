#include "render/deep/reference_orbit.h"

#include <algorithm>

namespace juliascope {

ReferenceOrbit::ReferenceOrbit(RoundedOrbit orbit, const Summary& of_orbit,
                               std::optional<int> dc_exponent, const std::atomic<bool>* cancel)
    : points(std::move(orbit)),
      summary(of_orbit),
      dc_exponent_(dc_exponent.value_or(Wide::exponent_of_zero)),
      table_(points, dc_exponent.has_value(), cancel),
      wide_below_(wide_below(narrow_exponent<double>())) {}

// It is not worth an orbit's while to turn wide for a skip that its dc would rule out.
std::vector<std::int16_t> ReferenceOrbit::wide_below(int narrow_exponent) const {
    const auto least = static_cast<std::int16_t>(narrow_exponent - stage_gap);
    std::vector<std::int16_t> exponents(points.last() + 1 + most_steps_past_the_end, least);
    for (std::uint32_t at = 0; at < points.last(); ++at) {
        const std::uint32_t shortest = table_.ends[at + 1];
        if (shortest != table_.ends[at] && dc_exponent_ < table_.limits[shortest].dc)
            exponents[at] = static_cast<std::int16_t>(
                std::clamp<int>(table_.limits[shortest].offset, least, 0));
    }
    return exponents;
}

template <typename T>
const ReferenceOrbit::Rounded<T>& ReferenceOrbit::rounded_to() const {
    const auto wide = [](Wide z) { return widened(rounded<T>(z.digits), z.exponent); };
    const auto point = [](Complex<double> z) { return OrbitPoint<T>{rounded<T>(z)}; };
    const auto skip = [&](const Skip& exact) {
        SkipOf<T> in_type{{},         wide(exact.shift), exact.exponent,
                          exact.unit, exact.length,      exact.least_gain};
        std::transform(exact.terms, exact.terms + SkipOf<T>::term_count, in_type.terms, rounded<T>);
        return in_type;
    };
    const auto fill = [](auto& to, const auto& from, const auto& convert) {
        to.resize(from.size());
        std::ranges::transform(from, to.begin(), convert);
    };
    auto& tables = std::get<Rounded<T>>(rounded_);
    std::call_once(tables.made, [&] {
        fill(tables.points, points.points, point);
        fill(tables.skips, table_.skips, skip);
        fill(tables.margins, points.margins, wide);
        tables.wide_below = wide_below(narrow_exponent<T>());
    });
    return tables;
}

template const ReferenceOrbit::Rounded<float>& ReferenceOrbit::rounded_to() const;
template const ReferenceOrbit::Rounded<FloatPair>& ReferenceOrbit::rounded_to() const;

}  // namespace juliascope
