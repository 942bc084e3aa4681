// A piece of work for a device: a scene reduced to numbers, and the pixels to compute. Its program
// and its method, with the observers that the wanted channels need, decide the loop over an orbit;
// see render/orbit/loop.h.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "render/base/size.h"
#include "render/orbit/direct_loop.h"
#include "render/orbit/loop.h"
#include "render/orbit/trace.h"
#include "render/orbit/wide.h"
#include "render/scene/colour_origin.h"
#include "render/scene/scene.h"

namespace juliascope {

// Devices index pixels in 32 bits. Larger images are rendered as several jobs.
constexpr std::size_t max_job_pixels = std::size_t{1} << 28;

class AttractorList;
struct DeepPlan;
struct Program;
struct ReductionProgram;

struct Job {
    Precision precision = Precision::float64;  // Never `automatic`.
    std::shared_ptr<const Program> program;    // Null for the Julia sets of z² + c.
    Complex<double> c{};
    Complex<double> k{};
    Complex<double> center{};
    Complex<double> pixel{};     // The step in the plane to the pixel on the right...
    Complex<double> pixel_up{};  // ...and to the one above: i × pixel, unless the view is sheared.
    double radius_squared = 0;
    std::uint32_t max_iter = 0;
    std::uint32_t budget = 0;  // Below max_iter for previews, which give up on slow pixels.

    // Pixel (i, j) of the job is pixel (rect.x + i·stride.width, rect.y + j·stride.height) of the
    // image.
    Size image;
    Rect rect;
    Size stride{1, 1};
    // With these, `rect` and `stride` pick from an exponential map about the image's centre. Its
    // column 0 points left, and its row 0 is `polar_radius` image pixels from the centre.
    int polar_columns = 0;
    double polar_radius = 0;

    // What the Planner has made of the formula's traits; see render/dynamics/traits.h.
    int degree = 2;  // 0 if the formula has none that a fraction could use.
    std::shared_ptr<const AttractorList> attractors;  // Those that end orbits, if they are known.
    std::vector<Complex<double>> critical_points{{0, 0}};  // Some may not be critical after all.
    bool can_batch = false;
    bool is_power = true;  // See perturbed_power().

    // The shortcuts. Only a typed formula has the last two; see DirectLoop::is_caught().
    bool symmetric = false;
    TrappingDisc<double> trap;
    std::vector<TrappingDisc<double>> more_traps;
    bool finds_repeats = false;

    std::shared_ptr<const DeepPlan> deep;  // The reference orbits, in deep precision.
    double lead_in = 0;  // Steps that the whole view takes together; see growth.h.
    ColourOrigin steady_origin;
    TraceRules rules;  // For the channels that come from tracing.
    std::shared_ptr<const std::vector<AttractorDisc>> inside_discs;  // What `rules` points to.
    bool fills_inside = false;  // Whether the inside shows its attractors, whatever the colouring.
    Texturing texture;          // What `rules` was made from.
    std::shared_ptr<const ReductionProgram> reductions;  // Null if the colouring takes none.

    [[nodiscard]] Size size() const { return rect.size; }
    [[nodiscard]] Method method() const {
        return !is_deep(precision) ? Method::direct
               : is_power          ? Method::perturbed
                                   : Method::typed_perturbed;
    }

    // The most and the least that one pixel's length stands for in the plane, in any direction.
    [[nodiscard]] double longest_step() const;
    [[nodiscard]] double shortest_step() const;

    // The channels to compute for a colouring that needs `of_colouring`.
    [[nodiscard]] Channels channels_for(Channels of_colouring) const;

    // Whether filling `out` takes a run of the reducer.
    [[nodiscard]] bool reduces(const Pixels& out) const {
        return reductions && out.reductions != nullptr;
    }

    // A rectangle of this job's pixels.
    [[nodiscard]] Job part(Rect area) const;

    // The middle pixel of each cell of this size, so that the result covers the whole job.
    [[nodiscard]] Job sampled(Size cell) const;

    // The job for all of an image of another size, whose shape must be the same to within a pixel.
    // `view` must be the job's own.
    [[nodiscard]] Job resized(const View& view, Size new_image) const;

    // The job for all N×N samples of each pixel: an image N times as wide and N times as high.
    [[nodiscard]] Job every_sample(const View& view, int samples) const;

    [[nodiscard]] Job without_shortcuts() const;

    // If this is true, each pixel's point is exactly the negative of the opposite pixel's, the two
    // have the same count, and only the top half needs computing.
    [[nodiscard]] bool mirrored() const;
    [[nodiscard]] int rows_to_compute() const;
};

// The step in the plane from the middle of a view to one span to its right.
Wide span_rightwards(const View& view);
// The step to one span above the middle, in units of 2^span_rightwards(view).exponent.
Complex<double> span_upwards(const View& view);

// The numbers of a job for a whole image. It ignores the scene's own precision, samples and
// colouring, and has z² + c for its step.
Job plain_job(const Scene& scene, Size image, Precision precision);

// The Frame that computes `area` of the job. `out` is the memory for the whole job.
template <typename T>
Frame<T> make_frame(const Job& job, Rect area, Pixels out);

// The loop that counts `area` of a job in float or double that has a program.
template <typename T>
DirectLoop<T> make_direct_loop(const Job& job, Rect area, Pixels out);

// These two fill in the loop or the tracer of such a job.
template <typename T>
void copy_parameters(const std::vector<double>& parameters, T* to) {
    for (const double value : parameters) *to++ = static_cast<T>(value);
}

template <typename T>
Attractors<T> attractors_of(const Job& job);

}  // namespace juliascope
