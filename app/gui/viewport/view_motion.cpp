#include "app/gui/viewport/view_motion.h"

#include <algorithm>
#include <complex>
#include <utility>

namespace juliascope {
namespace {

constexpr double still_ms = 40;           // A drag seldom leaves two frames with no change.
constexpr double longest_frame_ms = 400;  // Changes that are further apart are leaps.

Offset fixed_place(const ViewMap& map, Size size) {
    const std::complex<double> place =
        std::complex(map.shift.x, map.shift.y) / std::complex(1 - map.scale_re, -map.scale_im);
    const Offset corner = offset_of(size.width, 0, size);
    return {std::clamp(place.real(), -corner.x, corner.x),
            std::clamp(place.imag(), -corner.y, corner.y)};
}

}  // namespace

void ViewMotion::note(const FrameRequest& request, double now_ms) {
    const double ms = now_ms - changed_at_ms_;
    if (request == latest_) {
        if (ms < still_ms) return;
        moving_ = false;
        zoom_rate_ = 0;
        return;
    }
    moving_ = ms < longest_frame_ms && costs_alike(latest_, request);
    const double last_rate = std::exchange(zoom_rate_, 0);
    focus_.reset();
    if (latest_.same_set(request) && latest_.scene.view.shear == request.scene.view.shear) {
        const ViewMap map = map_between(latest_.scene.view, request.scene.view);
        if (map.zoom() > 1 + 1e-6 && map.zoom() < 1e6 && map.distance() < 1e6)
            focus_ = fixed_place(map, request.size);
        if (focus_ && moving_) {
            const double rate = std::log(map.zoom()) / std::max(ms, 1.0);
            zoom_rate_ = last_rate > 0 ? std::lerp(last_rate, rate, 0.3) : rate;
        }
    }
    latest_ = request;
    changed_at_ms_ = now_ms;
}

bool costs_alike(const FrameRequest& before, const FrameRequest& now) {
    FrameRequest moved = before;
    moved.scene.view = now.scene.view;
    moved.scene.c = now.scene.c;
    moved.scene.k = now.scene.k;
    moved.scene.formula.parameters = now.scene.formula.parameters;
    moved.size = now.size;
    if (before.size.area() == 0 || moved != now) return false;
    const ViewMap map = map_between(before.scene.view, now.scene.view);
    const auto gap = [](const Decimal& a, const Decimal& b) {
        return a.to_double() - b.to_double();
    };
    return map.zoom() < 16 && map.zoom() > 1.0 / 16 &&
           map.distance() < 2 * std::max(1.0, map.zoom()) &&
           std::hypot(gap(before.scene.c.re, now.scene.c.re),
                      gap(before.scene.c.im, now.scene.c.im)) < 0.1;
}

}  // namespace juliascope
