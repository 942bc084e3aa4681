// Turns a scene's Colouring, for one job, into the numbers that render/colour works with.
#pragma once

#include "render/colour/stack.h"
#include "render/colour/tables.h"
#include "render/compute/job.h"
#include "render/scene/pixel_format.h"
#include "render/shade/shade_inputs.h"

namespace juliascope {

struct ShadeProgram;

// The counts at which a job's colours may start; see colour_origin.h.
struct ColourOrigins {
    ColourOrigins() = default;
    explicit ColourOrigins(const Job& job) : lead_in(job.lead_in), steady(job.steady_origin) {}

    [[nodiscard]] ColourOrigin of(Source source, bool is_steady) const;

    double lead_in = 0;
    ColourOrigin steady;

    bool operator==(const ColourOrigins&) const = default;
};

struct ColourParams {
    // Whether the one layer simply paints the counts, so that paint_base() will do.
    [[nodiscard]] bool is_plain() const;
    // The layers for samples that are read backwards if `turned`, and a file of that format.
    [[nodiscard]] shading::StackParams stack_for(PixelFormat format, bool turned) const;
    [[nodiscard]] ShadeInputs shade_inputs(const Pixels& in, bool turned) const;

    shading::StackParams stack;
    shading::BaseParams level;                   // Where a shade's `level` starts.
    std::shared_ptr<const ShadeProgram> shades;  // Null if no layer has one.
};

// `samples` is the job that computed the `channels`. A layer is left out if they lack what it
// reads. `shorter` is the picture's shorter side in pixels, so that shading looks alike at every
// size. A shader cannot compute shades in double.
ColourParams colour_params(const ColourTables& tables, const Job& samples, Channels channels,
                           const ColourOrigins& origins, int shorter, bool for_a_shader = false);

// Whether a shade reads counts that are too high for a float to hold their fractions.
bool shades_need_double(const Colouring& colouring, const Job& job);

// The BaseParams of a layer that is not shaded as a landscape.
shading::BaseParams base_params(const ColourLayer& layer, const Job& job, ColourOrigin origin);

}  // namespace juliascope
