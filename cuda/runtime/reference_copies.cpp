#include "cuda/runtime/reference_copies.h"

namespace juliascope {

template <typename T>
void ReferenceCopies::Copy<T>::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                    const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    std::size_t used = 0;
    view = wanted->view<T>([&]<typename Value>(const std::vector<Value>& values) {
        const std::size_t bytes = values.size() * sizeof(Value);
        void* copy = arrays.at(used++).reserve(bytes);
        launcher.copy(copy, values.data(), bytes);
        return static_cast<const Value*>(copy);
    });
    source = wanted;
}

std::size_t ReferenceCopies::bytes_for(const Job& job) {
    if (!job.deep) return 0;
    return with_offsets(job.precision, [&]<typename T>(T) { return job.deep->bytes<T>(); });
}

void ReferenceCopies::upload(const Job& job, const Launcher& launcher) {
    const ProfileRange range("upload reference orbits");
    with_offsets(job.precision, [&]<typename T>(T) {
        auto& [center, zero] = std::get<std::array<Copy<T>, 2>>(copies_);
        center.hold(job.deep->center, launcher);
        if (!job.deep->c_varies) zero.hold(job.deep->zero, launcher);
    });
}

}  // namespace juliascope
