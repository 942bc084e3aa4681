#include <set>

#include "app/gui/viewport/frame_source.h"
#include "cuda/interop/interop.h"

namespace juliascope {
namespace {

class InteropSource final : public FrameSource {
public:
    explicit InteropSource(int device) : target_(open_interop(device)) {
        attach(
            std::make_shared<PixelBuffer>(4096));  // A machine without interop fails here, at once.
    }

    void start(const Job& job, const ComputeSettings& settings) override {
        target_->start(job, settings.launch);
    }

    void cancel() override {}  // Nothing runs between two calls of advance().

    void advance(CountLayer& layer, double ms) override {
        if (!attached_.contains(layer.buffer())) attach(layer.buffer());
        layer.set_rows(target_->advance(layer.buffer()->name(), ms));
    }

    [[nodiscard]] const Histogram& histogram() const override { return target_->histogram(); }
    [[nodiscard]] Timing timing() const override { return target_->timing(); }

private:
    // Attaching is slow, so a buffer stays attached for as long as a layer has it.
    void attach(const std::shared_ptr<PixelBuffer>& buffer) {
        for (auto old = attached_.begin(); old != attached_.end();) {
            const bool abandoned = old->use_count() == 1;
            if (abandoned) target_->detach((*old)->name());
            old = abandoned ? attached_.erase(old) : std::next(old);
        }
        target_->attach(buffer->name());
        attached_.insert(buffer);
    }

    std::set<std::shared_ptr<PixelBuffer>> attached_;
    std::unique_ptr<InteropTarget> target_;  // After the buffers, so that it lets go of them first.
};

}  // namespace

std::unique_ptr<FrameSource> make_interop_source(int device) {
    return std::make_unique<InteropSource>(device);
}

}  // namespace juliascope
