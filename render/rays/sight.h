// The disc of the plane that a picture shows, and the parts of curves that cross it.
#pragma once

#include <vector>

#include "render/base/size.h"
#include "render/rays/ray_plane.h"
#include "render/scene/view.h"

namespace juliascope {

struct Sight {
    // The disc around all that the view shows at that size.
    static Sight of(const View& view, Size picture);

    [[nodiscard]] Wide offset_of(const BigPoint& z) const { return wide(z - centre); }
    // Whether the disc of that radius, at that offset from the centre, is wholly out of sight.
    [[nodiscard]] bool misses(Wide offset, double log_size) const;
    // Whether a gently bent curve between those two offsets may be in sight.
    [[nodiscard]] bool nears(Wide from, Wide to) const;

    BigPoint centre;
    double log_radius;  // log₂, as all lengths here.
    double log_pixel;
};

// Lengths are in radii of the Sight, and places are from its centre.
struct CurvePoint {
    Point at;
    double room;  // About how far the set is from here.
};

using Curve = std::vector<CurvePoint>;
using Curves = std::vector<Curve>;

// Where a point of a curve for Sight::of(view) lies in the picture.
ViewMap sight_to_view(const View& view, const Sight& sight);
std::vector<std::vector<Offset>> lines_in_view(const Curves& curves, const Sight& sight,
                                               const View& view);

// The ends of a piece of curve. A tangent points back along it, and its length is the room.
struct CurveEnd {
    Wide offset;
    Wide tangent;
};

// Joins pieces into polylines, to a fraction of a pixel. It leaves out those that are out of sight.
class CurvePen {
public:
    explicit CurvePen(Sight its_sight) : sight(std::move(its_sight)) {}

    // The cubic that has those two directions.
    void bend(const CurveEnd& from, const CurveEnd& to);
    // `from` may be any number of radii away.
    void line(const CurveEnd& from, const CurveEnd& to);
    void lift();
    [[nodiscard]] Curves curves();

    const Sight sight;

private:
    void add(CurvePoint point);

    Curves curves_;
    Curve open_;
};

}  // namespace juliascope
