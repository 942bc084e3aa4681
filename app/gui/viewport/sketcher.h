// Draws a preview on the CPU, for the moments in which a GPU's kernel is still being compiled.
#pragma once

#include "app/gui/background/background_device.h"
#include "app/gui/background/frame_request.h"
#include "render/compute/layer.h"

namespace juliascope {

class Sketcher {
public:
    Sketcher(Allocator screen_memory, Wake wake)
        : wake_(std::move(wake)), layer_(std::move(screen_memory)) {}

    // The first call starts the preview, and none waits. Gives it once, when it is finished.
    Layer* advance(const Job& job, const FrameRequest& request);
    // The next advance() starts another.
    void reset();

private:
    enum class Stage { idle, started, shown };

    Wake wake_;
    Layer layer_;
    Stage stage_ = Stage::idle;
    std::optional<BackgroundDevice> cpu_;  // Most windows never need its thread.
};

}  // namespace juliascope
