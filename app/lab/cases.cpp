#include "app/lab/cases.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "app/bench/scenes.h"
#include "app/bench/trial.h"
#include "app/lab/half_counts.h"
#include "render/engine/engine.h"
#include "render/numbers/typed_values.h"
#include "render/plan/planner.h"

namespace juliascope {
namespace {

// No usual block size divides either side, so the last blocks reach past the edges.
constexpr Size awkward{203, 117};
constexpr Size large{2048, 2048};

Case labels_case(std::string name, Size size) {
    Case one{std::move(name), size};
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column)
            one.expected.push_back(static_cast<std::uint32_t>(1000 * row + column));
    }
    return one;
}

Case sums_case(std::string name, int n) {
    Case one{std::move(name), {n, 1}};
    one.inputs.resize(2);
    std::minstd_rand engine(static_cast<unsigned>(n));
    for (int i = 0; i < n; ++i) {
        const auto a = static_cast<float>(engine() % 1000);
        const auto b = static_cast<float>(engine() % 1000) / 8;
        one.inputs[0].push_back(std::bit_cast<std::uint32_t>(a));
        one.inputs[1].push_back(std::bit_cast<std::uint32_t>(b));
        one.expected.push_back(std::bit_cast<std::uint32_t>(a + b));
    }
    return one;
}

// The input is the counts of the Douady rabbit, whose inside fills the last bin.
Case histogram_case(std::string name, Size picture) {
    Scene scene = bench_scene("rabbit").scene;
    scene.fix_limit(255);
    const std::unique_ptr<Device> cpu = Engine::open_cpu();
    Case one{std::move(name), {static_cast<int>(picture.area()), 1}};
    one.inputs = {picture_case("", scene, picture, Precision::float32, *cpu).expected};
    one.expected.resize(256);
    for (const std::uint32_t count : one.inputs[0]) ++one.expected[count];
    return one;
}

Case total_case(std::string name, Size picture) {
    Case one = histogram_case(std::move(name), picture);
    // With no count of 0, leaving out any count changes the total.
    for (std::uint32_t& count : one.inputs[0]) ++count;
    one.expected = {std::accumulate(one.inputs[0].begin(), one.inputs[0].end(), 0U)};
    return one;
}

// With random counts, a value that is read too soon is hardly ever the right one.
Case edges_case(std::string name, int n) {
    Case one{std::move(name), {n, 1}};
    Words32& counts = one.inputs.emplace_back(static_cast<std::size_t>(n));
    std::minstd_rand engine(static_cast<unsigned>(n));
    for (std::uint32_t& count : counts) count = static_cast<std::uint32_t>(engine() % 1000);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const auto [low, high] = std::minmax(counts[i], counts[std::min(i + 1, counts.size() - 1)]);
        one.expected.push_back(high - low);
    }
    return one;
}

Case in_half(Case in_float) {
    in_float.is_half = true;
    in_float.expected = half_counts(half_view_of(in_float.job));
    return in_float;
}

// The same picture in half, float and double, so that their times and their counts can be compared.
void add_three_precisions(Device& cpu, const FitSize& fit, std::vector<Case>& cases) {
    Scene scene = bench_scene("dust").scene;
    scene.fix_limit(255);
    const Case in_double =
        timed_picture_case("dust", scene, {1024, 1024}, Precision::float64, cpu, fit);
    const Case in_float =
        timed_picture_case("dust", scene, in_double.size, Precision::float32, cpu,
                           [](const Scene&, Size size, Precision) { return size; });
    for (Case one : {in_half(in_float), in_float, in_double}) {
        one.share = in_double.share;
        one.differs_from_double = differing_share(one.expected, in_double.expected);
        cases.push_back(std::move(one));
    }
}

