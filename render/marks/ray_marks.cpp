#include "render/marks/ray_marks.h"

#include <fmt/format.h>

#include <array>

#include "render/base/text.h"
#include "render/dynamics/traits.h"
#include "render/find/critical_orbit.h"
#include "render/rays/equipotentials.h"
#include "render/rays/periodic_points.h"
#include "render/rays/traced_ray.h"

namespace juliascope {
namespace {

constexpr Rgb equipotential_colour{190, 215, 255};
constexpr Rgb periodic_colour{255, 160, 70};

constexpr double neutral_margin = 1e-9;  // Within this of 1, a multiplier's size counts as 1.

// Three significant digits of its size, as in "0.55+1.06i", or enough to show that the size is
// not 1.
std::string multiplier_label(Point multiplier) {
    const double from_one = std::abs(std::abs(multiplier) - 1);
    const double detail = std::min(std::max(std::abs(multiplier), 0.1) / 100,
                                   from_one > neutral_margin ? from_one : 1);
    const double unit = std::pow(10, std::floor(std::log10(detail * (1 + 1e-12))));
    const double re = std::round(multiplier.real() / unit) * unit + 0.0;
    const double im = std::round(multiplier.imag() / unit) * unit;
    const std::string text = im == 0   ? fmt::format("{:.11g}", re)
                             : re == 0 ? fmt::format("{:.11g}i", im)
                                       : fmt::format("{:.11g}{:+.11g}i", re, im);
    return "λ = " + replaced(text, "-", "−");
}

class RayMarker {
public:
    RayMarker(Pen& pen, const Scene& scene, Size picture, int power,
              const std::atomic<bool>& cancel)
        : pen_(pen),
          scene_(scene),
          sight_(Sight::of(scene.view, picture)),
          plane_{power, scene.formula.plane,
                 BigPoint::of(scene.c, BigFloat::bits_for(places_of(scene.c))), &cancel} {}

    void add_rays() {
        const std::optional<Parabolic> exact_c = parabolic();
        std::vector<std::pair<std::string, std::vector<Offset>>> first_parts;
        for (const ExternalAngle& angle : parse_angles(scene_.marks.rays)) {
            const TracedRay ray = trace_ray(kept_walk(plane_, angle), sight_, exact_c);
            const auto lines = lines_in_view(ray.curves, sight_, scene_.view);
            for (const std::vector<Offset>& line : lines) pen_.line(line, {});
            if (!lines.empty()) first_parts.emplace_back(angle.text(), lines.front());
            if (ray.end == TracedRay::End::crashes) {
                pen_.warn(
                    fmt::format("The ray {} ends at a critical point or a preimage of one, since "
                                "this Julia set is not connected.",
                                quote(angle.text())));
            } else if (ray.end == TracedRay::End::stops_short) {
                pen_.warn(
                    fmt::format("The last part of the ray {} is left out. It nears its landing "
                                "point too slowly to be followed as finely as this view needs.",
                                quote(angle.text())));
            }
        }
        pen_.next_layer();
        for (const auto& [text, line] : first_parts) add_angle(text, line);
    }

    void add_periodic_points() {
        constexpr std::size_t most_labelled = 30;
        const int period = scene_.marks.periodic;
        if (plane_.is_map())
            return pen_.warn("Periodic points are not drawn on the map, where each c has its own.");
        const ViewMap to_view = sight_to_view(scene_.view, sight_);
        std::vector<std::pair<Offset, Point>> shown;
        for (const PeriodicPoint& point : periodic_points(plane_, period, parabolic())) {
            if (sight_.misses(sight_.offset_of(big_point(point.z)), -20)) continue;
            const BigPoint z = sight_.log_pixel > -20
                                   ? big_point(point.z)
                                   : refined(point, plane_, period, sight_.centre.re.bits());
            const Point at = nearest_double(sight_.offset_of(z) * wide_exp2(-sight_.log_radius));
            const Offset place = to_view({at.real(), at.imag()});
            if (is_inside(place, {})) shown.emplace_back(place, point.multiplier);
        }
        for (const auto& [place, multiplier] : shown)
            pen_.dot(place, 0.007, {periodic_colour}, std::abs(multiplier) > 1 + neutral_margin);
        pen_.next_layer();
        if (shown.size() > most_labelled) {
            return pen_.warn(
                fmt::format("Multipliers are written for at most {} points, and this view has {}.",
                            most_labelled, shown.size()));
        }
        for (const auto& [place, multiplier] : shown) {
            // It goes to the right of its dot, or else to the first other side that has room.
            const std::string text = multiplier_label(multiplier);
            const double gap = 0.012 * pen_.boldness() + 0.3 * pen_.letter_height();
            const Offset aside{gap + pen_.width_of(text) / 2, gap + pen_.letter_height() / 2};
            const std::array<Offset, 4> sides{
                {{aside.x, 0}, {-aside.x, 0}, {0, aside.y}, {0, -aside.y}}};
            if (std::ranges::none_of(sides, [&, dot = place](Offset side) {
                    return write_if_clear(text, {dot.x + side.x, dot.y + side.y},
                                          {periodic_colour});
                }))
                pen_.warn("Some multipliers have no room. Zoom in, or lower the text size.");
        }
    }

private:
    struct Box {
        Offset middle;
        Offset half;
    };

