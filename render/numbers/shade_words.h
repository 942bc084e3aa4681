// The words that a shade has beside those of a formula. A shade is a typed colouring: a formula for
// a sample's place in the palette. docs/colouring.md describes each word.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace juliascope {

// A number that is known of a sample or, from `n` on, of one point of its orbit.
// clang-format off
enum class Reading : std::uint8_t {
    count, smooth, level, distance, normal, basin, inside, cycle, ring, n, age, weight
};
constexpr auto reading_names = std::to_array<std::string_view>({
    "count", "smooth", "level", "distance", "normal", "basin", "inside", "cycle", "ring",
    "n", "age", "weight"});
// clang-format on

using Readings = std::bitset<reading_names.size()>;

constexpr bool is_of_a_point(Reading reading) {
    return reading >= Reading::n;
}

// One value that is made from all the points of an orbit, such as sum(abs(z)).
struct Reduction {
    enum class Kind : std::uint8_t { sum, mean, min, max, last };

    Kind kind = Kind::last;
    std::string text;  // What its brackets hold.
    bool is_real = false;
    int steps = 0;  // How many of the orbit's last points it takes. 0 stands for all of them.

    // The real numbers that it needs for each sample.
    [[nodiscard]] int size() const { return is_real ? 1 : 2; }

    bool operator==(const Reduction&) const = default;
};

constexpr auto reduction_names =
    std::to_array<std::string_view>({"sum", "mean", "min", "max", "last"});

struct Expression;

// Whether the node's imaginary part is sure to be 0.
bool is_real(const Expression& expression, std::size_t node);

}  // namespace juliascope
