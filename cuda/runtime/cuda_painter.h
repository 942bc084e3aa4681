// Paints on a GPU. Colours for a surface in host memory go through a buffer, and are copied.
#pragma once

#include "cuda/runtime/launcher.h"
#include "render/paint/painter.h"

namespace juliascope {

class CudaPainter final : public Painter {
public:
    explicit CudaPainter(Launcher& launcher) : launcher_(launcher) {}

    Timing paint(const Painting& painting, const Surface& samples, const Patch& patch,
                 const Surface& colours, const ComputeSettings& settings) override;
    Timing resample(Resampling work, const Surface& out, const ComputeSettings& settings) override;
    Histogram histogram(const Job& job, const Surface& results) override;
    // This many samples fill the largest GPU many times over.
    [[nodiscard]] std::size_t samples_at_a_time(
        const ComputeSettings& /*settings*/) const override {
        return std::size_t{10} << 20;
    }

    void limit_buffer_to(std::size_t bytes) {
        colours_.shrink_to(bytes);
        shades_.shrink_to(bytes);
    }

private:
    template <typename... Arguments>
    void launch(const void* kernel, const PaintParams& params, const Arguments&... arguments);
    // Returns the kernels' time in milliseconds.
    double paint_layers(const Painting& painting, PaintParams params, const Patch& patch,
                        const ComputeSettings& settings);
    shading::Tables tables_on_gpu(const std::shared_ptr<const ColourTables>& tables);

    Launcher& launcher_;
    std::shared_ptr<const ColourTables> tables_;  // The tables that are in `words_`.
    DeviceBuffer words_;
    DeviceBuffer colours_;  // On their way to the host.
    DeviceBuffer shades_;
    DeviceBuffer bins_;
};

}  // namespace juliascope
