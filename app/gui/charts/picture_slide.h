// The two lessons that are pictures, computed afresh at a slide's size.
#pragma once

#include "app/gui/charts/slide.h"
#include "render/export/export.h"

namespace juliascope {

// The scale of a caption, for which the typefaces must have been made.
constexpr float caption_scale = 2;

struct SplitSlide {
    Scene scene;
    std::array<Precision, 2> precisions;  // On the left, and on the right.
    double split = 0.5;                   // As a share of the width.
    bool marks_differences = false;
};

// Both return false if they were cancelled.
bool write_split_slide(const SplitSlide& slide, const Typefaces& typefaces, ImageFile& file,
                       ExportPool& pool);
bool write_divergence_slide(const Scene& scene, const LaunchSettings& launch,
                            const Typefaces& typefaces, ImageFile& file, ExportPool& pool);

// Such as "grid-stride, blocks of 32×8".
std::string divergence_subject(const LaunchSettings& launch);

}  // namespace juliascope
