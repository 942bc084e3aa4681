// The angle of an external ray, in turns. It is an exact fraction of any length, since the rays of
// a deep view differ only after hundreds of digits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "render/numbers/decimal.h"

namespace juliascope {

constexpr std::size_t max_angle_digits = 2000;  // Its preperiod and its period together.
constexpr std::size_t max_rays = 256;

// An angle's digits in base n. The step zⁿ + c multiplies angles by n, which drops the first digit.
struct AngleDigits {
    int base = 2;
    std::vector<std::uint8_t> digits;  // Those from `preperiod` on repeat for ever.
    std::size_t preperiod = 0;

    [[nodiscard]] std::size_t period() const { return digits.size() - preperiod; }
    [[nodiscard]] int digit(std::size_t place) const {
        return digits[place < preperiod ? place : preperiod + (place - preperiod) % period()];
    }
    // The angle after that many steps, from 0 to 1.
    [[nodiscard]] double after(std::size_t steps) const;

    bool operator==(const AngleDigits&) const = default;
};

class ExternalAngle {
public:
    // "1/7", "0.25", or binary digits with the repeating ones in brackets, as ".0(01)". Throws
    // InputError.
    explicit ExternalAngle(std::string_view text);
    explicit ExternalAngle(const AngleDigits& expansion);

    // In lowest terms, from 0 up to 1.
    [[nodiscard]] const std::string& text() const { return fraction_; }
    // With the shortest preperiod and period. Throws InputError past max_angle_digits.
    [[nodiscard]] AngleDigits in_base(int base) const;

    bool operator==(const ExternalAngle&) const = default;
    bool operator<(const ExternalAngle& other) const;

private:
    std::string fraction_;
};

using ExternalAngles = std::vector<ExternalAngle>;

// A list with commas or spaces, or "none". Repeats are dropped. Throws InputError.
ExternalAngles parse_angles(std::string_view text);
std::string angles_text(const ExternalAngles& angles, std::string_view separator = ",");

// The potentials of equipotentials, as a list with commas or spaces. "on" leaves the choice open,
// and gives none. Throws InputError.
std::vector<Decimal> parse_potentials(std::string_view text);

}  // namespace juliascope
