// The picture that a student's kernel has drawn, with its mistakes marked.
#pragma once

#include "app/gui/charts/colours.h"
#include "app/gui/lab/kernel_runs.h"
#include "render/gl/painter.h"

namespace juliascope {

class KernelLayer {
public:
    // It may be null.
    void set(const std::shared_ptr<const KernelPicture>& picture);

    // Whether it is of that very picture.
    [[nodiscard]] bool is_of(const FrameRequest& request) const {
        return picture_ && picture_->view.shown == request;
    }

    void draw(GlPainter& painter, const Placement& placement, const Colouring& colouring,
              const Job& shown) const;

private:
    std::shared_ptr<const KernelPicture> picture_;
    Layer layer_{allocate_pixel_buffer};
    Histogram histogram_{};
    Texture marks_{byte_texels};
};

}  // namespace juliascope
