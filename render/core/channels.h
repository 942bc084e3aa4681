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

    distance,        // To the set, in spans, and...
    normal,          // ...the direction away from it; see distance_estimate.h.
    pattern,         // Outside, the texture of texture.h. Inside, the level of interior.h...
    inner_basin,     // ...and its basin.
    exact_distance,  // As a double, for a file of numbers.

    rgb,    // A finished colour, as most files hold it...
    rgba,   // ...or with its opacity, which is also how a shader reads it in one fetch...
    rgb16,  // ...and both again with 16 bits a part.
    rgba16,
};

constexpr std::array all_channels{Channel::count,       Channel::fraction,       Channel::basin,
                                  Channel::distance,    Channel::normal,         Channel::pattern,
                                  Channel::inner_basin, Channel::exact_distance, Channel::rgb,
                                  Channel::rgba,        Channel::rgb16,          Channel::rgba16};

constexpr std::size_t bytes_of(Channel channel) {
    constexpr std::array<std::size_t, all_channels.size()> bytes{4, 2, 2, 4, 4, 4,
                                                                 2, 8, 3, 4, 6, 8};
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

    [[nodiscard]] constexpr Channels with(Channel channel, bool wanted) const {
        return wanted ? with(channel) : *this;
    }

    [[nodiscard]] constexpr Channels shared_with(Channels others) const {
        others.bits_ &= bits_;
        return others;
    }

    // That one point takes in all of them.
    [[nodiscard]] constexpr std::size_t bytes() const {
        std::size_t sum = 0;
        for (const Channel channel : all_channels) sum += has(channel) ? bytes_of(channel) : 0;
        return sum;
    }

    // Whether any of them comes from the second pass; see trace.h.
    [[nodiscard]] constexpr bool need_tracing() const {
        return shared_with({Channel::distance, Channel::normal, Channel::pattern,
                            Channel::inner_basin, Channel::exact_distance}) != Channels();
    }

    bool operator==(const Channels&) const = default;

private:
    unsigned bits_ = 0;
};

constexpr Channels counts_only{Channel::count};
constexpr Channels counts_and_fractions{Channel::count, Channel::fraction};

}  // namespace juliascope
