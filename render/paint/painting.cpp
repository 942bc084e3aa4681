#include "render/paint/painting.h"

#include "render/shade/shades.h"

namespace juliascope {

Painting::Painting(const Job& job, const View& view, int samples_a_side,
                   std::shared_ptr<const ColourTables> colour_tables)
    : size(job.size()),
      side(samples_a_side),
      samples(job.every_sample(view, side)),
      tables(std::move(colour_tables)) {
    numbers = colour_params(*tables, samples, channels(), ColourOrigins(job), size.shorter());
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
    const std::span layers(numbers.stack.layers, static_cast<std::size_t>(numbers.stack.count));
    shading::BaseParams base = numbers.stack.layers[0].base;
    base.max_iter = samples.max_iter;  // There may be no layer at all.
    // paint_base() reads the first tables, which are another layer's if that one is hidden.
    const bool stacked = !numbers.is_plain() || format != PixelFormat() ||
                         channel == Channel::linear ||
                         layers[0].first_phase_step + layers[0].first_colour > 0;
    // The window's samples can have more channels than its colouring now needs.
    const Pixels in = results.pixels(channels());
    return {.base = base,
            .tables = tables->view(tables->words.data()),
            .reads_neighbours = std::ranges::any_of(layers,
                                                    [](const shading::LayerParams& layer) {
                                                        return layer.base.by_distance ||
                                                               layer.base.relief > 0;
                                                    }),
            .stacked = stacked,
            .dithers = tables->colouring.is_dithered(),
            .in = in,
            .shades = nullptr,
            .shade_pitch = results.size().area(),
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

std::size_t Painting::shade_count() const {
    return numbers.shades ? numbers.shades->size() : 0;
}

Channel colour_channel(const Surface& colours) {
    for (const Channel channel :
         {Channel::rgba, Channel::rgb16, Channel::rgba16, Channel::linear}) {
        if (colours.channels().has(channel)) return channel;
    }
    return Channel::rgb;
}

}  // namespace juliascope
