#include "render/strip/strip_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/base/text.h"
#include "render/colour/linear_rgb.h"
#include "render/resample/strip_gather.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// A frame's corners get this share of the samples along each side that a direct frame would have.
// The rest of the frame lies nearer to the centre, and gets more.
constexpr double density_at_corners = 0.7;
constexpr int least_samples = 2;
constexpr double most_strip_bytes = 12.0 * (1 << 30);

// Every key's time, and some between each two.
std::vector<double> times_to_try(const Animation& animation) {
    std::vector<double> keys = animation.key_frames();
    keys.push_back(std::max<double>(keys.back(), animation.frames() - 1));
    const std::size_t between = std::max<std::size_t>(2, 32 / keys.size());
    std::vector<double> times{keys.back()};
    for (std::size_t key = 0; key + 1 < keys.size(); ++key) {
        for (std::size_t i = 0; i < between && keys[key] < keys[key + 1]; ++i) {
            const double share =
                i == 0 ? 0 : (static_cast<double>(i) - 0.1) / static_cast<double>(between);
            times.push_back(std::lerp(keys[key], keys[key + 1], share));
        }
    }
    return times;
}

// Three octaves of level 0, a third as much of the other levels, and the plates.
double bytes_needed(const StripLayout& layout) {
    const auto a_sample = static_cast<double>(layout.deepest.colouring.channels().bytes());
    return 3.3 * layout.samples_an_octave() * a_sample +
           plates_held * 1.7 * 4 * sizeof(shading::LinearRgba) *
               static_cast<double>(layout.size.area());
}

// StripLayout::block_frames: the longest step between plates that the zoom's mean speed allows,
// doubled for as long as it fits.
int block_for(const Animation& animation) {
    const double allowed =
        most_octaves_between_plates * (animation.frames() - 1) / octaves_travelled(animation);
    int frames =
        static_cast<int>(std::clamp<double>(allowed - 1e-3, 1, most_frames_between_plates));
    while (2 * frames <= most_frames_between_plates) frames *= 2;
    return frames;
}

}  // namespace

Pose::Pose(const View& view)
    : log_span(BigFloat(view.span).log2()), rotation(view.rotation_deg * std::numbers::pi / 180) {}

double Pose::turn_to(const Pose& other) const {
    return std::remainder(other.rotation - rotation, 2 * std::numbers::pi);
}

StripLayout::StripLayout(const Animation& animation)
    : size(animation.film().size),
      corner(std::hypot(size.width, size.height) / 2),
      deepest(animation.frame(0)),
      first_log_span(Pose(deepest.view).log_span),
      block_frames(block_for(animation)) {
    for (const double time : animation.key_frames()) {
        const Scene before = deepest;
        const Scene scene = animation.frame(time);
        if (Pose(scene.view).log_span < Pose(before.view).log_span) deepest = scene;
        for (const char* flag : {"max-iter", "auto-iter", "precision", "samples"})
            scene_field(flag).interpolate(deepest, {before, scene, 0.5});
    }
    const int samples = std::max(least_samples, deepest.samples);
    const double density = density_at_corners * samples;
    constexpr int coarsest = 1 << (strip_levels - 1);
    columns = coarsest * static_cast<int>(std::ceil(2 * std::numbers::pi * std::max(corner, 8.0) *
                                                    density / coarsest));
    band_rows = static_cast<int>(std::ceil(rows_an_octave() / 4));
    side = (2 * samples + 2) / 3;
    level_1_radius = density * corner / (2 * side);
}

double StripLayout::rows_an_octave() const {
    return columns * std::numbers::ln2 / (2 * std::numbers::pi);
}

double StripLayout::samples_an_octave() const {
    return columns * rows_an_octave() * (1 + 1.0 / 4 + 1.0 / 16);
}

double StripLayout::row_at(const Pose& pose, double pixels) const {
    return (first_log_span - pose.log_span + std::log2(corner / pixels)) * rows_an_octave();
}

double StripLayout::log_span_at(double row) const {
    return first_log_span - row / rows_an_octave();
}

double octaves_travelled(const Animation& animation) {
    std::vector<double> times = times_to_try(animation);
    std::ranges::sort(times);
    double octaves = 0;
    for (std::size_t i = 1; i < times.size(); ++i)
        octaves += std::abs(Pose(animation.view(times[i])).log_span -
                            Pose(animation.view(times[i - 1])).log_span);
    return octaves;
}

std::string obstacle_to_strip(const Animation& animation) {
    const Scene first = animation.frame(0);
    int changes_of_orbits = 0;
    for (const double time : times_to_try(animation)) {
        const Scene scene = animation.frame(time);
        if (!same_set(scene, first) || scene.escape_radius != first.escape_radius ||
            scene.tolerance != first.tolerance)
            return "a strip shows one set, but this film changes c, the formula or what ends an "
                   "orbit.";
        if (scene.view.center != first.view.center)
            return "a strip is for a zoom on a fixed centre, but this film's centre moves.";
        if (scene.view.shear != first.view.shear)
            return "a strip has one shear, but this film's shear changes.";
        const Scene soon = animation.frame(time + 0.25);
        if (animation.film().moments > 1 &&
            (std::abs(Pose(soon.view).log_span - Pose(scene.view).log_span) > 0.25 ||
             std::abs(std::remainder(soon.view.rotation_deg - scene.view.rotation_deg, 360)) > 5))
            return "motion blur from a strip needs a slower film: at most one halving and 20 "
                   "degrees a frame.";
        const bool on_key = std::ranges::binary_search(animation.key_frames(), time);
        if (!on_key && soon.colouring.orbit_needs() != scene.colouring.orbit_needs() &&
            ++changes_of_orbits > 1)
            return "a strip keeps what its orbits gave, but this film moves an orbit trap.";
    }
    if (octaves_travelled(animation) == 0) return "a strip is for a zoom, and this film has none.";
    if (const double bytes = bytes_needed(StripLayout(animation)); bytes > most_strip_bytes) {
        return fmt::format(
            "this strip would take {} GiB of memory, and the limit is {}. Lower the size or the "
            "samples.",
            short_number(bytes / (1 << 30)), most_strip_bytes / (1 << 30));
    }
    return "";
}

}  // namespace juliascope
