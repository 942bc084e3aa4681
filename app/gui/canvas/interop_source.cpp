#include "app/gui/canvas/frame_source.h"
#include "cuda/interop/interop.h"

namespace juliascope {
namespace {

class InteropSource final : public FrameSource {
public:
    explicit InteropSource(int device) : target_(open_interop(device)) {
        reserve(4096);  // So that a machine without interop is found out at once.
    }

    void start(const Job& job, const ComputeSettings& settings) override {
        reserve(result_bytes(job.size(), true));
        target_->start(job, settings.launch, true);
    }

    void cancel() override {}  // Nothing runs between two calls of advance().

    void advance(CountLayer& layer, double ms) override {
        const FinishedRows rows = target_->advance(ms);
        const BoundPixelBuffer bound(buffer_);
        layer.update(rows, nullptr);
    }

    [[nodiscard]] Timing timing() const override { return target_->timing(); }

private:
    void reserve(std::size_t bytes) {
        if (bytes <= capacity_) return;
        target_->detach();
        capacity_ = bytes + bytes / 4;  // A window that is being enlarged will soon want more.
        {
            const BoundPixelBuffer bound(buffer_);
            glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr,
                         GL_DYNAMIC_COPY);
        }
        target_->attach(buffer_.name());
    }

    GlObject buffer_{GlKind::buffer};
    std::size_t capacity_ = 0;
    std::unique_ptr<InteropTarget> target_;  // After the buffer, so that it lets go of it first.
};

}  // namespace

std::unique_ptr<FrameSource> make_interop_source(int device) {
    return std::make_unique<InteropSource>(device);
}

}  // namespace juliascope
