// Computes a chunk, or paints a row, on one thread, with the widest vectors that this CPU has.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "render/colour/paint_params.h"
#include "render/compute/progress.h"
#include "render/resample/resampling.h"

namespace juliascope {

struct ShadeInputs;
struct ShadeProgram;

// A chunk's width, rounded up to a multiple of `chunk_alignment`, times its height, must not pass
// `max_chunk_pixels`. That keeps its working set in the level 2 cache.
constexpr int chunk_alignment = 64;
constexpr int max_chunk_pixels = 16384;

// `area` of the job is a chunk, and `out` is the memory for the whole job. Each returns false if it
// was cancelled. A direct chunk is counted and then traced; a perturbed chunk does both at once.
bool count_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);
bool trace_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);
bool compute_perturbed_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);
bool compute_offset_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);

// For a chunk that has been counted; see render/orbit/reduce.h.
bool reduce_direct_chunk(const Job& job, Rect area, Pixels out, const Progress& progress);

// Works out the shades of the samples from `first` up to `end`. `planes` has room for all samples.
void shade_samples(const ShadeProgram& program, const ShadeInputs& inputs, std::size_t first,
                   std::size_t end, std::span<float> planes);

// Paints the pixels of `row` from the column `first` up to, but not including, `end`.
void paint_row(const PaintParams& params, const shading::StackParams& stack, int row, int first,
               int end);

constexpr int most_resampled_rows = 16;
// Resamples up to most_resampled_rows rows. aim_on_host() must have told `work` where to write.
void resample_rows(const Resampling& work, RowRange rows);

// The instruction sets that are built in and that this CPU runs, best first.
std::vector<std::string> instruction_sets();

// Whether this CPU has vectors that go unused, because the program was built for another CPU.
bool built_for_another_cpu();

// While it lives, the whole process uses the named instruction set, as if it were the best.
class InstructionSetOverride {
public:
    explicit InstructionSetOverride(const std::string& name);
    InstructionSetOverride(const InstructionSetOverride&) = delete;
    InstructionSetOverride& operator=(const InstructionSetOverride&) = delete;
    ~InstructionSetOverride();
};

}  // namespace juliascope
