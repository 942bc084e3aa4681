// What the pixels of an exported picture hold.
#pragma once

#include <array>
#include <string_view>

#include "render/core/channels.h"

namespace juliascope {

enum class Transparent { none, outside, inside };
constexpr std::array<std::string_view, 3> transparent_names{"none", "outside", "inside"};

constexpr std::array<std::string_view, 2> bits_names{"8", "16"};

struct PixelFormat {
    static constexpr int float_bits = 32;

    int bits = 8;  // Or 16, or float_bits for linear RGB that is never rounded.
    Transparent transparent = Transparent::none;

    [[nodiscard]] bool is_linear() const { return bits == float_bits; }

    [[nodiscard]] Channel channel() const {
        if (is_linear()) return Channel::linear;
        if (transparent == Transparent::none) return bits == 8 ? Channel::rgb : Channel::rgb16;
        return bits == 8 ? Channel::rgba : Channel::rgba16;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_of(channel()); }

    bool operator==(const PixelFormat&) const = default;
};

}  // namespace juliascope
