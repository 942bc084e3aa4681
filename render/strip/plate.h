// Plates, and the frames that are blended from them. See zoom_strip.h.
#pragma once

#include <shared_mutex>

#include "render/strip/strip_device.h"
#include "render/strip/strip_layout.h"

namespace juliascope {

// A frame with a margin, in linear RGB in the device's memory. It is four pictures that lie half a
// pixel apart, so that the neighbours which shading compares are one pixel apart as usual.
struct Plate {
    int frame = -1;
    Pose pose;
    Size size;  // Of each of the four.
    Surface texels;
    Job job;  // It has the strip's precision and limit at that frame, and no reference orbits.
    std::shared_mutex in_use;
};

// The one or two plates of a frame. They are not painted over while this lives, so the thread that
// got it must drop it before it asks for another.
struct FramePlates {
    struct Part {
        std::shared_ptr<Plate> plate;
        std::shared_lock<std::shared_mutex> lock;
        double share;  // Of the frame's light.
    };

    std::vector<Part> parts;
    std::optional<int> gpu;  // Where they lie. None for the CPU.
    Job offered;             // A job that goes to that device.
    Warnings warnings;
};

// Each worker has its own, so frames are blended and copied while the next plate is painted.
class PlateBlender {
public:
    struct Request {
        Pose pose;
        Size size;
        PixelFormat format;
        bool dithers;
        bool for_video;  // The result is then Channel::yuv.
    };

    // The frame is in host memory, and good until the next call. Throws DeviceChanged.
    const Surface& blend(const FramePlates& plates, const Request& request, EngineWorker& worker);

private:
    std::optional<int> gpu_;
    Surface rgb_;  // A video's frame, before it is packed.
    Surface out_;
};

}  // namespace juliascope
