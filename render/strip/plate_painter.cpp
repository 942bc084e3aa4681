#include "render/strip/plate_painter.h"

#include <algorithm>
#include <cmath>

#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr int trial_points = 5000;
// A cross-fade's error must be lost in the rounding to 8 bits, or be well below the error that
// antialiasing leaves. That is a fraction of the difference between points half a pixel apart.
constexpr double fade_error_in_rounding = 0.2 / 255;
constexpr double fade_error_over_detail = 1.0 / 12;

// Squares of side × side samples, `pitch` pixels apart. Each fills `width` pixels, and the whole
// grid lies `shift` to the right of and below the centre.
void place_samples(StripGather& gather, Size squares, int side, double pitch, double width,
                   Offset shift) {
    const double to_first = (side - 1) * width / side / 2;
    gather.side = side;
    gather.square_pitch = static_cast<float>(pitch);
    gather.sample_pitch = static_cast<float>(width / side);
    gather.first = {static_cast<float>(shift.x - (squares.width - 1) * pitch / 2 - to_first),
                    static_cast<float>((squares.height - 1) * pitch / 2 + to_first - shift.y)};
}

// The root mean square, in sRGB, of the difference between `middle` and the mean of the other two.
double fade_error(const Surface& first, const Surface& middle, const Surface& last) {
    const auto texels = [](const Surface& picture) {
        return picture.plane<shading::LinearRgba>(Channel::linear);
    };
    const auto squared = [](float before, float between, float after) {
        const double error = shading::srgb_of((before + after) / 2) - shading::srgb_of(between);
        return error * error;
    };
    const auto a = texels(first);
    const auto b = texels(middle);
    const auto c = texels(last);
    double sum = 0;
    for (std::size_t i = 0; i < b.size(); ++i) {
        sum += squared(a[i].rgb.r, b[i].rgb.r, c[i].rgb.r) +
               squared(a[i].rgb.g, b[i].rgb.g, c[i].rgb.g) +
               squared(a[i].rgb.b, b[i].rgb.b, c[i].rgb.b);
    }
    return std::sqrt(sum / static_cast<double>(3 * middle.size().area()));
}

}  // namespace

// Where the colours start depends on the frame's own span, so the frame needs a plan. It is given
// the strip's precision and iteration limit, so that the Planner need not search for those.
Scene PlatePainter::with_strips_plan(Scene scene) {
    const Job& of_strip = bands_.job_at(Pose(scene.view));
    scene.fix_limit_at_any_depth(of_strip.max_iter);
    scene.precision = of_strip.deep ? Precision::deep : of_strip.precision;
    return scene;
}

void PlatePainter::expect(int frame) {
    if (frame <= last_expected_ || frame >= animation_.frames() || colours_.contains(frame)) return;
    last_expected_ = frame;
    device_.worker.plan_ahead(with_strips_plan(animation_.frame(frame)), layout_.size);
}

const PlatePainter::FrameColours& PlatePainter::colours_of(int frame) {
    if (colours_.contains(frame)) return colours_.at(frame);
    Scene scene = animation_.frame(frame);
    bands_.serve(scene.colouring);
    scene = with_strips_plan(scene);
    FrameColours colours{device_.worker.plan(scene, layout_.size).job, scene.view,
                         device_.worker.painting(scene.colouring).tables};
    colours.job.deep.reset();  // It will compute nothing, and its orbits may be large.
    return colours_[frame] = colours;
}

Painting PlatePainter::painting_of(int frame, Size image, int samples, const StripGather& gather) {
    const FrameColours& colours = colours_of(frame);
    Job job = colours.job.resized(colours.view, image);
    job.max_iter = gather.max_iter;
    Painting painting(job, colours.view, samples, colours.tables);
    painting.side = gather.side;
    return painting;
}

