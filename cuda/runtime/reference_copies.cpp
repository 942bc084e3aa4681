#include "cuda/runtime/reference_copies.h"

namespace juliascope {
namespace {

template <typename T>
const T* uploaded(const std::vector<T>& values, DeviceBuffer& buffer, const Launcher& launcher) {
    if (values.empty()) return nullptr;
    const std::size_t bytes = values.size() * sizeof(T);
    launcher.copy(buffer.reserve(bytes), values.data(), bytes);
    return static_cast<const T*>(buffer.get());
}

}  // namespace

template <typename T>
void ReferenceCopies::Copy<T>::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                    const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    const OrbitTables<T>& tables = wanted->in<T>();
    view = {uploaded(tables.points, arrays[0], launcher),
            uploaded(tables.wide_points, arrays[1], launcher),
            uploaded(tables.skips, arrays[2], launcher),
            uploaded(tables.dc_skips, arrays[3], launcher),
            uploaded(tables.margins, arrays[4], launcher),
            tables.view().last,
            tables.power};
    source = wanted;
}

std::size_t ReferenceCopies::bytes_for(const Job& job) {
    if (!job.deep) return 0;
    return with_precision(job.precision, [&]<typename T>(T) {
        const auto bytes_of_orbit = [](const ReferenceOrbit& orbit) {
            return orbit.points.size() * (sizeof(OrbitPoint<T>) + sizeof(WideOf<T>)) +
                   (orbit.skips.size() + orbit.dc_skips.size()) * sizeof(BilinearStep<T>) +
                   orbit.margins.size() * sizeof(WideOf<T>);
        };
        const DeepPlan& plan = *job.deep;
        return bytes_of_orbit(*plan.center) + (plan.c_varies() ? 0 : bytes_of_orbit(*plan.zero));
    });
}

void ReferenceCopies::upload(const Job& job, const Launcher& launcher) {
    const ProfileRange range("upload reference orbits");
    with_precision(job.precision, [&]<typename T>(T) {
        auto& [center, zero] = std::get<std::array<Copy<T>, 2>>(copies_);
        center.hold(job.deep->center, launcher);
        if (!job.deep->c_varies()) zero.hold(job.deep->zero, launcher);
    });
}

}  // namespace juliascope
