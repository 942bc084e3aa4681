// Has the device paint a viewport's exact picture, just as an export is painted. Once the picture
// rests it is painted with all its samples. Before that a device that can read the screen's memory
// paints it from the counts that are there, since a data-centre GPU runs CUDA far faster than it
// runs shaders.
#pragma once

#include "app/gui/viewport/viewport.h"
#include "render/paint/patch_painter.h"

namespace juliascope {

// A picture is at rest once it has not changed for this long.
constexpr double rest_ms = 150;

class Refiner {
public:
    explicit Refiner(Viewport& viewport)
        : viewport_(viewport), layer_(viewport.host().screen_memory) {}

    // Starts again if the picture, its colouring or the number of samples has changed. Throws
    // std::runtime_error if it fails for another cause than the device.
    void update(const Colouring& colouring, int samples, double ms);

    // The rows that are finished. They go on top of the viewport's layers.
    [[nodiscard]] const Layer& layer() const { return layer_; }

    [[nodiscard]] bool working() const { return wanted_; }
    // How soon it needs another update(), unless it will wake the window itself.
    [[nodiscard]] std::optional<double> due_in_ms() const;

private:
    struct Subject {
        int picture = 0;
        Colouring colouring;
        int samples = 1;

        bool operator==(const Subject&) const = default;
    };

    Painting painting(int samples);
    void paint_counts(Painter& painter);
    void paint_samples(double ms);

    Viewport& viewport_;
    Subject subject_;
    bool counts_painted_ = false;
    bool wanted_ = false;  // Whether samples are still to come.
    double due_at_ms_ = 0;
    bool started_ = false;
    std::shared_ptr<const ColourTables> tables_;
    Progress progress_;
    PatchPainter painter_{progress_};
    Layer layer_;
};

}  // namespace juliascope
