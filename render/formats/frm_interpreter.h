// Reads and runs Fractint's formula language. A formula is  statements : statements  of which the
// first are run once for each pixel, and the others, its loop, until the last of them gives 0.
//
// The statements are run on the values of a graph and not on numbers, which tells what each
// variable becomes for any pixel.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "render/formats/frm_values.h"

namespace juliascope {

constexpr std::size_t max_frm_bytes = 8192;  // Without spaces and comments.
constexpr int max_frm_nesting = 64;

using FrmTokens = std::vector<std::string>;

struct FrmProgram {
    FrmTokens initialisation;
    FrmTokens loop;
};

// `body` is what stands between a formula's braces, with no comments. Throws InputError.
FrmProgram frm_program(std::string_view body);

using FrmVariables = std::map<std::string, FrmValue>;  // One that is missing is 0.
using FrmFunctionNames = std::array<std::string, 4>;   // What fn1 to fn4 stand for.

// Changes `variables`, and returns the value of the last statement. Throws InputError.
FrmValue run_frm(FrmGraph& graph, const FrmTokens& statements, const FrmFunctionNames& functions,
                 FrmVariables& variables);

}  // namespace juliascope
