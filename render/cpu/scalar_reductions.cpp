#include "render/cpu/scalar_reductions.h"

#include "render/base/with_fma.h"
#include "render/loop/choose_loop.h"
#include "render/offsets/interpreted_offsets.h"

namespace juliascope {
namespace {

template <typename Reducer, typename Steps>
bool each_reduced_orbit(const Reducer& reducer, Steps steps, const Job& job,
                        const Progress& progress) {
    constexpr std::int32_t steps_between_cancel_checks = 1 << 14;
    WithReductions<Steps> both{std::move(steps), InterpretedReductions(*job.reductions)};
    return with_fma([&] {
        for (std::uint32_t row = 0; row < reducer.frame.height; ++row) {
            for (std::uint32_t column = 0; column < reducer.frame.width; ++column) {
                auto orbit = reducer.start(both, column, row);
                do {
                    if (progress.cancelled()) return false;
                } while (!reducer.advance(both, orbit, steps_between_cancel_checks));
            }
        }
        return true;
    });
}

}  // namespace

bool reduce_orbits(const Job& job, Rect area, Pixels out, const Progress& progress) {
    return with_reducer(job, area, out, [&]<typename Reducer>(const Reducer& reducer) {
        if constexpr (std::is_same_v<Reducer, OffsetReducer>) {
            const InterpretedOffsets steps(*job.deep->typed->program, Observer::counter,
                                           reducer.table);
            return each_reduced_orbit(reducer, steps, job, progress);
        } else {
            if constexpr (requires { reducer.k; }) {
                using Steps = InterpretedSteps<decltype(reducer.k.re)>;
                if (job.program)
                    return each_reduced_orbit(reducer, Steps(*job.program), job, progress);
            }
            return each_reduced_orbit(reducer, SquareSteps(), job, progress);
        }
    });
}

}  // namespace juliascope
