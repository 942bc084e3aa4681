#include "app/gui/background/background_renderer.h"
#include "app/gui/platform/window.h"
#include "app/gui/viewport/frame_source.h"

namespace juliascope {
namespace {

class ThreadedSource final : public FrameSource {
public:
    explicit ThreadedSource(std::unique_ptr<Backend> backend)
        : renderer_(std::move(backend), Window::wake) {}

    void start(const Job& job, const ComputeSettings& settings) override {
        renderer_.start(job, settings);
    }
    void cancel() override { renderer_.cancel(); }

    void advance(CountLayer& layer, double ms) override {
        if (const FinishedRows rows = renderer_.wait(ms); rows.top > 0)
            layer.upload(rows, renderer_.pixels());
    }

    [[nodiscard]] const Histogram& histogram() const override { return renderer_.histogram(); }
    [[nodiscard]] Timing timing() const override { return renderer_.timing(); }

private:
    BackgroundRenderer renderer_;
};

}  // namespace

std::unique_ptr<FrameSource> make_threaded_source(std::unique_ptr<Backend> backend) {
    return std::make_unique<ThreadedSource>(std::move(backend));
}

}  // namespace juliascope
