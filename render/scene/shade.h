// A typed colouring: a formula for a sample's place in the palette. It is only data.
#pragma once

#include <string>
#include <vector>

#include "render/numbers/shade_words.h"

namespace juliascope {

constexpr long shade_places = 40;  // The decimal places that its constants are worked out to.

class Shade {
public:
    Shade() = default;
    // Throws InputError.
    explicit Shade(std::string_view text);
    // Nothing but that reduction.
    explicit Shade(const Reduction& reduction);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool reads(Reading reading) const {
        return readings_.test(static_cast<std::size_t>(reading));
    }
    // In the order of Expression::reductions, for an orbit's last `steps` points.
    [[nodiscard]] std::vector<Reduction> reductions(int steps) const;

    bool operator==(const Shade& other) const { return text_ == other.text_; }

private:
    std::string text_ = "sqrt(level)/8";
    Readings readings_{1U << static_cast<unsigned>(Reading::level)};
    std::vector<Reduction> reductions_;
};

}  // namespace juliascope
