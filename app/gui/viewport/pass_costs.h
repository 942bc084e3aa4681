// What a pixel costs just now, in its own precision and in deep-float, going by the last passes.
#pragma once

#include <optional>

namespace juliascope {

class PassCosts {
public:
    // For a picture that is unlike the last. The two precisions are measured afresh too.
    void forget() { *this = {}; }
    void learn(bool in_float, double ms_a_pixel);
    // A pass was given up, and its pixels cost at least this much.
    void raise(bool in_float, double ms_a_pixel);

    [[nodiscard]] bool known() const { return ms_a_pixel_.has_value(); }
    [[nodiscard]] double ms_a_pixel(bool in_float) const {
        return ms_a_pixel_.value_or(0) / (in_float ? gain_.value_or(1) : 1);
    }

    // Whether the next preview should be in deep-float. It mostly takes the faster of the two
    // precisions, but now and then tries the slower, in case that has changed.
    [[nodiscard]] bool wants_float() const;

private:
    std::optional<double> ms_a_pixel_;  // In its own precision.
    std::optional<double> gain_;        // How many times as fast deep-float is.
    bool last_in_float_ = false;
    int in_a_row_ = 0;  // Passes in the same precision as the last.
};

}  // namespace juliascope
