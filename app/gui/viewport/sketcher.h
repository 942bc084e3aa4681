// Draws a preview on the CPU, for the moments in which a GPU's kernel is still being compiled.
#pragma once

#include "app/gui/background/background_device.h"
#include "render/compute/layer.h"

namespace juliascope {

class Sketcher {
public:
    Sketcher(Allocator screen_memory, Wake wake)
        : wake_(std::move(wake)), layer_(std::move(screen_memory)) {}

    // The first call starts the preview, and none waits. Returns true once, when it has put the
    // finished preview into `shown`.
    bool advance(const Job& preview, const View& view, Channels channels, int threads,
                 Layer& shown);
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
