// What the pixels of an exported picture hold.
#pragma once

#include <array>
#include <string_view>

#include "render/core/channels.h"

namespace juliascope {

enum class Transparent { none, outside, inside };
constexpr std::array<std::string_view, 3> transparent_names{"none", "outside", "inside"};

struct PixelFormat {
    int bits = 8;  // Or 16.
    Transparent transparent = Transparent::none;

    [[nodiscard]] Channel channel() const {
        if (transparent == Transparent::none) return bits == 8 ? Channel::rgb : Channel::rgb16;
        return bits == 8 ? Channel::rgba : Channel::rgba16;
    }

    bool operator==(const PixelFormat&) const = default;
};

}  // namespace juliascope
