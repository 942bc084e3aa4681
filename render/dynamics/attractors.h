// Finds what a formula's orbits converge on in the dynamic plane: fixed points and cycles.
#pragma once

#include <span>

#include "render/dynamics/dynamics.h"
#include "render/dynamics/rational_map.h"

namespace juliascope {

// An orbit has converged once its steps are this share of its attractor's own scale.
constexpr double arrival_share = 1.0 / 128;

// The work that takes a few milliseconds. It is counted, so every machine finds the same.
constexpr double quick_search_work = 2e6;

struct FixedAttractors {
    std::vector<Dynamics::Point> points;
    std::size_t spread = 0;  // The first `spread` points share the palette evenly.
    // The least distance from a fixed point to another, or to a pole, but at most 1.
    double scale = 1;
};

// Every attracting fixed point, from the coefficients of a reduced map.
FixedAttractors fixed_attractors_of(const RationalMap& map);

// For any other step, by following orbits: first from a spiral that is the same for every view,
// so that a basin keeps its colour, and then from `seeds`. Points nearer than `apart` count as one.
FixedAttractors search_for_fixed_attractors(Dynamics& map, std::span<const Dynamics::Point> seeds,
                                            double apart);

struct FoundCycles {
    std::vector<Dynamics::Cycle> cycles;
    bool any_lasts = false;  // Whether an orbit has neither escaped nor reached a cycle.
};

// The attracting cycles that the seeds lead to, each once. Fixed points are among them. No further
// seed is tried once the map's work() is past `most_work`.
FoundCycles cycles_from(Dynamics& map, std::span<const Dynamics::Point> seeds,
                        double radius_squared, double most_work);

// Attractors in the form that devices read.
class AttractorList {
public:
    // An orbit that has converged on a fixed point ends within `reach` × (1 + |point|²)^½ of it.
    AttractorList(Dynamics& map, const FixedAttractors& fixed, double reach,
                  std::span<const Dynamics::Cycle> cycles);

    template <typename T>
    [[nodiscard]] Attractors<T> view() const {
        const auto& list = std::get<std::vector<Attractor<T>>>(lists_);
        return {list.data(),
                static_cast<std::uint32_t>(list.size()),
                static_cast<std::uint32_t>(discs_.size()),
                spread_,
                spread_basins_,
                false,
                {}};
    }

    // An orbit has converged on a cycle once it is in that cycle's disc.
    [[nodiscard]] const std::vector<TrappingDisc<double>>& cycle_discs() const { return discs_; }
    // In the order of the list, where they come first.
    [[nodiscard]] const std::vector<Dynamics::Cycle>& cycles() const { return cycles_; }
    [[nodiscard]] std::uint32_t basins() const { return basins_; }

private:
    std::tuple<std::vector<Attractor<float>>, std::vector<Attractor<double>>> lists_;
    std::vector<TrappingDisc<double>> discs_;
    std::vector<Dynamics::Cycle> cycles_;
    std::uint32_t spread_ = 0;
    std::uint32_t spread_basins_ = 0;
    std::uint32_t basins_ = 0;
};

}  // namespace juliascope
