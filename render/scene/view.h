// Moves a view about. The sums are done in as many digits as the zoom needs, so the point under
// the cursor stays put at any depth.
#pragma once

#include <cmath>

#include "render/base/size.h"
#include "render/scene/scene.h"

namespace juliascope {

// A place in a picture, from its centre, in units of its shorter side. y points up.
struct Offset {
    double x = 0;
    double y = 0;
};

// The offset of a position given in pixels from the top left corner.
Offset offset_of(double x, double y, Size size);

// An offset in the plane after the shear has stretched it, and the inverse of that.
Offset sheared(Offset offset, const Shear& shear);
Offset unsheared(Offset offset, const Shear& shear);

// log₂ of the longest and the shortest length in the plane that the picture's shorter side can
// stand for, in any direction. With no shear, both are log₂ of the span.
double log_longest_span(const View& view);
double log_shortest_span(const View& view);

DecimalPoint point_at(const View& view, Offset offset);

// Makes the point at `offset` the centre.
View panned(const View& view, Offset offset);

// Multiplies the span by `factor`, within its limits, and keeps the point at `fixed` in place.
View zoomed(const View& view, double factor, Offset fixed = {});

// Keeps the angle between -180 and 180.
View rotated(const View& view, double degrees);

// The view a share `t` of the way from `wide` to `narrow`. The span changes at a steady rate, about
// the one point that both views show in the same place.
View view_between(const View& wide, const View& narrow, double t);

Decimal clamped_span(const Decimal& span);

// Maps an offset p in one view to the offset of the same point in another: as complex numbers,
// scale × p + skew × conj(p) + shift.
struct ViewMap {
    double scale_re = 1;  // As a complex factor, this scales and turns.
    double scale_im = 0;
    Offset shift;
    double skew_re = 0;  // It is 0 between two views that have the same shear.
    double skew_im = 0;

    // The most that it magnifies in any direction.
    [[nodiscard]] double zoom() const {
        return std::hypot(scale_re, scale_im) + std::hypot(skew_re, skew_im);
    }
    [[nodiscard]] double distance() const { return std::hypot(shift.x, shift.y); }

    // Where a step of one span to the right, or upwards, leads in the other view.
    [[nodiscard]] Offset rightwards() const { return {scale_re + skew_re, scale_im + skew_im}; }
    [[nodiscard]] Offset upwards() const { return {skew_im - scale_im, scale_re - skew_re}; }

    Offset operator()(Offset p) const {
        return {rightwards().x * p.x + upwards().x * p.y + shift.x,
                rightwards().y * p.x + upwards().y * p.y + shift.y};
    }
};

ViewMap map_between(const View& from, const View& to);

// The share of a `screen`'s width and height that is the largest centred crop shaped like `image`.
Offset crop_share(Size screen, Size image);

// The view that shows, at the size `image`, just what that crop holds.
View cropped(const View& view, Size screen, Size image);
// The inverse of cropped(): the view in which the screen shows all of an image that has `view`.
View uncropped(const View& view, Size screen, Size image);

}  // namespace juliascope
