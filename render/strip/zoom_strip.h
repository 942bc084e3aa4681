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

#include <deque>

#include "render/strip/plate_painter.h"

namespace juliascope {

// Any thread may use it. Frames may be asked for in any order, but are quick only in rising order.
class ZoomStrip {
public:
    // The film must have no obstacle_to_strip(). Nothing else may use `worker` meanwhile.
    ZoomStrip(const Animation& animation, EngineWorker& worker, PixelFormat format);

    // The frame's plates, which are painted if need be. They cover any moment within a quarter of a
    // frame. Throws Cancelled.
    FramePlates plates_of(int frame);
    // For a caller whose work has gone to another device than that of the plates.
    void follow_device(const Job& offered);

private:
    // All that lies in the device's memory.
    struct Held {
        explicit Held(ZoomStrip& strip) : painter(strip.animation_, strip.layout_, strip.device_) {}

        PlatePainter painter;
        std::deque<std::shared_ptr<Plate>> plates;  // The one that was used last comes last.
    };

    FramePlates try_plates_of(int frame);
    const Pose& pose_of(int frame);
    bool may_share_plates(int from, int to);
    // The frames of the plates on either side of the step from `frame` to the next.
    std::array<int, 2> plates_around(int frame);
    [[nodiscard]] Size plate_size(int frame);
    std::shared_ptr<Plate> plate(int frame);

    std::mutex mutex_;
    const Animation& animation_;
    StripLayout layout_;
    StripDevice device_;
    PixelFormat format_;
    std::unique_ptr<Held> held_;
    std::map<int, Pose> poses_;
    std::map<std::pair<int, int>, bool> verdicts_;  // Of may_share_plates().
};

}  // namespace juliascope
