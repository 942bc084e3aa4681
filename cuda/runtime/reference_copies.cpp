#include "cuda/runtime/reference_copies.h"

namespace juliascope {
namespace {

// A function that copies a vector into the next of the arrays, and returns its address there.
auto copier_into(std::span<DeviceBuffer> arrays, const Launcher& launcher) {
    return [arrays, &launcher, used = std::make_shared<std::size_t>(0)]<typename Value>(
               const std::vector<Value>& values) {
        const std::size_t bytes = values.size() * sizeof(Value);
        void* copy = arrays[(*used)++].reserve(bytes);
        launcher.copy(copy, values.data(), bytes);
        return static_cast<const Value*>(copy);
    };
}

}  // namespace

template <typename T>
void ReferenceCopies::Copy<T>::hold(const std::shared_ptr<const ReferenceOrbit>& wanted,
                                    const Launcher& launcher) {
    if (wanted == source) return;
    source.reset();
    view = wanted->view<T>(copier_into(arrays, launcher));
    source = wanted;
}

std::size_t ReferenceCopies::bytes_for(const Job& job) {
    if (!job.deep) return 0;
    return with_offsets(job.precision, [&]<typename T>(T) { return job.deep->bytes<T>(); });
}

void ReferenceCopies::upload(const Job& job, const Launcher& launcher) {
    const ProfileRange range("upload reference orbits");
    if (const std::shared_ptr<const OffsetReferences>& wanted = job.deep->typed) {
        if (wanted == typed_.source) return;
        typed_.source.reset();
        typed_.table = wanted->table(copier_into(typed_.arrays, launcher));
        typed_.source = wanted;
        return;
    }
    with_offsets(job.precision, [&]<typename T>(T) {
        auto& [center, zero] = std::get<std::array<Copy<T>, 2>>(copies_);
        center.hold(job.deep->center, launcher);
        if (!job.deep->c_varies) zero.hold(job.deep->zero, launcher);
    });
}

}  // namespace juliascope