    [[nodiscard]] std::optional<Parabolic> parabolic() const {
        return plane_.is_map() ? std::nullopt : as_parabolic(plane_.power, scene_.c, plane_.cancel);
    }

    [[nodiscard]] bool is_inside(Offset place, Offset margin) const {
        return std::abs(place.x) + margin.x < pen_.corner().x &&
               std::abs(place.y) + margin.y < pen_.corner().y;
    }

    // Writes the text only if it is wholly in the picture, and clear of the earlier ones.
    bool write_if_clear(const std::string& text, Offset middle, const Pen::Colour& colour) {
        const double margin = 0.3 * pen_.letter_height();
        const Offset half{pen_.width_of(text) / 2 + margin, pen_.letter_height() / 2 + margin};
        const auto overlaps = [&](const Box& box) {
            return std::abs(box.middle.x - middle.x) < box.half.x + half.x &&
                   std::abs(box.middle.y - middle.y) < box.half.y + half.y;
        };
        if (!is_inside(middle, {half.x + margin, half.y + margin}) ||
            std::ranges::any_of(written_, overlaps))
            return false;
        written_.push_back({middle, half});
        pen_.text(text, middle, Drawing::Align::middle, colour);
        return true;
    }

    // It stands beside the ray, at the first place that has room for it.
    void add_angle(const std::string& text, const std::vector<Offset>& line) {
        constexpr std::size_t longest_text = 15;
        constexpr double stride = 0.004;
        if (text.size() > longest_text) return;
        const Offset half{pen_.width_of(text) / 2, pen_.letter_height() / 2};
        const double gap = 0.7 * pen_.letter_height();
        for (std::size_t i = 1; i < line.size(); ++i) {
            const Offset way{line[i].x - line[i - 1].x, line[i].y - line[i - 1].y};
            const double length = std::hypot(way.x, way.y);
            const Offset aside{way.y / length, -way.x / length};
            const double reach = gap + std::abs(aside.x) * half.x + std::abs(aside.y) * half.y;
            for (int step = 0; step * stride < std::min(length, 100.0); ++step) {
                const double share = step * stride / length;
                const Offset middle{line[i - 1].x + share * way.x + reach * aside.x,
                                    line[i - 1].y + share * way.y + reach * aside.y};
                if (write_if_clear(text, middle, {})) return;
            }
        }
    }

    Pen& pen_;
    const Scene& scene_;
    Sight sight_;
    RayPlane plane_;
    std::vector<Box> written_;
};

}  // namespace

void add_ray_marks(Pen& pen, const Scene& scene, Size picture, const std::atomic<bool>& cancel) {
    const Marks& marks = scene.marks;
    if (marks.rays.empty() && marks.equipotentials.empty() && marks.periodic == 0) return;
    const int power = perturbed_power(scene.formula);
    if (power == 0) {
        return pen.warn(
            "Rays, equipotentials and periodic points are drawn only for z^n + c, with no "
            "projection.");
    }
    if (!marks.equipotentials.empty()) {
        for (const Contour& line : equipotentials_of(
                 scene, power, picture, parse_potentials(marks.equipotentials), &cancel))
            pen.line(line, {equipotential_colour}, 0.5);
        pen.next_layer();
    }
    RayMarker marker(pen, scene, picture, power, cancel);
    if (!marks.rays.empty()) marker.add_rays();
    if (marks.periodic > 0) marker.add_periodic_points();
    pen.next_layer();
}

}  // namespace juliascope
