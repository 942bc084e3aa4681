// The channels by name, and sets of them. A colouring names the channels that it needs, and only
// those are computed. pixels.h has the table of the channels that come from orbits.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

#include "render/core/pixels.h"

namespace juliascope {

// Finished colours are channels too. Most files hold `rgb`, a shader reads `rgba` in one fetch, and
// the next two have 16 bits a part. `linear` is not sRGB but premultiplied linear RGB and opacity.
// `yuv` is the bytes of a video's frame; see render/resample/yuv_packing.h.
#define JULIASCOPE_CHANNELS(ROW)           \
    JULIASCOPE_ORBIT_CHANNELS(ROW)         \
    ROW(rgb, , std::uint8_t[3], false)     \
    ROW(rgba, , std::uint8_t[4], false)    \
    ROW(rgb16, , std::uint16_t[3], false)  \
    ROW(rgba16, , std::uint16_t[4], false) \
    ROW(linear, , float[4], false)         \
    ROW(yuv, , std::uint8_t, false)

#define JULIASCOPE_ROW(name, ...) name,
enum class Channel { JULIASCOPE_CHANNELS(JULIASCOPE_ROW) };
#undef JULIASCOPE_ROW

#define JULIASCOPE_ROW(name, ...) Channel::name,
constexpr std::array all_channels{JULIASCOPE_CHANNELS(JULIASCOPE_ROW)};
#undef JULIASCOPE_ROW

struct ChannelInfo {
    const char* name;
    std::size_t bytes;  // Of one value.
    bool is_traced;
};

constexpr ChannelInfo info_of(Channel channel) {
#define JULIASCOPE_ROW(name, array, Value, is_traced) ChannelInfo{#name, sizeof(Value), is_traced},
    return std::array{JULIASCOPE_CHANNELS(JULIASCOPE_ROW)}.at(static_cast<std::size_t>(channel));
#undef JULIASCOPE_ROW
}

constexpr std::size_t bytes_of(Channel channel) {
    return info_of(channel).bytes;
}

class Channels {
public:
    constexpr Channels(std::initializer_list<Channel> channels = {}) {
        for (const Channel channel : channels) bits_ |= 1U << static_cast<unsigned>(channel);
    }

    [[nodiscard]] constexpr bool has(Channel channel) const { return covers({channel}); }
    [[nodiscard]] constexpr bool covers(Channels others) const {
        return (bits_ & others.bits_) == others.bits_;
    }
    [[nodiscard]] constexpr Channels with(Channel channel) const {
        Channels more{channel};
        more.bits_ |= bits_;
        return more;
    }

    [[nodiscard]] constexpr Channels with(Channel channel, bool wanted) const {
        return wanted ? with(channel) : *this;
    }

    [[nodiscard]] constexpr Channels with(Channels others) const {
        others.bits_ |= bits_;
        return others;
    }

    [[nodiscard]] constexpr Channels without(Channel channel) const {
        Channels rest = *this;
        rest.bits_ &= ~Channels{channel}.bits_;
        return rest;
    }

    [[nodiscard]] constexpr Channels shared_with(Channels others) const {
        others.bits_ &= bits_;
        return others;
    }

    // The bytes that one point takes in all the channels of this set.
    [[nodiscard]] constexpr std::size_t bytes() const {
        std::size_t sum = 0;
        for (const Channel channel : all_channels) sum += has(channel) ? bytes_of(channel) : 0;
        return sum;
    }

    // Whether any channel of this set comes from tracing; see render/orbit/trace.h.
    [[nodiscard]] constexpr bool need_tracing() const {
        bool traced = false;
        for (const Channel channel : all_channels)
            traced = traced || (has(channel) && info_of(channel).is_traced);
        return traced;
    }

    bool operator==(const Channels&) const = default;

private:
    unsigned bits_ = 0;
};

constexpr Channels counts_only{Channel::count};
constexpr Channels counts_and_fractions{Channel::count, Channel::fraction};

}  // namespace juliascope
