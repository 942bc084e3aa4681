// Paints pictures from a strip with the colours of a film's frames. It uses the device's usual
// painter, so every kind of layer works as it does in a direct frame.
#pragma once

#include "render/strip/plate.h"
#include "render/strip/strip_bands.h"

namespace juliascope {

class PlatePainter {
public:
    PlatePainter(const Animation& animation, const StripLayout& layout, StripDevice& device)
        : animation_(animation), layout_(layout), device_(device), bands_(layout, device) {}

    // Fills `plate` for its frame and size, with the colours that frames of that format would have.
    void paint(Plate& plate, PixelFormat format);
    // Whether a cross-fade from the colours of one frame to those of another looks like the frame
    // half way. It tries that on a few thousand points.
    bool fades_well(int from, int to);
    // Starts to plan the colours of a frame that will probably be needed.
    void expect(int frame);

    [[nodiscard]] const Warnings& warnings() const { return bands_.warnings(); }

private:
    struct FrameColours {
        Job job;
        View view;
        std::shared_ptr<const ColourTables> tables;
    };

    Scene with_strips_plan(Scene scene);
    const FrameColours& colours_of(int frame);
    [[nodiscard]] Painting painting_of(int frame, Size image, int samples,
                                       const StripGather& gather);
    // `gather` places the samples of the whole painting. `top` is its first row in `out`.
    void paint_rows(const Painting& painting, const StripGather& gather, const Surface& out,
                    int top);

    const Animation& animation_;
    const StripLayout& layout_;
    StripDevice& device_;
    StripBands bands_;
    std::map<int, FrameColours> colours_;
    int last_expected_ = -1;
};

}  // namespace juliascope
