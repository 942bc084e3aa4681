// Writes a typed colouring into the gaps of shade_gaps.cuh, as ptx.h does for a formula. `kernels`
// is the PTX of kernels.cu.
#pragma once

#include <string>
#include <string_view>

#include "render/colour/paint_params.h"
#include "render/compute/job.h"
#include "render/shade/shades.h"

namespace juliascope {

// Each kind of kernel has a name, a key that is the same only for the same PTX, and that PTX.

// The kernel that runs the reducer of a job that has reductions.
std::string reducer_name(const Job& job);
std::string reducer_key(const Job& job);
std::string reducer_ptx(std::string_view kernels, const Job& job);

// The kernel that works out the shades of each sample.
std::string shader_name(const ShadeProgram& program);
std::string shader_key(const ShadeProgram& program);
std::string shader_ptx(std::string_view kernels, const ShadeProgram& program);

// The kernel that paints layers of one shape (see paint_shape.h), with their shades if those are in
// float.
struct PaintShape {
    PaintShape(PaintParams params, shading::StackParams stack,
               std::shared_ptr<const ShadeProgram> its_shades);

    [[nodiscard]] std::string key() const;
    [[nodiscard]] std::string ptx(std::string_view kernels) const;

    static constexpr const char* name = "paint_shaped";
    std::vector<int> constants;
    std::shared_ptr<const ShadeProgram> shades;  // It may be null.
};

}  // namespace juliascope
