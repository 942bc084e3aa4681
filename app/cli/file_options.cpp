#include "app/cli/file_options.h"

#include "render/numbers/typed_values.h"

namespace juliascope {

void FileFlags::add_to(CommandLine& command, bool with_field) {
    command.options.push_back({"--bits", "N", "8 or 16 bits for each of red, green and blue [8]",
                               [this](Text text) { bits_ = 8 << parse_choice(text, bits_names); }});
    command.options.push_back(
        {"--transparent", "NAME",
         "Leave out the outside or the inside of the set, in a PNG or an EXR [none]",
         [this](Text text) { transparent_ = parse_enum<Transparent>(text, transparent_names); }});
    command.options.push_back(
        {"--quality", "N",
         with_field ? "Of a JPEG, from 1 to 100 [95]"
                    : "From 1 to 100, for a video [80] or JPEG frames [95]",
         [this](Text text) { options_.quality = static_cast<int>(parse_integer(text, 1, 100)); }});
    if (!with_field) return;
    command.options.push_back(
        {"--field", "NAME", "What a .npy holds: count, smooth, distance, basin or shade [count]",
         [this](Text text) { options_.field = parse_enum<Field>(text, field_names); }});
}

FileOptions FileFlags::resolve(PixelFormat recorded, ImageFormat format) const {
    if (format == ImageFormat::exr) {
        recorded.bits = PixelFormat::float_bits;
    } else if (format != ImageFormat::png) {
        recorded = {};
    }
    FileOptions options = options_;
    options.pixels = {bits_.value_or(recorded.bits), transparent_.value_or(recorded.transparent)};
    return options;
}

}  // namespace juliascope
