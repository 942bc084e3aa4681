// Makes the frames of a zoom from one strip, so that each point of the plane is iterated only once.
//
//   orbits ─► bands of the strip ─► plates ─► frames
//             (channels)            (colours)
//
// Colours depend on the frame: an outline keeps its width, and the palette moves on with the depth.
// But painting every frame from the strip would cost too much. So only some frames are painted,
// with a margin, as plates. Each other frame is the two plates around it, moved into place and
// cross-faded. Plates lie closer together where the zoom is fast or the colours change quickly.
#pragma once

#include "render/strip/plate_painter.h"

namespace juliascope {

// One thread at a time may use it. Frames may come in any order, but are quick only in their own.
class ZoomStrip {
public:
    // The film must have no obstacle_to_strip().
    ZoomStrip(const Animation& animation, EngineWorker& worker);

    // Fills `out`, in host memory, with the frame `number` as its camera sees it at `moment`, which
    // is within a quarter of a frame. With `for_video` that is Channel::yuv. Throws Cancelled.
    void make_frame(int number, double moment, PixelFormat format, bool for_video, Surface& out);

    // Of the part of the strip that the last frame came from.
    [[nodiscard]] Precision precision() const { return precision_; }
    [[nodiscard]] std::uint32_t limit() const { return limit_; }
    [[nodiscard]] const Warnings& warnings() const { return held_->painter.warnings(); }

private:
    // All that lies in the device's memory.
    struct Held {
        explicit Held(ZoomStrip& strip) : painter(strip.animation_, strip.layout_, strip.device_) {}

        PlatePainter painter;
        std::array<Plate, 2> plates;
        Surface rgb;  // A video's frame, before it is packed.
    };

    void try_frame(int number, double moment, PixelFormat format, bool for_video, Surface& out);
    const Pose& pose_of(int frame);
    bool may_share_plates(int from, int to);
    // The frames of the plates on either side of the step from `frame` to the next.
    std::array<int, 2> plates_around(int frame);
    [[nodiscard]] Size plate_size(int frame);
    const Plate& plate(int frame, int other_frame, PixelFormat format);
    [[nodiscard]] PlateView view_of(const Plate& plate, const Pose& pose, double share);

    const Animation& animation_;
    StripLayout layout_;
    StripDevice device_;
    std::unique_ptr<Held> held_;
    std::map<int, Pose> poses_;
    std::map<std::pair<int, int>, bool> verdicts_;  // Of may_share_plates().
    Precision precision_ = Precision::automatic;
    std::uint32_t limit_ = 0;
};

}  // namespace juliascope
