// Copies of a perturbed job's reference orbits in a GPU's memory. Each stays there for as long as
// jobs use the same orbit.
#pragma once

#include <array>

#include "cuda/runtime/launcher.h"
#include "render/deep/deep_plan.h"

namespace juliascope {

class ReferenceCopies {
public:
    // What a job's reference orbits take of a GPU's memory.
    static std::size_t bytes_for(const Job& job);

    void upload(const Job& job, const Launcher& launcher);
    void release() {
        copies_ = decltype(copies_)();
        typed_ = {};
    }

    // Makes a loop read these copies. It must be for the job that was uploaded last.
    template <typename T>
    void hand_to(PerturbedSetup<T>& loop) const {
        const auto& [center, zero] = std::get<std::array<Copy<T>, 2>>(copies_);
        loop.zero = loop.zero.points == loop.center.points ? center.view : zero.view;
        loop.center = center.view;
    }

    template <typename Loop>
    requires requires(Loop loop) { loop.table; }
    void hand_to(Loop& loop) const { loop.table = typed_.table; }

private:
    struct TypedCopy {
        std::shared_ptr<const OffsetReferences> source;
        std::array<DeviceBuffer, 9> arrays;
        OffsetTable table{};
    };

    template <typename T>
    struct Copy {
        void hold(const std::shared_ptr<const ReferenceOrbit>& wanted, const Launcher& launcher);

        std::shared_ptr<const ReferenceOrbit> source;
        std::array<DeviceBuffer, 7> arrays;
        ReferenceView<T> view{};
    };

    // In each precision, the orbit of the centre and the orbit of 0.
    std::tuple<std::array<Copy<float>, 2>, std::array<Copy<double>, 2>,
               std::array<Copy<FloatPair>, 2>>
        copies_;
    TypedCopy typed_;
};

}  // namespace juliascope
