#include "app/gui/motion/autopilot.h"

#include "app/gui/motion/dive.h"

namespace juliascope {
namespace {

// The dive gathers speed, so that the eye can follow its start, and yet 1e-300 is only minutes
// away.
constexpr double first_decades_per_second = 0.4;
constexpr double top_decades_per_second = 1.6;
// The target is known only to about a pixel, so the view never zooms in by more than this factor
// past the picture that the target was chosen in.
constexpr double most_zoom_unseen = 12;
// A slow machine's picture is sharper in a slower dive. So the speed is adjusted until
// ShownPicture::grain is about this, but stays above a least speed.
constexpr double wanted_grain = 1.9;
constexpr double least_decades_per_second = 0.2;

}  // namespace

void Autopilot::look(const View& view, const Layer& picture) {
    const Offset heading =
        target_ ? map_between(seen_, picture.view)(*target_) : map_between(view, picture.view)({});
    picture.surface.read_counts_into(counts_, {0, picture.surface.size().height});
    target_ = dive_target(picture.job, counts_, heading);
    seen_ = picture.view;
    since_look_ = {};
    lost_ = target_ ? 0 : lost_ + 1;
}

std::optional<std::string> Autopilot::advance(View& view, const ShownPicture& sight,
                                              double seconds) {
    const bool fresh = sight.picture.view != seen_ || (!target_ && sight.exact);
    if (!sight.picture.empty() && fresh && (since_look_.elapsed_ms() > 200 || !target_))
        look(view, sight.picture);
    if (lost_ > 0 && sight.exact)
        return "The autopilot sees no edge of the set. Zoom out, or raise the iteration limit.";
    if (view.span == Decimal(min_span)) return "The autopilot has reached the deepest zoom.";
    if (sight.beyond_precision) return "The autopilot stopped at the limit of this precision.";
    if (!target_) return std::nullopt;

    const ViewMap map = map_between(seen_, view);
    if (map.zoom() > most_zoom_unseen) return std::nullopt;
    const Offset target = map(*target_);
    // The newest picture may still be that of some other view.
    if (!(std::hypot(target.x, target.y) < 3)) {
        target_.reset();
        return std::nullopt;
    }
    flown_seconds_ += seconds;
    const double full_speed =
        std::lerp(top_decades_per_second, first_decades_per_second, std::exp(-flown_seconds_ / 15));
    pace_ = std::clamp(pace_ * std::pow(wanted_grain / std::clamp(sight.grain, 1.0, 8.0), seconds),
                       least_decades_per_second / full_speed, 1.0);
    const double decades = seconds * full_speed * pace_;
    const double pull = 1 - std::exp(-3 * decades);
    view = panned(zoomed(view, std::pow(10, -decades), target), {pull * target.x, pull * target.y});
    return std::nullopt;
}

}  // namespace juliascope
