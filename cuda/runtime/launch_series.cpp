#include "cuda/runtime/launch_series.h"

#include "cuda/formula/ptx.h"
#include "cuda/kernels/orbit_work.h"
#include "render/loop/choose_loop.h"
#include "render/offsets/offset_program.h"

namespace juliascope {
namespace {

// About how many instructions of arithmetic the job's costliest step has. The naive kernel's has 6.
// NOLINTNEXTLINE(misc-no-recursion): a reducer asks once for the counter.
double instructions_a_step(const Job& job, Observer observer) {
    if (observer == Observer::reducer) {
        // A reduction over only an orbit's last few points adds little to the longest orbits.
        const int fold = job.reductions->rules.steps > 32 ? job.reductions->fold().cost() + 8 : 4;
        return fold + (job.program || job.deep ? instructions_a_step(job, Observer::counter) : 6);
    }
    const bool perturbed = job.method() == Method::perturbed;
    const InsideRule& inside = job.rules.inside;
    // A step inside the set looks at the disc of every attractor.
    const double observing = inside.kind == InsideKind::none ? 10 : 20 + 12 * inside.disc_count;
    if (job.method() == Method::typed_perturbed) {
        const double of_step = 2.0 * job.deep->typed->program->code(observer).step.cost();
        return observer == Observer::counter ? of_step : of_step + observing;
    }
    const double of_offset =
        (job.precision == Precision::deep_2float ? 120 : 18) * (job.degree - 1);
    if (observer == Observer::counter) {
        if (perturbed) return of_offset;
        const auto starts = std::max(1.0, static_cast<double>(job.program->families.size()));
        return with_precision(job.precision, [&]<typename T>(T) {
            const Program::Code& code = job.program->in<T>();
            return starts * (code.step.cost() + std::min(code.size.cost(), 16) + 6);
        });
    }
    if (perturbed) return observing + of_offset + 12 * (job.degree - 1);
    return observing + (job.program ? job.program->derivative().in_double.step.cost() : 0);
}

}  // namespace

LaunchScheduler& LaunchSeries::start(const Job& job, const LaunchSettings& launch) {
    if (job.deep) references_.upload(job, launcher_);
    if (uses_the_ladder(job)) {
        kernel_ = launcher_.prepare(launch, job);
        scheduler_.start(job_for_kernel(job, launch));
        return scheduler_;
    }
    kernel_ = {};
    if (observer_ == Observer::reducer || has_typed_step(job)) {
        const KernelEntry entry = launcher_.formula_kernel(job, observer_);
        kernel_.loop = entry.loop;
        kernel_.library = entry.library;
    } else {
        with_loop(job, observer_, {}, {}, [&]<typename Loop>(const Loop& loop) {
            // Only a typed formula's loop has a k.
            if constexpr (!requires { loop.k; }) kernel_.loop = loop_kernels<Loop>();
        });
    }
    scheduler_.start(job);
    return scheduler_;
}

// Counting must be cut for the worst case, in which no pixel escapes. Tracing need not be: it takes
// a few times as long as the counting did.
LaunchScheduler& LaunchSeries::start_after(const LaunchScheduler& counting,
                                           const LaunchSettings& launch) {
    one_launch_will_do_ = counting.done() && 3 * counting.timing().compute_ms < Pace::target_ms;
    return start(counting.job(), launch);
}

Pace LaunchSeries::estimated_pace(const Job& job, bool measure_again) {
    const double cost = instructions_a_step(job, observer_) / 6;
    Pace pace = launcher_.scaled_pace(arithmetic_of(job.precision), cost, measure_again);
    if (uses_the_ladder(job)) pace.overhead_steps = std::max(4.0, 2 * pace.overhead_steps / cost);
    if (uses_the_ladder(job) && job.program->has_several_starts()) {
        // Each start may solve for all the critical points, which takes some dozens of iterations.
        const Program::Code& code = job.program->in_double;
        pace.overhead_steps += 30.0 * code.start.cost() / (code.step.cost() + 8);
    }
    return pace;
}

// Only z² + c has an orbit that is known to last, with which the kernel itself can be timed.
Pace LaunchSeries::pace(bool measure_again) {
    const Job& job = scheduler_.job();
    if (uses_the_ladder(job) && !job.program) return launcher_.pace(kernel_, measure_again);
    Pace pace = estimated_pace(job, measure_again);
    if (uses_the_ladder(job)) pace.shape = kernel_.shape;
    if (one_launch_will_do_)
        pace.step_ms *=
            std::min(1.0, Pace::target_ms / 2 / pace.worst_case_ms(job.size(), job.budget));
    return pace;
}

double LaunchSeries::worst_case_ms(const Job& job, const LaunchSettings& launch) {
    const Pace pace = uses_the_ladder(job) && !job.program
                          ? launcher_.pace(launcher_.prepare(launch, job.precision))
                          : estimated_pace(job, false);
    const std::uint32_t skipped = job.method() == Method::perturbed ? job.deep->first_count : 0;
    return pace.worst_case_ms(job.size(), job.budget - std::min(job.budget, skipped));
}

void LaunchSeries::queue(const Launch& launch, Pixels out) {
    const Job& job = scheduler_.job();
    const bool starts = launch.kind == Launch::Kind::first;
    const bool resumes = launch.kind == Launch::Kind::resume;
    if (starts && uses_the_ladder(job))
        return launcher_.launch(kernel_, job, launch.area, out, launch.steps);

    const Size size = launch.area.size;
    const LaunchShape tiled{Layout::warp_tiles, {orbit_block_threads, 1}};
    // A formula's last few orbits go in small blocks, which spreads them over all multiprocessors.
    const LaunchShape spread{Layout::warp_tiles, {128, 1}};
    const bool follows_ladder = resumes && uses_the_ladder(job);
    const bool are_few = follows_ladder && job.program &&
                         2 * static_cast<int>(launch.orbit_count) <
                             kernel_.shape.concurrent_blocks() * kernel_.shape.threads();
    const LaunchShape& shape = are_few ? spread : follows_ladder ? kernel_.shape : tiled;
    int blocks =
        divide_up(static_cast<int>(resumes ? launch.orbit_count : size.area()), shape.threads());
    if (follows_ladder && !are_few) blocks = std::min(blocks, shape.concurrent_blocks());
    if (starts) {
        blocks = observer_ != Observer::counter ? divide_up<int>(size.width, patch_side) *
                                                      divide_up<int>(size.height, patch_side)
                                                : tiled.blocks(size);
    }

    const LoopKernels& kernels = kernel_.loop;
    const char* listed = static_cast<const char*>(lists_[0].get());
    const OrbitWork work{tiled.tiles(size),
                         resumes ? listed + launch.first_orbit * kernels.orbit_bytes : nullptr,
                         launch.orbit_count,
                         static_cast<int>(launch.steps),
                         {lists_[1].get(), static_cast<unsigned*>(counter_.get()), next_room_}};
    const auto launch_loop = [&](auto loop, auto... parameters) {
        if constexpr (requires { references_.hand_to(loop); }) references_.hand_to(loop);
        launcher_.hand_tables_to(loop, job);
        launcher_.launch_function(starts    ? kernels.start
                                  : resumes ? kernels.resume
                                            : kernels.collect,
                                  blocks, shape.block, 0, loop, work, parameters...);
    };
    if (observer_ != Observer::reducer)
        return with_loop(job, observer_, launch.area, out, launch_loop);
    GraphParameters<float> parameters{};
    copy_parameters(job.reductions->code.parameters, parameters.values);
    with_reducer(job, launch.area, out, [&](const auto& loop) { launch_loop(loop, parameters); });
}

// A perturbed orbit gets 2³¹ - 1 steps, which none outlasts with such a budget, so no list is
// needed.
void LaunchSeries::queue_uncut(Pixels out) {
    const Job& job = scheduler_.job();
    const std::uint32_t steps =
        uses_the_ladder(job) ? job.budget : std::numeric_limits<std::int32_t>::max();
    queue({Launch::Kind::first, {0, 0, {job.size().width, job.rows_to_compute()}}, steps}, out);
}

double LaunchSeries::run(const Launch& launch, Pixels out) {
    constexpr std::array names{"escape kernel", "collect unfinished", "resume unfinished"};
    const ProfileRange range(names.at(static_cast<std::size_t>(launch.kind)));
    return launcher_.timed([&] { queue(launch, out); });
}

void LaunchSeries::limit_lists_to(std::size_t bytes) {
    bytes_each_ = bytes / 2;
    for (DeviceBuffer& list : lists_) list.shrink_to(bytes_each_);
}

void LaunchSeries::open_next_list(std::size_t orbits) {
    launcher_.fill(counter_.reserve(sizeof(unsigned)), 0, sizeof(unsigned));
    lists_[1].reserve(orbits * kernel_.loop.orbit_bytes);
    next_room_ = static_cast<unsigned>(orbits);
}

unsigned LaunchSeries::swap_lists() {
    unsigned length = 0;
    launcher_.copy(&length, counter_.get(), sizeof length);
    std::swap(lists_[0], lists_[1]);
    return length;
}

}  // namespace juliascope