void add_pictures(const Exercise& exercise, bool timed, const FitSize& fit,
                  std::vector<Case>& cases) {
    Scene whole = bench_scene("lab").scene;
    whole.view.center = parse_point("0.1,0.05");
    Scene turned = bench_scene("rabbit").scene;
    turned.max_iter = 100;
    turned.view.rotation_deg = 30;
    Scene close = bench_scene("spiral").scene;
    close.view = {parse_point("-0.5275031186,0.0759121784"), Decimal("1e-4")};

    const std::unique_ptr<Device> cpu = Engine::open_cpu();
    const auto add = [&](const char* name, const Scene& scene, Size size) {
        // In half, all the pixels of the close view are one point.
        if (exercise.has_half && &scene != &close)
            cases.push_back(in_half(picture_case(name, scene, size, Precision::float32, *cpu)));
        for (const Precision precision : float_and_double(false))
            cases.push_back(picture_case(name, scene, size, precision, *cpu));
        return std::span(cases).last(2);
    };
    add("a whole set", whole, awkward);
    add("a turned view", turned, {awkward.height, awkward.width});
    add("a close view", close, awkward);
    if (exercise.rule == Rule::any_grid) {
        for (Case& one : add("a grid of 3 blocks", whole, awkward)) one.blocks = 3;
    }
    if (!timed) return;
    if (exercise.has_half) return add_three_precisions(*cpu, fit, cases);
    for (const Precision precision : float_and_double(false)) {
        cases.push_back(
            timed_picture_case("spiral", bench_scene("spiral").scene, large, precision, *cpu, fit));
    }
}

}  // namespace

Case picture_case(std::string name, const Scene& scene, Size size, Precision precision,
                  Device& device) {
    const Job job = make_job(scene, size, precision, true);
    const Surface truth(size, counts_only);
    Progress progress;
    device.compute(job, {}, truth, progress);
    Case one{std::move(name), size, precision};
    one.job = job.without_shortcuts();
    one.expected = truth.read_counts();
    return one;
}

Case timed_picture_case(std::string name, const Scene& scene, Size wanted, Precision precision,
                        Device& device, const FitSize& fit) {
    Case one =
        picture_case(std::move(name), scene, fit(scene, wanted, precision), precision, device);
    one.timed = true;
    one.share = static_cast<double>(one.size.area()) / static_cast<double>(wanted.area());
    return one;
}

Case shallow_large_case() {
    Scene scene = bench_scene("spiral").scene;
    scene.fix_limit(3);
    return picture_case("a large picture", scene, large, Precision::float32, *Engine::open_cpu());
}

Case transpose_case(std::string name, Size size) {
    Case one{std::move(name), size};
    Words32& picture = one.inputs.emplace_back(size.area());
    std::iota(picture.begin(), picture.end(), 0U);
    const auto width = static_cast<std::size_t>(size.width);
    for (std::size_t column = 0; column < width; ++column) {
        for (std::size_t i = column; i < picture.size(); i += width)
            one.expected.push_back(picture[i]);
    }
    return one;
}

std::vector<Case> cases_for(const Exercise& exercise, bool timed, const FitSize& fit) {
    std::vector<Case> cases;
    const auto add_timed = [&](const auto& make, const char* name, auto size) {
        if (timed) cases.emplace_back(make(name, size)).timed = true;
    };
    // Shared memory may be 0 for the first block on a multiprocessor, but a later one gets rubbish.
    const auto add_crowded = [&](const auto& make) {
        cases.emplace_back(make("more blocks than fit at once", awkward)).gpus = 4;
    };
    switch (exercise.problem) {
        case Problem::labels:
            cases = {labels_case("a wide table", awkward), labels_case("a tall table", {5, 301})};
            add_timed(labels_case, "a large table", Size{1000, 4000});
            break;
        case Problem::sums:
            cases = {sums_case("whole blocks", 4096),
                     sums_case("a last block that is part full", 5000),
                     sums_case("less than a block", 3)};
            add_timed(sums_case, "a long list", 1 << 24);
            break;
        case Problem::julia:
        case Problem::ladder: add_pictures(exercise, timed, fit, cases); break;
        case Problem::histogram:
            cases = {histogram_case("a small picture's counts", awkward)};
            add_crowded(histogram_case);
            add_timed(histogram_case, "a large picture's counts", large);
            break;
        case Problem::edges:
            // These stay small, since compute-sanitizer is slow.
            cases = {edges_case("a last block that is part full", 50'000)};
            add_timed(edges_case, "whole blocks", 1 << 16);
            break;
        case Problem::total:
            cases = {total_case("a small picture's counts", awkward),
                     total_case("less than a warp", {3, 2})};
            add_crowded(total_case);
            add_timed(total_case, "a large picture's counts", large);
            break;
        case Problem::transpose:
            cases = {transpose_case("whole tiles", {128, 128}),
                     transpose_case("a wide picture", awkward),
                     transpose_case("a tall picture", {5, 301})};
            add_timed(transpose_case, "a large picture", large);
            break;
    }
    return cases;
}

}  // namespace juliascope
