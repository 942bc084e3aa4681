#include "render/cpu/scalar_orbits.h"

#include <utility>

#include "render/base/with_fma.h"
#include "render/core/cubic.h"
#include "render/formula/interpreted_derivative.h"
#include "render/loop/choose_loop.h"
#include "render/offsets/interpreted_offsets.h"

namespace juliascope {
namespace {

// z³ + c as a programmer would write it. It is the fair yardstick for the interpreter's speed.
struct CubicSteps {
    static constexpr bool can_leap = false;
    static FormulaTraits traits() { return {}; }

    template <typename T>
    void start(DirectOrbit<T>& /*orbit*/, Complex<T> /*k*/) const {}
    template <typename T>
    static T size(Complex<T> z, const DirectOrbit<T>& /*orbit*/, Complex<T> /*k*/) {
        return norm(z);
    }
    template <typename T>
    void step(DirectOrbit<T>& orbit, Complex<T> /*k*/) const {
        orbit.z = cubic_step(orbit.z, orbit.c);
    }
};

template <typename Loop>
bool each_orbit(const Loop& loop, const Program* /*program*/, std::span<const PixelPlace> places,
                const Progress& progress) {
    constexpr std::int32_t steps_between_cancel_checks = 1 << 18;
    return with_fma([loop, places, &progress] {
        for (const auto [column, row] : places) {
            auto orbit = loop.start(column, row);
            do {
                if (progress.cancelled()) return false;
            } while (!loop.advance(orbit, steps_between_cancel_checks));
        }
        return true;
    });
}

template <typename T>
bool each_orbit(const DirectLoop<T>& loop, const Program* program,
                std::span<const PixelPlace> places, const Progress& progress) {
    const auto with = [&]<typename Steps>(Steps steps) {
        return each_orbit(WithProgram<DirectLoop<T>, Steps>{loop, steps}, program, places,
                          progress);
    };
    return program->is_cubic_julia() ? with(CubicSteps()) : with(InterpretedSteps<T>(*program));
}

template <typename T>
bool each_orbit(const DirectTracer<T>& loop, const Program* program,
                std::span<const PixelPlace> places, const Progress& progress) {
    InterpretedDerivative<T> steps(*program);
    return each_orbit(WithProgram<DirectTracer<T>, decltype(steps)>{loop, steps}, program, places,
                      progress);
}

template <typename Loop>
bool each_offset_orbit(const Loop& loop, const Job& job, Observer observer,
                       std::span<const PixelPlace> places, const Progress& progress) {
    InterpretedOffsets steps(*job.deep->typed->program, observer, loop.table);
    return each_orbit(WithProgram<Loop, InterpretedOffsets>{loop, steps}, nullptr, places,
                      progress);
}

}  // namespace

std::vector<PixelPlace> every_place(Size size) {
    std::vector<PixelPlace> places;
    places.reserve(size.area());
    for (std::uint32_t row = 0; std::cmp_less(row, size.height); ++row) {
        for (std::uint32_t column = 0; std::cmp_less(column, size.width); ++column)
            places.push_back({column, row});
    }
    return places;
}

bool run_orbits(const Job& job, Observer observer, Rect area, std::span<const PixelPlace> places,
                Pixels out, const Progress& progress) {
    return places.empty() || with_loop(job, observer, area, out, [&](const auto& loop) {
               if constexpr (requires { loop.table; }) {
                   return each_offset_orbit(loop, job, observer, places, progress);
               } else {
                   return each_orbit(loop, job.program.get(), places, progress);
               }
           });
}

}  // namespace juliascope
