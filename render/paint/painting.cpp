#include "render/paint/painting.h"

namespace juliascope {

Painting::Painting(const Job& job, const View& view, int samples_a_side,
                   std::shared_ptr<const ColourTables> colour_tables)
    : size(job.size()),
      side(samples_a_side),
      samples(job.every_sample(view, side)),
      tables(std::move(colour_tables)) {
    const Colouring& colouring = tables->colouring;
    numbers =
        colour_params(colouring, samples, channels(), origin_of(colouring, job), size.shorter());
}

Job Painting::samples_of(Rect pixels) const {
    return samples.part(
        {pixels.x * side, pixels.y * side, {pixels.size.width * side, pixels.size.height * side}});
}

PaintParams Painting::params(const Surface& results, const Patch& patch,
                             const Surface& colours) const {
    const Rect painted = patch.painted;
    const int pitch = results.size().width;
    const int first = side * ((painted.y - patch.held.y) * pitch + painted.x - patch.held.x);
    const int direction = patch.turned ? -1 : 1;
    const Channel channel = colour_channel(colours);
    auto [base, stack] = numbers;
    base.between_entries = bytes_of(channel) > 4;
    stack.normal_scale *= static_cast<float>(direction);
    stack.inside_transparency = format.transparent == Transparent::inside ? 1 : 0;
    stack.outside_transparency = format.transparent == Transparent::outside ? 1 : 0;
    // The window's samples can have more channels than its colouring now needs.
    const Pixels in = results.pixels(channels());
    return {.base = base,
            .stack = stack,
            .tables = tables->words.view(),
            .reads_neighbours = margin() > 0,
            .stacked = in.traced() || has_layers(stack) || format.bits > 8 || base.between_entries,
            .dithers = tables->colouring.is_dithered(),
            .in = in,
            .side = side,
            .first = patch.turned ? static_cast<int>(results.size().area()) - 1 - first : first,
            .rightwards = direction,
            .downwards = direction * pitch,
            .width = painted.size.width,
            .height = painted.size.height,
            .beyond = {painted.x, size.width - painted.x - painted.size.width, painted.y,
                       size.height - painted.y - painted.size.height},
            .out = static_cast<std::uint8_t*>(colours.address(channel, painted.y - patch.top)) +
                   static_cast<std::size_t>(painted.x) * bytes_of(channel),
            .out_pitch = colours.pitch(channel),
            .out_step = static_cast<int>(bytes_of(channel))};
}

Channel colour_channel(const Surface& colours) {
    for (const Channel channel :
         {Channel::rgba, Channel::rgb16, Channel::rgba16, Channel::linear}) {
        if (colours.channels().has(channel)) return channel;
    }
    return Channel::rgb;
}

}  // namespace juliascope
