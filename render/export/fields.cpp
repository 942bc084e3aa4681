#include "render/export/fields.h"

#include <fmt/format.h>

#include <cstring>

#include "render/base/error.h"
#include "render/dynamics/attractors.h"
#include "render/paint/colour_params.h"
#include "render/shade/shades.h"

namespace juliascope {
namespace {

// Packs value_at(i, unknown) for each pixel i. `value_at` adds 1 to `unknown` if it has no value.
template <typename ValueAt>
FieldValues values_from(std::size_t count, ValueAt value_at) {
    std::size_t unknown = 0;
    using Value = decltype(value_at(0, unknown));
    std::string bytes(count * sizeof(Value), 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Value value = value_at(i, unknown);
        std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
    }
    return {std::move(bytes), unknown};
}

// From 1 up, or 0 if the attractor is not known.
std::uint32_t basin_number(const Attractors<double>& attractors, Fate fate, std::uint32_t count) {
    if (fate.attractor < Fate::first_listed) return 0;
    const Attractor<double>& own = attractors.list[fate.attractor - Fate::first_listed];
    return 1 + own.first_basin + (count - fate.added_steps) % own.period;
}

FieldValues shade_values(const Colouring& colouring, const Job& job, const Pixels& in,
                         std::size_t count) {
    const ColourOrigin origin = ColourOrigins(job).of(Source::smooth, colouring.steady);
    std::vector<double> values(count);
    ShadeProgram(colouring.layers, job.reductions.get(), true, ShadeOutput::as_typed)
        .evaluate({in, base_params(ColourLayer(), job, origin), per_packed_normal}, count,
                  values.data());
    return values_from(count, [&](std::size_t i, std::size_t& unknown) {
        if (!std::isnan(values[i])) return values[i];
        ++unknown;
        return std::numeric_limits<double>::quiet_NaN();
    });
}

}  // namespace

Colouring colouring_for(Field field, const Colouring& of_scene) {
    Colouring colouring;
    if (field == Field::basin) colouring.layers.emplace_back(Source::rings);
    if (field != Field::shade) return colouring;
    const auto typed = std::ranges::find_if(of_scene.layers, [](const ColourLayer& layer) {
        return layer.visible && layer.source == Source::shade;
    });
    if (typed == of_scene.layers.end())
        throw InputError(
            "the field shade needs a typed colouring. Add one, as in --shade 'min(abs(z))'.");
    colouring.layers = {*typed};
    colouring.layers.front().mask = Mask::all;
    colouring.steady = of_scene.steady;
    return colouring;
}

Channels channels_of(Field field, const Colouring& colouring) {
    if (field == Field::shade) return colouring.channels();
    return counts_only.with(Channel::fraction, field == Field::smooth)
        .with(Channel::exact_distance, field == Field::distance)
        .with(Channel::inner_basin, field == Field::basin);
}

FieldValues values_of(Field field, const Job& job, const Surface& results, RowRange rows,
                      const Colouring& colouring) {
    const int width = results.size().width;
    const Pixels in = results.pixels().from(Size{width, rows.first}.area());
    const std::size_t count = Size{width, rows.count}.area();
    switch (field) {
        case Field::count:
            return values_from(count, [&](std::size_t i, auto&) { return in.counts[i]; });
        case Field::smooth:
            return values_from(count, [&](std::size_t i, auto&) {
                return in.counts[i] + in.fractions[i] / 65536.0;
            });
        case Field::distance:
            return values_from(count, [&](std::size_t i, std::size_t& unknown) {
                if (std::isfinite(in.exact_distances[i])) return in.exact_distances[i];
                ++unknown;
                return std::numeric_limits<double>::quiet_NaN();
            });
        case Field::shade: return shade_values(colouring, job, in, count);
        case Field::basin: break;
    }
    const Attractors<double> attractors = attractors_of<double>(job);
    const std::uint32_t before_cycles = job.attractors ? job.attractors->basins() : 0;
    return values_from(count, [&](std::size_t i, std::size_t& unknown) -> std::uint32_t {
        const Fate fate = Fate::unpacked(in.fates != nullptr ? in.fates[i] : 0);
        if (fate.attractor != Fate::none) {
            const std::uint32_t number = basin_number(attractors, fate, in.counts[i]);
            unknown += number == 0 ? 1 : 0;
            return number;
        }
        if (in.inner_basins[i] != 0) return before_cycles + in.inner_basins[i];
        unknown += in.counts[i] >= job.max_iter ? 1 : 0;
        return 0;
    });
}

std::string warning_of_unknown(Field field, std::size_t pixels) {
    if (pixels == 0) return "";
    if (field == Field::shade)
        return fmt::format(
            "The shade is NaN at {} of the pixels, where it is undefined or the orbit overflows.",
            pixels);
    if (field == Field::distance) {
        return fmt::format(
            "The distance is NaN at {} of the pixels, where the orbit or its derivative overflows "
            "or comes to 0.",
            pixels);
    }
    return fmt::format(
        "The basin is not known at {} of the pixels, and is written as 0. Their attractor was not "
        "found, or they do not reach it within the iteration limit. In the parameter plane no "
        "basin is ever known, since each c has its own.",
        pixels);
}

}  // namespace juliascope
