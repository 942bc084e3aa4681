// The shape of a zoom's strip, which is an exponential map of the plane around the zoom's centre.
// A column is an angle, and each row is nearer to the centre by a steady factor, so that samples
// are squares. Zooming in only moves a frame down the strip, and spinning moves it sideways.
#pragma once

#include "render/film/animation.h"

namespace juliascope {

// Where a frame lies on the strip.
struct Pose {
    Pose() = default;
    explicit Pose(const View& view);

    // The angle from this pose to the other, by the shorter way.
    [[nodiscard]] double turn_to(const Pose& other) const;

    double log_span = 0;  // To base 2.
    double rotation = 0;  // In radians.
};

// Two plates are at most this far apart, unless they are neighbouring frames; see zoom_strip.h.
constexpr int most_frames_between_plates = 64;
constexpr double most_octaves_between_plates = 0.36;
constexpr double most_radians_between_plates = 0.1;
// Frames are blended from two plates while the next is painted.
constexpr int plates_held = 3;

struct StripLayout {
    // The film must have no obstacle.
    explicit StripLayout(const Animation& animation);

    // The row of level 0 that lies so many pixels from the centre of a frame.
    [[nodiscard]] double row_at(const Pose& pose, double pixels) const;
    // log₂ of the span of the frame whose corners lie on that row.
    [[nodiscard]] double log_span_at(double row) const;
    [[nodiscard]] double rows_an_octave() const;
    // The samples that are computed for each halving of the span.
    [[nodiscard]] double samples_an_octave() const;

    Size size;      // Of a frame.
    double corner;  // From a frame's centre to its corner, in pixels.
    Scene deepest;  // The film's closest frame, with a limit that suits every frame.
    double first_log_span;
    // Every multiple of this many frames has a plate. Bisection places the others.
    int block_frames;
    int columns;
    int band_rows;  // The strip is computed in bands of so many rows. Four make about an octave.
    int side;       // A plate's texel is the mean of side × side samples.
    double level_1_radius;  // In pixels. Nearer than this, every second sample is enough.
};

// Why the film cannot be made from a strip, as a sentence for the user. Empty if it can.
std::string obstacle_to_strip(const Animation& animation);

// The halvings of the span that the camera goes through, in and out.
double octaves_travelled(const Animation& animation);

}  // namespace juliascope
