#include "app/gui/viewport/pass_chooser.h"

namespace juliascope {
namespace {

constexpr double probe_cell = 8;
constexpr double draft_cell = 3;
constexpr double coarsest_cell = 16;
// Previews give up on a pixel after this many steps, so that they come soon at any limit.
constexpr std::uint32_t preview_budget = 20'000;

constexpr double frame_ms = 12;  // A pass that is so quick is shown in the frame that asked for it.
constexpr double preview_ms = 50;
constexpr double longest_preview_ms = 400;
constexpr double slow_ms = 300;

double pixels_of(const Job& job) {
    return static_cast<double>(job.size().width) * job.rows_to_compute();
}

// Beside a small copy of the Mandelbrot set most counts are a few lead-ins, and are mostly skipped.
std::uint32_t budget_for_previews(const Job& job) {
    const double lead_ins = job.deep ? 4 : 1;
    return static_cast<std::uint32_t>(
        std::min<double>(job.budget, preview_budget + lead_ins * job.lead_in));
}

// Whether the job's budget is so far above a preview's that previews say little about the exact
// pass's time.
bool outlasts_previews(const Job& job) {
    return job.budget > 4.0 * budget_for_previews(job);
}

// A longer pass has more pixels, but meanwhile the zoom enlarges the last preview for longer. The
// picture is sharpest if the view grows by a factor of √e during each pass.
double time_for_preview_ms(const ViewMotion& motion) {
    if (motion.zoom_rate() == 0) return preview_ms;
    return std::clamp(0.5 / motion.zoom_rate(), preview_ms, longest_preview_ms);
}

// What is left on screen after a zoom by that factor.
Rect still_shown(Size image, Offset focus, double zoom) {
    const auto range = [&](int length, double offset) {
        const double fixed = length / 2.0 + offset * image.shorter();
        const auto edge = [&](double at) {
            return std::clamp(fixed + (at - fixed) / zoom, 0.0, 1.0 * length);
        };
        const int first = std::min(static_cast<int>(edge(0)), length - 1);
        return std::pair{first, std::max(1, static_cast<int>(std::ceil(edge(length))) - first)};
    };
    const auto [x, width] = range(image.width, focus.x);
    const auto [y, height] = range(image.height, -focus.y);
    return {x, y, {width, height}};
}

}  // namespace

// The shorter side is the view's span. The longer is rounded up, to cover the screen.
Job preview_of(const Job& job, const View& view, double cell) {
    const std::int64_t before = job.image.shorter();
    const std::int64_t shorter = std::max(1LL, std::llround(static_cast<double>(before) / cell));
    const auto scaled = [&](int length) {
        return static_cast<int>(divide_up(length * shorter, before));
    };
    Job preview = job.resized(view, {scaled(job.image.width), scaled(job.image.height)});
    preview.budget = budget_for_previews(job);
    return preview;
}

void PassChooser::begin(Size size, bool costs_as_before) {
    shorter_ = size.shorter();
    if (!costs_as_before) costs_.forget();
    finest_cell_ = HUGE_VAL;
    previewed_ = false;
}

std::optional<Pass> PassChooser::next(const Situation& now) const {
    const bool may_finish = now.planned && !now.previews_only;
    if (now.surely_quick && now.planned)
        return may_finish ? std::optional(exact_pass(now)) : std::nullopt;
    if (now.surely_quick && !previewed_) {
        Pass whole = pass_for(Pass::Kind::preview, now.job);
        whole.sure = true;
        return whole;
    }
    if (!costs_.known() && !previewed_)
        return pass_for(Pass::Kind::probe, preview_of(now.job, now.view, probe_cell));
    if (!previewed_) return first_pass(now);
    if (now.motion.moving()) return std::nullopt;

    const auto draft = [&](double cell) {
        return pass_for(Pass::Kind::draft, preview_of(now.job, now.view, cell));
    };
    if (expected_ms(now.job) > slow_ms && std::min(now.grain(), finest_cell_) > 1.5 * draft_cell)
        return draft(draft_cell);
    if ((!now.planned || outlasts_previews(now.job)) && finest_cell_ > 1) return draft(1);
    return may_finish ? std::optional(exact_pass(now)) : std::nullopt;
}

Pass PassChooser::first_pass(const Situation& now) const {
    const std::optional<Job> rough =
        now.motion.moving() && may_want_float(now.job.image) ? now.job_in_float() : std::nullopt;
    const double worth_waiting_ms = now.motion.moving() ? preview_ms : quick_ms;
    if (!rough && now.planned && !now.previews_only && !outlasts_previews(now.job) &&
        expected_ms(now.job) < worth_waiting_ms)
        return exact_pass(now);

    const Job& job = rough ? *rough : now.job;
    const double whole_ms = expected_ms(job, rough.has_value());
    const double cell =
        std::clamp(std::sqrt(whole_ms / time_for_preview_ms(now.motion)), 1.0, coarsest_cell);
    const double wait_ms = std::min(whole_ms / (cell * cell), longest_preview_ms) - 2 * frame_ms;
    const double zoom = std::exp(std::clamp(now.motion.zoom_rate() * wait_ms, 0.0, 0.5));
    Job preview = preview_of(job, now.view, cell / zoom);
    if (zoom > 1) preview = preview.part(still_shown(preview.image, *now.motion.focus(), zoom));
    Pass pass = pass_for(Pass::Kind::preview, preview, rough.has_value());
    pass.ahead = zoom > 1;
    return pass;
}

// A mirrored job would lose half its speed in parts.
Pass PassChooser::exact_pass(const Situation& now) const {
    Pass pass = pass_for(Pass::Kind::exact, now.job);
    pass.sure = now.surely_quick;
    if (pass.sure) {
        pass.expected_ms = frame_ms;
    } else if (pass.expected_ms > slow_ms && !now.job.mirrored()) {
        pass.outwards_from = now.motion.focus();
    } else if (outlasts_previews(now.job)) {
        pass.expected_ms = HUGE_VAL;
    }
    return pass;
}

Pass PassChooser::pass_for(Pass::Kind kind, const Job& job, bool in_float) const {
    const double cell = 1.0 * shorter_ / job.image.shorter();
    return {kind, job, cell, expected_ms(job, in_float), !previewed_, in_float};
}

void PassChooser::finished(const Pass& pass, double ms) {
    if (!outlasts_previews(pass.job)) costs_.learn(pass.in_float, ms / pixels_of(pass.job));
    previewed_ = previewed_ || pass.kind != Pass::Kind::probe;
    if (!pass.ahead && !pass.in_float) finest_cell_ = std::min(finest_cell_, pass.cell);
}

bool Pass::could_be_coarser() const {
    return kind != Kind::probe && !sure && cell < coarsest_cell / 2;
}

void PassChooser::given_up(const Pass& pass, double ms) {
    costs_.raise(pass.in_float, 2 * ms / pixels_of(pass.job));
}

bool PassChooser::may_want_float(Size size) const {
    return costs_.wants_float() &&
           costs_.ms_a_pixel(false) * static_cast<double>(size.area()) > frame_ms;
}

bool PassChooser::exact_is_near(const Job& job) const {
    return expected_ms(job) < quick_ms && !outlasts_previews(job);
}

double PassChooser::expected_ms(const Job& job, bool in_float) const {
    return costs_.ms_a_pixel(in_float) * pixels_of(job);
}

}  // namespace juliascope
