#include "app/gui/viewport/sketcher.h"

#include "render/cpu/cpu_device.h"

namespace juliascope {

bool Sketcher::advance(const Job& preview, const View& view, Channels channels, int threads,
                       Layer& shown) {
    if (stage_ == Stage::shown) return false;
    if (!cpu_) cpu_.emplace(std::make_unique<CpuDevice>(), wake_);
    if (stage_ == Stage::idle) {
        ComputeSettings settings;
        settings.threads = threads;
        layer_.begin(preview, view, preview.channels_for(channels));
        cpu_->start(preview, settings);
        stage_ = Stage::started;
    }
    Progress progress;
    cpu_->advance(layer_.surface, progress, 0);
    layer_.rows = progress.rows.load();
    if (!layer_.complete()) return false;
    std::swap(shown, layer_);
    stage_ = Stage::shown;
    return true;
}

void Sketcher::reset() {
    if (cpu_) cpu_->drop();
    stage_ = Stage::idle;
}

}  // namespace juliascope
