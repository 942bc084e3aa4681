#include "render/compute/painting.h"

namespace juliascope {

Painting::Painting(const Job& job, const View& view, int samples_a_side,
                   std::shared_ptr<const ColourTables> colour_tables)
    : size(job.size()),
      side(samples_a_side),
      samples(job.every_sample(view, side)),
      look(look_of(colour_tables->colouring, job.max_iter, job.lead_in, size.shorter())),
      tables(std::move(colour_tables)) {}

Job Painting::samples_of(Rect pixels) const {
    return samples.part(
        {pixels.x * side, pixels.y * side, {pixels.size.width * side, pixels.size.height * side}});
}

PaintFrame Painting::frame(const Surface& results, const Patch& patch,
                           const Surface& colours) const {
    const Rect painted = patch.painted;
    const int pitch = results.size().width;
    const int first = side * ((painted.y - patch.held.y) * pitch + painted.x - patch.held.x);
    const int direction = patch.turned ? -1 : 1;
    const Channel channel = colour_channel(colours);
    return {.look = look,
            .tables = tables->words.view(),
            .with_slopes = margin() > 0,
            .counts = results.pixels().counts,
            .fractions = results.pixels().fractions,
            .basins = results.pixels().basins,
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
    return colours.channels().has(Channel::rgba) ? Channel::rgba : Channel::rgb;
}

}  // namespace juliascope
