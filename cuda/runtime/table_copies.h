// Copies in a GPU's memory of a typed formula's two lists of attractors: those that end orbits, and
// those of the inside. Each stays there for as long as jobs have the same list.
#pragma once

#include "cuda/runtime/check.h"
#include "cuda/runtime/handles.h"
#include "render/compute/job.h"

namespace juliascope {

class TableCopies {
public:
    // Makes the job's loop read the copies, which the stream makes before its next kernel.
    template <typename Loop>
    void hand_to(Loop& loop, const Job& job, cudaStream_t stream) {
        if constexpr (requires { loop.attractors; })
            attractors_.replace(loop.attractors.list, loop.attractors.count, job.attractors,
                                stream);
        if constexpr (requires { loop.rules; })
            discs_.replace(loop.rules.inside.discs, loop.rules.inside.disc_count, job.inside_discs,
                           stream);
    }

private:
    struct Copy {
        template <typename Value>
        void replace(const Value*& list, std::size_t count, std::shared_ptr<const void> its_owner,
                     cudaStream_t stream) {
            if (list == nullptr || count == 0) return;
            if (list != source) {
                source = nullptr;
                const std::size_t bytes = count * sizeof(Value);
                check(
                    cudaMemcpyAsync(buffer.reserve(bytes), list, bytes, cudaMemcpyDefault, stream),
                    "copying");
                source = list;
                owner = std::move(its_owner);
            }
            list = static_cast<const Value*>(buffer.get());
        }

        const void* source = nullptr;
        std::shared_ptr<const void> owner;  // So that no other list can come to lie at `source`.
        DeviceBuffer buffer;
    };

    Copy attractors_;
    Copy discs_;
};

}  // namespace juliascope
