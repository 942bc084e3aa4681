#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/base/error.h"
#include "render/formats/palette_files.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr int samples = 512;
constexpr std::int64_t max_segments = 4096;

using Colour = std::array<double, 3>;

struct Segment {
    enum class Blend { linear, curved, sine, sphere_up, sphere_down, step };
    enum class Model { rgb, hsv_anticlockwise, hsv_clockwise };

    double left;
    double middle;
    double right;
    Colour from;
    Colour to;
    Blend blend;
    Model model;
};

Segment read_segment(std::string_view line, Warnings& warnings) {
    const std::vector<std::string> words = words_of(line, 16);
    if (words.size() != 13 && words.size() != 15)
        throw InputError(quote(line) + " is not a segment of 13 or 15 numbers.");
    // GIMP's own files overshoot a little.
    const auto share = [&](std::size_t i) {
        return std::clamp(parse_number(words[i], -0.5, 1.5), 0.0, 1.0);
    };
    const Segment segment{share(0),
                          share(1),
                          share(2),
                          {share(3), share(4), share(5)},
                          {share(7), share(8), share(9)},
                          static_cast<Segment::Blend>(parse_integer(words[11], 0, 5)),
                          static_cast<Segment::Model>(parse_integer(words[12], 0, 2))};
    if (segment.right < segment.left) throw InputError("the segment ends before it starts.");
    if (share(6) < 1 || share(10) < 1) warnings.add("the gradient's transparency is ignored.");
    if (words.size() == 15 && (words[13] != "0" || words[14] != "0")) {
        warnings.add(
            "GIMP's foreground and background are replaced by the colours saved in the file.");
    }
    return segment;
}

// How far the colour has come at `position`. It is halfway at the segment's middle.
double blend_share(const Segment& segment, double position) {
    constexpr double tiny = 1e-9;
    const double length = std::max(segment.right - segment.left, tiny);
    const double at = std::clamp((position - segment.left) / length, 0.0, 1.0);
    const double middle = std::clamp((segment.middle - segment.left) / length, tiny, 1 - tiny);
    const double linear = at <= middle ? at / middle / 2 : 0.5 + (at - middle) / (1 - middle) / 2;
    switch (segment.blend) {
        case Segment::Blend::curved: return std::pow(at, std::log(0.5) / std::log(middle));
        case Segment::Blend::sine: return (1 - std::cos(std::numbers::pi * linear)) / 2;
        case Segment::Blend::sphere_up: return std::sqrt(std::max(0.0, linear * (2 - linear)));
        case Segment::Blend::sphere_down: return 1 - std::sqrt(std::max(0.0, 1 - linear * linear));
        case Segment::Blend::step: return at >= middle ? 1 : 0;
        case Segment::Blend::linear: break;
    }
    return linear;
}

Colour to_hsv(const Colour& rgb) {
    const auto [r, g, b] = rgb;
    const auto [low, high] = std::minmax({r, g, b});
    const double range = high - low;
    if (range < 1e-9) return {0, 0, high};
    double sixths = 4 + (r - g) / range;
    if (g == high) sixths = 2 + (b - r) / range;
    if (r == high) sixths = (g - b) / range + (g < b ? 6 : 0);
    return {sixths / 6, range / high, high};
}

Rgb colour_at(const Segment& segment, double position) {
    const double t = blend_share(segment, position);
    if (segment.model == Segment::Model::rgb) {
        const auto channel = [&](std::size_t i) {
            return static_cast<std::uint8_t>(
                std::lround(255 * std::lerp(segment.from[i], segment.to[i], t)));
        };
        return {channel(0), channel(1), channel(2)};
    }
    const Colour from = to_hsv(segment.from);
    Colour to = to_hsv(segment.to);
    if (segment.model == Segment::Model::hsv_anticlockwise && to[0] <= from[0]) to[0] += 1;
    if (segment.model == Segment::Model::hsv_clockwise && to[0] >= from[0]) to[0] -= 1;
    return from_hsv(std::lerp(from[0], to[0], t), std::lerp(from[1], to[1], t),
                    std::lerp(from[2], to[2], t));
}

}  // namespace

std::vector<Rgb> read_gimp_gradient(std::string_view text, Warnings& warnings) {
    if (!lower_case(trimmed(text).substr(0, 13)).starts_with("gimp gradient"))
        throw InputError("it does not start with 'GIMP Gradient'.");
    std::vector<Segment> segments;
    std::size_t count = 0;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        const std::string start = lower_case(line.substr(0, 5));
        if (line.empty() || (count == 0 && (start == "gimp " || start == "name:"))) continue;
        with_name(fmt::format("line {}:", number), [&] {
            if (count == 0) {
                count = static_cast<std::size_t>(parse_integer(line, 1, max_segments));
            } else if (segments.size() < count) {
                segments.push_back(read_segment(line, warnings));
            } else {
                warnings.add("the lines after the last segment are ignored.");
            }
        });
    }
    if (count == 0 || segments.size() < count)
        throw InputError(fmt::format("it ends after {} of {} segments.", segments.size(), count));

    std::vector<Rgb> colours;
    auto segment = segments.begin();
    for (int i = 0; i < samples; ++i) {
        const double position = i / double{samples};
        while (position >= segment->right && segment + 1 != segments.end()) ++segment;
        colours.push_back(colour_at(*segment, position));
    }
    return colours;
}

}  // namespace juliascope