void PlatePainter::paint_rows(const Painting& painting, const StripGather& gather,
                              const Surface& out, int top) {
    const Size size = painting.size;
    const int side = painting.side;
    const auto work = [&](Device& device, const ComputeSettings& settings, Progress& progress) {
        const std::size_t most_samples =
            std::min(device.painter().samples_at_a_time(settings),
                     device.memory().share(settings).for_results() / painting.bytes_a_sample());
        const int rows =
            std::max(16, static_cast<int>(most_samples / Size{size.width * side, side}.area()));
        Surface& samples = device.memory().patch_samples;
        Timing timing;
        for (int row = 0; row < size.height && !progress.cancelled(); row += rows) {
            const int end = std::min(size.height, row + rows);
            const int first_held = std::max(0, row - painting.margin());
            const int held = std::min(size.height, end + painting.margin()) - first_held;
            StripGather part = gather;
            part.first_row = first_held * side;
            part.width = size.width * side;
            part.height = held * side;
            samples.reshape({part.width, part.height}, painting.channels());
            timing.add(device.painter().resample(part, samples, settings));
            const Patch patch{{0, row, {size.width, end - row}},
                              {0, first_held, {size.width, held}},
                              false,
                              -top};
            timing.add(device.painter().paint(painting, samples, patch, out, settings));
        }
        return timing;
    };
    device_.run(painting.samples, painting.channels(), work);
}

void PlatePainter::paint(Plate& plate, PixelFormat format) {
    std::erase_if(colours_, [&](const auto& kept) { return kept.first < plate.frame; });
    const FrameColours& colours = colours_of(plate.frame);
    plate.job = colours.job;
    const Pose pose = plate.pose = Pose(colours.view);
    const double radius = std::hypot(plate.size.width, plate.size.height) / 2;
    bands_.serve(colours.tables->colouring);
    bands_.keep_only(pose, radius);
    StripGather gather = bands_.gather(pose, radius, pose);
    gather.side = layout_.side;
    Painting painting = painting_of(plate.frame, layout_.size, 2 * layout_.side, gather);
    painting.size = plate.size;
    painting.format = format;
    device_.run(
        painting.samples, painting.channels(),
        [&](Device& device, const ComputeSettings&, Progress&) {
            if (!plate.texels.memory()) plate.texels = Surface(device.memory().own_allocator);
            plate.texels.reshape({plate.size.width, 4 * plate.size.height}, {Channel::linear});
            return Timing{};
        });
    for (int picture = 0; picture < 4; ++picture) {
        place_samples(gather, plate.size, layout_.side, 1, 0.5,
                      {plate_shift / 2 + (picture % 2 == 0 ? -0.25 : 0.25),
                       plate_shift / 2 + (picture < 2 ? -0.25 : 0.25)});
        paint_rows(painting, gather, plate.texels, picture * plate.size.height);
    }
}

bool PlatePainter::fades_well(int from, int to) {
    const int half_way = (from + to) / 2;
    const Colouring colouring = animation_.frame(half_way).colouring;
    for (const int frame : {from, to}) {
        const Colouring other = animation_.frame(frame).colouring;
        if (other.orbit_needs() != colouring.orbit_needs() ||
            other.channels() != colouring.channels())
            return false;
    }
    const int pitch = std::max(
        1, static_cast<int>(std::sqrt(static_cast<double>(layout_.size.area()) / trial_points)));
    const Size size{std::max(1, layout_.size.width / pitch),
                    std::max(1, layout_.size.height / pitch)};
    const Pose pose(colours_of(half_way).view);
    const auto trial = [&](int frame, Offset shift) {
        const Pose own(colours_of(frame).view);
        bands_.serve(colouring);
        StripGather gather = bands_.gather(pose, layout_.corner, own);
        place_samples(gather, size, 1, pitch, 1, shift);
        Surface picture(size, {Channel::linear});
        // An outline is as wide as in the frame itself, and the lighting's slopes as steep.
        paint_rows(painting_of(frame, size, pitch, gather), gather, picture, 0);
        return picture;
    };
    const Surface middle = trial(half_way, {});
    const double error = fade_error(trial(from, {}), middle, trial(to, {}));
    if (error <= fade_error_in_rounding) return true;
    const Surface beside = trial(half_way, {0.35, 0.35});
    return error <= fade_error_over_detail * fade_error(beside, middle, beside);
}

}  // namespace juliascope
