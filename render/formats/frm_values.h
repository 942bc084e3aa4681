// The operators and functions of Fractint's formula language, as operations of a graph.
//
// Fractint's functions differ from ours at 0 and on their branch cuts. Few orbits land exactly
// there, but a whole picture's orbits may start there. So each value is also computed as Fractint
// would in the first step of a few pixels, and a function is adapted if those probes need it.
#pragma once

#include <array>
#include <string_view>

#include "render/formats/frm_graph.h"

namespace juliascope {

using FrmProbes = std::array<FrmNumber, 4>;

struct FrmValue {
    FrmId id = 0;
    FrmProbes probes{};
};

// All of these throw InputError, as the graph does.
FrmValue frm_constant(FrmGraph& graph, FrmNumber number);
FrmValue frm_apply(FrmGraph& graph, FrmOp op, const FrmValue& a, const FrmValue& b = {});
// `yes` if the real part of `condition` is not 0, and else `no`.
FrmValue frm_choice(FrmGraph& graph, const FrmValue& condition, const FrmValue& yes,
                    const FrmValue& no);
// `sign` is one that stands between two values, such as + or &&.
FrmValue frm_operator(FrmGraph& graph, std::string_view sign, const FrmValue& a, const FrmValue& b);
// Also throws InputError if Fractint has no function of that name.
FrmValue frm_function(FrmGraph& graph, std::string_view name, const FrmValue& x);

}  // namespace juliascope
