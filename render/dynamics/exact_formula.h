// A scene's formula with all the digits that a deep view needs, in the coordinates of its Program.
#pragma once

#include "render/dynamics/analysis.h"
#include "render/dynamics/coefficient.h"
#include "render/formula/translator.h"

namespace juliascope {

// V is an ExactValue or a Perturbed, and `variables` has z, prev, c and k.
class ExactFormula {
public:
    ExactFormula(const Scene& scene, long bits);

    [[nodiscard]] const ParsedFormula& parsed() const { return analysis_->formula; }
    [[nodiscard]] bool c_varies() const { return parsed().plane == Plane::parameter; }
    [[nodiscard]] const BigPoint& k() const { return k_; }

    // How many orbits a point of the view has.
    [[nodiscard]] std::size_t start_count() const { return starts_.size(); }
    // Whether a start is a critical point. Those have no expression, and are found by a search.
    [[nodiscard]] bool is_critical(std::size_t start) const { return !starts_[start].point; }
    // Whether a start is an asymptotic value: the image of a far point, around which the step is
    // flat.
    [[nodiscard]] bool is_asymptotic(std::size_t start) const { return starts_[start].steps_first; }
    // Where to search from.
    [[nodiscard]] std::complex<double> guess_at(std::size_t start, const BigPoint& c) const;
    // Guesses at the step's critical points. A step that is not rational may have more.
    [[nodiscard]] std::vector<std::complex<double>> guesses_at_all(const BigPoint& c) const;

    template <typename V>
    [[nodiscard]] V projected(const std::array<V, 4>& variables) const {
        return Translator(projection_, variables).whole();
    }

    // For a start that is asymptotic.
    template <typename V>
    [[nodiscard]] V far_point(std::size_t start, const std::array<V, 4>& variables) const {
        return Translator(starts_[start].point.value_or(Typed()), variables).whole();
    }

    // For a start that is not critical. z is the projected point of the view.
    template <typename V>
    [[nodiscard]] V first_point(std::size_t start, std::array<V, 4> variables) const {
        const Start& own = starts_[start];
        variables[0] = Translator(own.point.value_or(Typed()), variables).whole();
        if (own.is_in_plane) variables[0] = in_coordinates(variables[0]);
        return own.steps_first ? next_point(variables) : variables[0];
    }

    template <typename V>
    [[nodiscard]] V next_point(std::array<V, 4> variables) const {
        V& z = variables[0];
        z = z * number_like(z, {parsed().coordinates.scale, 0});
        z = z + number_like(z, parsed().coordinates.center);
        return in_coordinates(Translator(step_, variables).whole());
    }

    // What is compared with the square of the escape radius, as a real part.
    template <typename V>
    [[nodiscard]] V size(const std::array<V, 4>& variables) const {
        return Translator(size_, variables).whole();
    }

private:
    struct Start {
        std::optional<Typed> point{};
        bool is_in_plane = false;  // If not, it is in the coordinates already.
        bool steps_first = false;  // See StartFamily.
        const StartFamily* family = nullptr;
        std::size_t member = 0;
    };

    template <typename V>
    static V number_like(const V& other, Complex<double> value) {
        return constant_like(other, big_point(std::complex(value.re, value.im)), false);
    }

    template <typename V>
    [[nodiscard]] V in_coordinates(const V& z) const {
        const V moved = z - number_like(z, parsed().coordinates.center);
        return moved / number_like(z, {parsed().coordinates.scale, 0});
    }

    std::shared_ptr<const Analysis> analysis_;
    BigPoint k_;
    Typed step_;  // In the plane's own coordinates.
    Typed projection_;
    Typed size_;
    std::vector<Start> starts_;
};

}  // namespace juliascope
