// A picture that is ready to be painted: the job of all its samples, and how to colour them.
#pragma once

#include "render/colour/paint_params.h"
#include "render/colour/tables.h"
#include "render/compute/job.h"
#include "render/compute/surface.h"
#include "render/paint/colour_params.h"
#include "render/scene/pixel_format.h"

namespace juliascope {

// Some of a picture's pixels, to be painted from one surface of samples.
struct Patch {
    Rect painted;
    Rect held;  // The pixels whose samples the surface has. They include any neighbours needed.
    // The surface was computed for the opposite pixels of a mirrored picture, so it is read
    // backwards.
    bool turned = false;
    int top = 0;  // The picture's row that is the first in the surface of colours.
};

struct Painting {
    // `job` is the whole picture's, with one sample a pixel, and `view` is its view.
    Painting(const Job& job, const View& view, int samples_a_side,
             std::shared_ptr<const ColourTables> colour_tables);

    [[nodiscard]] Channels channels() const {
        return samples.channels_for(tables->colouring.channels());
    }
    // The pixels that painting needs on each side of a patch.
    [[nodiscard]] int margin() const { return tables->colouring.needs_neighbours() ? 1 : 0; }
    [[nodiscard]] Job samples_of(Rect pixels) const;

    // The result points to the tables in host memory. The painter adds the planes of the shades.
    [[nodiscard]] PaintParams params(const Surface& results, const Patch& patch,
                                     const Surface& colours) const;
    [[nodiscard]] shading::StackParams stack(const Patch& patch) const {
        return numbers.stack_for(format, patch.turned);
    }
    [[nodiscard]] std::size_t shade_count() const;
    // The memory for one sample's channels, and for its shades while it is painted.
    [[nodiscard]] std::size_t bytes_a_sample() const {
        return channels().bytes() + shade_count() * sizeof(float);
    }

    Size size;
    int side;  // A pixel has side × side samples.
    Job samples;
    ColourParams numbers{};
    PixelFormat format;
    bool for_video = false;  // An EngineWorker then gives Channel::yuv in place of the colours.
    std::shared_ptr<const ColourTables> tables;
};

// Which of the channels of finished colour a surface has.
Channel colour_channel(const Surface& colours);

}  // namespace juliascope
