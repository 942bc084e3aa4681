// The rows of the Export tab that say what a picture's file holds.
#pragma once

#include "app/gui/panels/panels.h"
#include "render/export/image_file.h"

namespace juliascope {

class FileForm {
public:
    // It shows, and gives, only what that format can have.
    FileOptions draw(Widgets& ui, ImageFormat format);

    void adopt(PixelFormat pixels) { pixels_ = pixels; }

private:
    PixelFormat pixels_;
    Field field_ = Field::count;
    bool sidecar_ = false;
    double quality_ = default_jpeg_quality;
};

}  // namespace juliascope
