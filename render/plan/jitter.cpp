#include "render/plan/jitter.h"

#include <utility>

#include "render/base/error.h"
#include "render/formula/program.h"
#include "render/plan/comparison.h"
#include "render/plan/critical_area.h"

namespace juliascope {
namespace {

constexpr std::size_t most_followed = 48;

// The jitter may move this share of the orbits by more than so many pixels.
struct Tolerance {
    double share;
    double pixels;
};

// One pixel's orbit, which can be taken a step at a time beside others.
class PixelOrbit {
public:
    PixelOrbit(const Job& job, int column, int row)
        : loop_(make_direct_loop<double>(job, {0, 0, job.size()}, {})),
          steps_(*job.program),
          orbit_(loop_.start(steps_, static_cast<std::uint32_t>(column),
                             static_cast<std::uint32_t>(row))) {}

    [[nodiscard]] bool goes_on() { return loop_.goes_on(steps_, orbit_); }
    void step() { orbit_.step(steps_, loop_.k); }

    [[nodiscard]] double size() const { return std::abs(orbit_.z.re) + std::abs(orbit_.z.im); }

    // |z - other z|² / (1 + |z|²): the squared distance, made relative far from 0.
    [[nodiscard]] double gap_to(const PixelOrbit& other) const {
        const Complex<double> z = orbit_.z;
        return norm(Complex<double>{z.re - other.orbit_.z.re, z.im - other.orbit_.z.im}) /
               (1 + norm(z));
    }

private:
    DirectLoop<double> loop_;
    InterpretedSteps<double> steps_;
    DirectOrbit<double> orbit_;
};

// Whether the jittered orbit, once its error shows, is off by more than so many pixels.
bool rounding_decides(const JobPair& grid, std::size_t pixel, double pixels) {
    // These two are for squares of distances.
    constexpr double not_yet_grown = 1e-24;
    const double shows = std::min(1e-6, 1e-5 * pixels * pixels);

    const auto [row, column] = std::div(static_cast<int>(pixel), grid.fine.size().width);
    PixelOrbit own(grid.fine, column, row);
    PixelOrbit jittered(grid.rough, column, row);
    std::vector<PixelOrbit> neighbours;  // On all sides, so that one is across any branch cut.
    const Complex<double> right = grid.fine.pixel;
    const Complex<double> up = grid.fine.pixel_up;
    for (const Complex<double> way : {right, up, times(right, -1.0), times(up, -1.0)}) {
        Job moved = grid.fine;
        moved.center = {moved.center.re + way.re, moved.center.im + way.im};
        neighbours.emplace_back(moved, column, row);
    }

    bool decides = false;
    double error = 0;
    for (std::uint32_t count = 0; count < grid.budget(grid_steps) && own.goes_on(); ++count) {
        // An error that has grown for long may leap at last, as at a conditional. That is chaos.
        const double before = std::exchange(error, own.gap_to(jittered));
        if (!(error < shows) && before > not_yet_grown) break;

        double spacing = 0;
        for (PixelOrbit& neighbour : neighbours) {
            if (!neighbour.goes_on()) return false;
            spacing = std::max(spacing, own.gap_to(neighbour));
            neighbour.step();
        }
        decides = error > pixels * pixels * spacing;
        own.step();
        jittered.step();
    }
    return decides;
}

// Jitter cannot show this, since the jittered orbit overflows or underflows just as the plain one
// does. An orbit that sinks towards 0 step by step is on its way to an attractor.
bool any_orbit_leaves_range(const Job& job) {
    const Job grid = job.sampled({divide_up(job.size().width, 6), divide_up(job.size().height, 4)});
    const auto most_steps = static_cast<std::uint32_t>(std::min(job.max_iter, 64U));
    for (int pixel = 0; std::cmp_less(pixel, grid.size().area()); ++pixel) {
        PixelOrbit orbit(grid, pixel % grid.size().width, pixel / grid.size().width);
        double before = job.program->projects && !job.program->c_varies ? 1 : 0;
        for (std::uint32_t count = 0; count < most_steps; ++count, orbit.step()) {
            const bool overflows = job.program->only_converges && !(orbit.size() < 0x1p300);
            if (overflows || (orbit.size() < 0x1p-1000 && before > 0x1p-200)) return true;
            if (!orbit.goes_on()) break;
            before = orbit.size();
        }
    }
    return false;
}

Verdict judge_jitter(const Job& job, const std::shared_ptr<const Program>& jittered,
                     Tolerance tolerance, const std::atomic<bool>* cancel) {
    Job moved = job;
    moved.program = jittered;
    moved.trap = {};
    moved.more_traps.clear();
    moved.can_batch = false;
    const JobPair grid = JobPair{moved, job, cancel}.grid();
    const std::vector<std::size_t> changed = Comparison(grid, grid_steps, 0.02).wrong_pixels();

    // Each pixel that is followed stands for `every` of the changed pixels.
    const std::size_t every = changed.size() / most_followed + 1;
    const double tolerated = tolerance.share * static_cast<double>(grid.fine.size().area());
    std::size_t wrong = 0;
    for (std::size_t i = every / 2; i < changed.size(); i += every) {
        throw_if_cancelled(cancel);
        wrong += rounding_decides(grid, changed[i], tolerance.pixels) ? every : 0;
        if (static_cast<double>(wrong) > tolerated) return Verdict::fails;
    }
    return Verdict::holds;
}

}  // namespace

Verdict compare_with_jitter(const Job& job, const std::shared_ptr<const Program>& jittered,
                            const std::atomic<bool>* cancel) {
    return judge_jitter(job, jittered, {0.01, 4}, cancel);
}

bool double_is_clearly_enough(const Job& job, const std::shared_ptr<const Program>& jittered,
                              const std::atomic<bool>* cancel) {
    const double least_share = job.program->c_varies ? 0x1p-32 : 0x1p-36;
    return job.shortest_step() > std::sqrt(norm(job.center)) * least_share &&
           !area_around_critical_point(job) && !any_orbit_leaves_range(job) &&
           judge_jitter(job, jittered, {0.004, 0.004}, cancel) == Verdict::holds;
}

}  // namespace juliascope
