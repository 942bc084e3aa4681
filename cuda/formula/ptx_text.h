// Finds the kernels of kernels.cu in their PTX, and the gaps in those.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "render/formula/program.h"

namespace juliascope {

using Names = std::vector<std::string>;

// The instruction for a node, with {0} for its result and {1} to {4} for its operands. Each names
// its rounding, which forbids the driver to fuse it with another.
template <typename T>
std::string instruction_pattern(Op op);

// The graph on the registers %v0, %v1 and so on, the first of which hold its inputs. The code's
// parameters lie `offset` bytes into @arguments. `columns` has the register of each Op::column.
template <typename T>
std::string instructions_of(const Graph& graph, const Program::Code& code, std::size_t offset,
                            std::span<const std::string> columns = {});

// Fills the gap that asks for a FormulaTraits. The words after the first are its registers.
std::string traits_into(const Names& words, FormulaTraits traits);

// Declares PTX 7.8, which every supported driver reads and which is enough for these kernels.
std::string preamble_of(std::string_view kernels);

// A kernel's or a function's PTX, from its first line to its closing brace.
std::string_view function_named(std::string_view kernels, std::string_view name);

// The same, with each gap but that for the traits replaced by what `fill` makes of its words.
std::string with_gaps_filled(std::string_view kernels, std::string_view name, FormulaTraits traits,
                             const std::function<std::string(const Names& words)>& fill);

}  // namespace juliascope
