// Motion blur: the mean of several moments' pictures, in linear RGB.
#pragma once

#include <vector>

#include "render/paint/painting.h"

namespace juliascope {

class Exposure {
public:
    // Moments are painted in the format that this gives, so that they are rounded only once.
    static PixelFormat moment_format(PixelFormat of_frame) {
        return of_frame.is_linear() ? of_frame : PixelFormat{16, of_frame.transparent};
    }

    // Every moment must be in host memory, and of the same size.
    void add(const Surface& moment);

    [[nodiscard]] Surface mean(PixelFormat format, bool dithers) const;

private:
    Size size_;
    int moments_ = 0;
    std::vector<shading::LinearRgba> sums_;
};

}  // namespace juliascope
