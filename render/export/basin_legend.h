// What each number of `--field basin` stands for. values_of() in fields.h gives the numbers.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "render/compute/job.h"

namespace juliascope {

enum class BasinKind { attracting, parabolic, siegel };
constexpr std::array<std::string_view, 3> basin_kind_names{"attracting", "parabolic", "siegel"};

// Points are those of the formula as it was typed.
struct Basin {
    std::uint32_t number = 0;
    BasinKind kind = BasinKind::attracting;
    // What every `period`th point of an orbit tends to, or in a Siegel disc goes around.
    std::complex<double> point{};
    std::uint32_t period = 0;
    std::uint32_t next = 0;    // The basin that one step takes this one into.
    bool ends_orbits = false;  // If not, the basin's pixels are inside the set.
    std::optional<std::complex<double>> multiplier{};  // Only a holomorphic step has one.
    std::optional<std::complex<double>> in_petal{};    // It tells a parabolic point's basins apart.
};

// In the order of their numbers. `job` was planned for the basins of `scene`.
std::vector<Basin> basins_of(const Job& job, const Scene& scene);

}  // namespace juliascope
