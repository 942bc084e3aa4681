// The built-in palettes.

#include "render/scene/palette.h"

namespace juliascope {
namespace {

Palette evenly(std::string name, std::initializer_list<std::uint32_t> hex_colours) {
    std::vector<Rgb> colours;
    for (const std::uint32_t hex : hex_colours) {
        colours.push_back({static_cast<std::uint8_t>(hex >> 16),
                           static_cast<std::uint8_t>(hex >> 8), static_cast<std::uint8_t>(hex)});
    }
    return even_palette(std::move(name), colours);
}

}  // namespace

const std::vector<Palette>& palettes() {
    static const std::vector<Palette> all{
        evenly("nebula",
               {0x070b1e, 0x14306b, 0x2b83c6, 0xbfe9f2, 0xfff3c9, 0xf6a63b, 0xb8432f, 0x451542}),
        evenly("ember", {0x0b0407, 0x4a0d1c, 0xb5281b, 0xf58220, 0xffe9a8, 0xe0702a, 0x5e1630}),
        evenly("lagoon", {0x03141c, 0x06424f, 0x0f9a94, 0x9ff0cf, 0xfdfbe3, 0x58b7d8, 0x173f7a}),
        evenly("orchid", {0x0e0719, 0x3a1670, 0x9a35b0, 0xf583b4, 0xffeedd, 0x8fb4f5, 0x2d3591}),
        evenly("forest",
               {0x050d08, 0x123420, 0x3d7a34, 0xb5cf5c, 0xfbf5d0, 0xd19a45, 0x6b3f1d, 0x22180e}),
        evenly("sunset",
               {0x120c2b, 0x3d1f5e, 0xa8336e, 0xf2705a, 0xffdf9e, 0x7fd1c7, 0x2a7096, 0x1a2a5c}),
        evenly("frost",
               {0x050a14, 0x142a47, 0x3f6f9e, 0xa6d3ee, 0xffffff, 0xa9b4e6, 0x4d4f94, 0x191a3d}),
        evenly("copper",
               {0x0a0705, 0x33200f, 0x8c4f24, 0xe3a567, 0xfff1d6, 0x7cc4b0, 0x23695f, 0x0c2624}),
        evenly("gold", {0x0b0703, 0x3b2508, 0x9a6b1a, 0xf2cd6b, 0xfff6d8, 0xc9962f, 0x5a3a0c}),
        evenly("pearl", {0xf6f1ea, 0xcfd8e3, 0x8fa6c4, 0x4b4f86, 0xb58aa8, 0xf0c4b4}),
        evenly("peacock", {0x04102b, 0x0a3f8f, 0x0aa3b5, 0x5fd38a, 0xf3e36b, 0xc9822b, 0x5b2a6e}),
        evenly("autumn", {0xfbf1dc, 0xf0c36a, 0xd9772b, 0x9c2b23, 0x40161f, 0x3f5a3a, 0xb5bf8a}),
        evenly("rose", {0x16060e, 0x5c0f2e, 0xc2305a, 0xf59aa0, 0xfff0e4, 0x9fb98a, 0x2f4f3e}),
        evenly("delft", {0xf7f4ec, 0xb8cde6, 0x3b69b3, 0x0d1f5c, 0x5f8ccb, 0xd5e0ee}),
        evenly("harbour",
               {0x02132e, 0x123a70, 0x5c6f8f, 0xbdb27a, 0xffec70, 0xbdb27a, 0x5c6f8f, 0x123a70}),
        evenly("signal",
               {0x04101c, 0x0a4478, 0x3c9be0, 0xcfe6f7, 0xfff4e0, 0xf2a93b, 0xa85a08, 0x3a2006}),
        evenly("silver", {0x08090b, 0x555b66, 0xf6f7f9, 0x6b717c}),
        evenly("ink",
               {0xffffff, 0xfbfaf6, 0xb9c6d6, 0x46618a, 0x101a33, 0x7a3b3b, 0xdcae8a, 0xf8eee0}),
    };
    return all;
}

std::vector<std::string_view> palette_names() {
    std::vector<std::string_view> names;
    for (const Palette& palette : palettes()) names.emplace_back(palette.name);
    return names;
}

// The palettes for colour-blind viewers vary only in lightness and from blue to yellow.
std::string_view palette_note(std::string_view name) {
    if (name == "harbour" || name == "signal" || name == "silver")
        return "safe for colour-blind viewers";
    return name == "ink" ? "for print, on white" : "";
}

}  // namespace juliascope
