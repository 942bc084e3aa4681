// A channel is one kind of value that each point of a picture has. A colouring names the channels
// that it needs, and only those are computed.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

namespace juliascope {

enum class Channel {
    count,     // The steps until the orbit escaped.
    fraction,  // How near it came to lasting one more; see fraction.h.
    basin,     // Which attractor it converged on, or 0; see formula_frame.h.
    rgb,       // A finished colour, as files hold it...
    rgba,      // ...and as a shader reads it in one fetch.
};

constexpr std::array all_channels{Channel::count, Channel::fraction, Channel::basin, Channel::rgb,
                                  Channel::rgba};

constexpr std::size_t bytes_of(Channel channel) {
    constexpr std::array<std::size_t, all_channels.size()> bytes{4, 2, 2, 3, 4};
    return bytes.at(static_cast<std::size_t>(channel));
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

    bool operator==(const Channels&) const = default;

private:
    unsigned bits_ = 0;
};

constexpr Channels counts_only{Channel::count};
constexpr Channels counts_and_fractions{Channel::count, Channel::fraction};

}  // namespace juliascope
