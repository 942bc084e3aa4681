// Scenes for tests, typed or drawn at random, and their counts.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "cuda/gpu.h"
#include "render/plan/planner.h"

namespace juliascope::test {

// From flags without their dashes, as in {{"c", "0,1"}, {"span", "1e-3"}}.
Scene scene_of(const std::map<std::string, std::string>& fields, Scene scene = {});

inline constexpr std::array deep_precisions{Precision::deep_float, Precision::deep,
                                            Precision::deep_2float};

// The flags that give this scene.
std::string describe(const Scene& scene);

// The value of JULIASCOPE_SEARCH, for a search that is wider than the usual few seeds.
unsigned long seeds_or(unsigned long few);

// Seeded, and the same with every standard library.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    double real(double low, double high);
    double log_real(double low, double high);
    int integer(int low, int high);
    bool chance(double share) { return real(0, 1) < share; }

    template <typename T>
    T pick(const std::vector<T>& values) {
        return values.at(static_cast<std::size_t>(integer(0, static_cast<int>(values.size()) - 1)));
    }

    Size size(int max_side) { return {integer(1, max_side), integer(1, max_side)}; }
    Precision precision() { return chance(0.5) ? Precision::float32 : Precision::float64; }

    // Any kind of view, with c near the edge of the Mandelbrot set more often than not.
    Scene scene();

    // Any of the parts that the shorthands put on top of the base.
    Colouring stack();
    ColourLayer layer(Source source);
    // Any list of layers, with any finish.
    Colouring layers();

    // Values of c that are hard on the shortcuts.
    DecimalPoint c_near_the_edge();
    DecimalPoint c_with_a_long_period();
    DecimalPoint parabolic_c();
    DecimalPoint c_near_two();

private:
    std::mt19937_64 engine_;
};

// Renders into a poisoned buffer.
Surface render(Device& backend, const Job& job, const ComputeSettings& settings = {},
               bool with_fractions = true);
Surface render(Device& backend, const Job& job, Channels channels, const ComputeSettings& settings);
Surface reference(const Job& job, bool with_fractions = true);
Surface reference(const Job& job, Channels channels);
std::vector<std::uint32_t> reference_counts(const Scene& scene, Size size, Precision precision);

// Exact, for every channel. A failure names the first pixel that differs.
testing::AssertionResult same_results(const Surface& got, const Surface& expected);

// Null where CUDA does not work.
std::unique_ptr<Gpu> gpu_if_any();

}  // namespace juliascope::test
