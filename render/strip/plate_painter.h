// Paints pictures from a strip with the colours of a film's frames. It uses the device's usual
// painter, so every kind of layer works as it does in a direct frame.
#pragma once

#include "render/strip/strip_bands.h"

namespace juliascope {

// A frame with a margin, in linear RGB in the device's memory. It is four pictures that lie half a
// pixel apart, so that the neighbours which shading compares are one pixel apart as usual.
struct Plate {
    int frame = -1;
    Size size;  // Of each of the four.
    Surface texels;
    Job job;  // It has the strip's precision and limit at that frame, and no reference orbits.
};

class PlatePainter {
public:
    PlatePainter(const Animation& animation, const StripLayout& layout, StripDevice& device)
        : animation_(animation), layout_(layout), device_(device), bands_(layout, device) {}

    // Fills `plate` for its frame and size, with the colours that frames of that format would have.
    void paint(Plate& plate, PixelFormat format);
    // Whether a cross-fade from the colours of one frame to those of another looks like the frame
    // half way. It tries that on a few thousand points.
    bool fades_well(int from, int to);

    [[nodiscard]] const Warnings& warnings() const { return bands_.warnings(); }

private:
    struct FrameColours {
        Job job;
        View view;
        std::shared_ptr<const ColourTables> tables;
    };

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
};

}  // namespace juliascope
