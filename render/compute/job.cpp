#include "render/compute/job.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <utility>

#include "render/core/short_step.h"
#include "render/dynamics/attractors.h"
#include "render/formula/program.h"
#include "render/numbers/big_point.h"
#include "render/orbit/float_pair.h"
#include "render/scene/view.h"
#include "render/shade/reductions.h"

namespace juliascope {
namespace {

static_assert(caught_count > max_iteration_limit + (1U << 20));

// The steps in the plane for one length rightwards and upwards on the screen.
struct ScreenSteps {
    // `turned` is the step to the right before the shear.
    ScreenSteps(Complex<double> turned, const Shear& shear) {
        const Offset to_right = sheared({turned.re, turned.im}, shear);
        const Offset to_top = sheared({-turned.im, turned.re}, shear);
        right = {to_right.x, to_right.y};
        up = {to_top.x, to_top.y};
    }

    Complex<double> right{};
    Complex<double> up{};
};

void aim_pixels(Job& job, const View& view, Size image) {
    const BigFloat pixel = BigFloat(view.span) / BigFloat(image.shorter());
    const ScreenSteps steps({(pixel * BigFloat::cos_degrees(view.rotation_deg)).to_double(),
                             (pixel * BigFloat::sin_degrees(view.rotation_deg)).to_double()},
                            view.shear);
    job.pixel = steps.right;
    job.pixel_up = steps.up;
}

// The steps for one span, in units of 2^exponent.
std::pair<ScreenSteps, int> span_steps(const View& view) {
    long exponent = 0;
    const double length = mpfr_get_d_2exp(&exponent, BigFloat(view.span).get(), MPFR_RNDN);
    return {ScreenSteps({length * BigFloat::cos_degrees(view.rotation_deg).to_double(),
                         length * BigFloat::sin_degrees(view.rotation_deg).to_double()},
                        view.shear),
            static_cast<int>(exponent)};
}

void aim_derivative(TraceRules& rules, const View& view) {
    const Wide span = span_rightwards(view);
    rules.span = span.digits;
    rules.span_up = span_upwards(view);
    rules.span_exponent = span.exponent;
    if (view.shear.exists()) {
        rules.up_over_right =
            times(product(rules.span_up, {rules.span.re, -rules.span.im}), 1 / norm(rules.span));
    }
}

// The step for an offset p is a p + b conj(p). This gives |a| + sign × |b|.
double extreme_step(Complex<double> right, Complex<double> up, double sign) {
    return (std::hypot(right.re + up.im, right.im - up.re) +
            sign * std::hypot(right.re - up.im, right.im + up.re)) /
           2;
}

}  // namespace

Wide span_rightwards(const View& view) {
    const auto [steps, exponent] = span_steps(view);
    return widened(steps.right, exponent);
}

Complex<double> span_upwards(const View& view) {
    const auto [steps, exponent] = span_steps(view);
    return times(steps.up, std::ldexp(1.0, exponent - widened(steps.right, exponent).exponent));
}

double Job::longest_step() const {
    return extreme_step(pixel, pixel_up, 1);
}

double Job::shortest_step() const {
    return extreme_step(pixel, pixel_up, -1);
}

Channels Job::channels_for(Channels of_colouring) const {
    // The job may be for a colouring with more layers, which had another texture traced.
    const bool reads_orbits =
        of_colouring.has(Channel::reductions) || of_colouring.has(Channel::pattern);
    const int reduced = reads_orbits && reductions ? reductions->size : 0;
    of_colouring = of_colouring.without(Channel::reductions)
                       .with(Channel::reductions, reduced > 0)
                       .with(Channel::more_reductions, reduced > 4)
                       .with(Channel::pattern, reads_orbits && texture.kind != TextureKind::none);
    if (!program || method() == Method::perturbed) return of_colouring;
    // A formula's distance estimates are blended across its last step.
    const bool estimates = of_colouring.has(Channel::distance) || of_colouring.has(Channel::normal);
    const bool has_fates = program->settles || program->has_several_starts();
    return of_colouring.with(Channel::basin, has_fates)
        .with(Channel::fate,
              has_fates && (fills_inside || of_colouring.need_tracing() || reduced > 0))
        .with(Channel::fraction, estimates)
        .with(Channel::pattern, fills_inside)
        .with(Channel::inner_basin, fills_inside);
}

Job Job::part(Rect area) const {
    Job job = *this;
    job.rect = {rect.x + area.x * stride.width, rect.y + area.y * stride.height, area.size};
    return job;
}

Job Job::sampled(Size cell) const {
    const Size cells{divide_up(size().width, cell.width), divide_up(size().height, cell.height)};
    Job job = part({cell.width / 2, cell.height / 2, cells});
    job.stride = {stride.width * cell.width, stride.height * cell.height};
    return job;
}

Job Job::every_sample(const View& view, int samples) const {
    return resized(view, {image.width * samples, image.height * samples});
}

Job Job::resized(const View& view, Size new_image) const {
    Job job = *this;
    job.image = new_image;
    aim_pixels(job, view, job.image);
    job.rect = {0, 0, job.image};
    job.stride = {1, 1};
    return job;
}

Job Job::without_shortcuts() const {
    Job job = *this;
    job.symmetric = false;
    job.trap = {};
    job.more_traps.clear();
    job.finds_repeats = false;
    return job;
}

bool Job::mirrored() const {
    const auto centred = [](int first, int count, int step, int whole) {
        return 2 * first + (count - 1) * step == whole - 1;
    };
    return symmetric && polar_columns == 0 && !is_deep(precision) && center.re == 0 &&
           center.im == 0 && size().height > 1 &&
           centred(rect.x, size().width, stride.width, image.width) &&
           centred(rect.y, size().height, stride.height, image.height);
}

int Job::rows_to_compute() const {
    return mirrored() ? divide_up(size().height, 2) : size().height;
}

Job plain_job(const Scene& scene, Size image, Precision precision) {
    if (precision == Precision::automatic) throw std::logic_error("a job needs a fixed precision");
    const BigFloat radius(scene.radius_of_powers());
    const DecimalPoint least = scene.formula.plane == Plane::dynamic ? scene.c : DecimalPoint{};
    const BigFloat least_re(least.re);
    const BigFloat least_im(least.im);

    Job job;
    job.precision = precision;
    job.c = plain(nearest_double(scene.c));
    job.k = plain(nearest_double(scene.k));
    job.center = plain(nearest_double(scene.view.center));
    aim_pixels(job, scene.view, image);
    aim_derivative(job.rules, scene.view);
    job.radius_squared =
        std::max(radius * radius, least_re * least_re + least_im * least_im).to_double();
    job.max_iter = scene.max_iter;
    job.budget = scene.max_iter;
    job.image = image;
    job.rect = {0, 0, image};
    return job;
}

template <typename T>
Frame<T> make_frame(const Job& job, Rect area, Pixels out) {
    if (job.size().area() > max_job_pixels) throw std::logic_error("a job has too many pixels");
    const Rect in_image = job.part(area).rect;
    Frame<T> frame{};
    frame.c = rounded<T>(job.c);
    frame.radius_squared = static_cast<T>(job.radius_squared);
    frame.budget = job.budget;
    frame.max_iter = job.max_iter;

    frame.width = static_cast<std::uint32_t>(area.size.width);
    frame.height = static_cast<std::uint32_t>(area.size.height);
    frame.center = rounded<T>(job.center);
    frame.pixel = rounded<T>(job.pixel);
    frame.pixel_up = rounded<T>(job.pixel_up);
    frame.first_u = static_cast<T>(in_image.x - (job.image.width - 1) / 2.0);
    frame.first_v = static_cast<T>((job.image.height - 1) / 2.0 - in_image.y);
    if (job.polar_columns > 0) {
        frame.first_u = static_cast<T>(in_image.x - job.polar_columns / 2.0);
        frame.first_v = static_cast<T>(-in_image.y);
        frame.polar_step = static_cast<T>(2 * std::numbers::pi / job.polar_columns);
        frame.polar_radius = static_cast<T>(job.polar_radius);
    }
    frame.stride_u = static_cast<T>(job.stride.width);
    frame.stride_v = static_cast<T>(job.stride.height);

    frame.pitch = static_cast<std::uint32_t>(job.size().width);
    const std::uint32_t first =
        frame.index(static_cast<std::uint32_t>(area.x), static_cast<std::uint32_t>(area.y));
    frame.out = out.from(first);
    // The middle row of an odd height is computed, not mirrored: `mirror` could wrap below 0 there.
    if (job.mirrored() && area.y < job.size().height / 2) {
        frame.mirror = static_cast<std::uint32_t>(job.size().area()) - 1 - 2 * first;
    }
    frame.fraction_scale = {static_cast<float>(frame.radius_squared), std::max(job.degree, 2)};

    frame.can_batch = job.can_batch;
    frame.trap = {rounded<T>(job.trap.center), static_cast<T>(job.trap.radius_squared)};
    if constexpr (std::is_floating_point_v<T>) {
        frame.can_shorten = short_steps_are_exact(frame.c, frame.radius_squared);
        frame.half_c_im = frame.c.im / 2;
    }
    return frame;
}

template <typename T>
DirectLoop<T> make_direct_loop(const Job& job, Rect area, Pixels out) {
    const Program& program = *job.program;
    DirectLoop<T> loop{};
    loop.frame = make_frame<T>(job, area, out);
    loop.k = rounded<T>(job.k);
    copy_parameters(program.in<T>().parameters, loop.parameters);
    loop.has_degree = job.degree > 0;
    loop.may_leap = job.can_batch && program.is_cheap();
    loop.overflow_lasts = program.only_converges && program.must_contract;
    loop.first_prev = program.must_contract && !program.uses_prev ? T{0x1p60} : T{0};

    loop.max_iter = job.max_iter;
    loop.is_preview = job.budget < job.max_iter;

    loop.has_shortcuts = job.finds_repeats;
    if (job.trap.exists()) loop.traps[loop.trap_count++] = loop.frame.trap;
    for (const auto& [center, radius_squared] : job.more_traps)
        loop.traps[loop.trap_count++] = {rounded<T>(center), static_cast<T>(radius_squared)};
    // An odd length meets a trap at each point of most cycles in turn.
    const int length =
        loop.may_leap ? 64 : std::clamp(600 / (program.in<T>().step.cost() + 10), 2, 32);
    loop.round_steps = static_cast<std::uint32_t>(length) | (job.trap.exists() ? 1U : 0U);

    loop.attractors = attractors_of<T>(job);
    loop.attractors.is_radial = program.symmetry_center.has_value();
    loop.attractors.center = rounded<float>(program.symmetry_center.value_or(Complex<double>{}));
    loop.start_count = std::max(1U, static_cast<std::uint32_t>(program.families.size()));
    std::ranges::copy(program.families, loop.families);
    return loop;
}

template <typename T>
Attractors<T> attractors_of(const Job& job) {
    return job.attractors ? job.attractors->view<T>() : Attractors<T>{};
}

template Attractors<float> attractors_of(const Job&);
template Attractors<double> attractors_of(const Job&);
template DirectLoop<float> make_direct_loop(const Job&, Rect, Pixels);
template DirectLoop<double> make_direct_loop(const Job&, Rect, Pixels);
template Frame<float> make_frame(const Job&, Rect, Pixels);
template Frame<double> make_frame(const Job&, Rect, Pixels);
template Frame<FloatPair> make_frame(const Job&, Rect, Pixels);

}  // namespace juliascope
