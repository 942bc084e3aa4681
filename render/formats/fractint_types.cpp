#include "render/formats/fractint_types.h"

#include <algorithm>
#include <array>
#include <map>

#include "render/formats/imported_formula.h"

namespace juliascope {
namespace {

using Type = FractintType;

constexpr std::string_view centred = "-2/2/-1.5/1.5";
constexpr std::string_view leftward = "-2.5/1.5/-1.5/1.5";
constexpr std::string_view wide = "-4/4/-3/3";
constexpr std::string_view wider = "-8/8/-6/6";
constexpr unsigned like_mandel = Type::never_returns | Type::zero_start_bof;

constexpr std::string_view lambda_either = "c (abs(z)^2 < re(P2) ? FN1 : FN2)";
constexpr std::string_view julia_either = "(abs(z)^2 < re(P2) ? FN1 : FN2) + c";

// clang-format off
constexpr auto fractint_types = std::to_array<Type>({
    {"julia", "z^2 + c", "", "0.3/0.6", centred, "4", Type::never_returns},
    {"mandel", "z^2 + c", "c", "0", leftward, "4", like_mandel},
    {"julia4", "z^4 + c", "", "0.6/0.55", centred, "4", Type::never_returns},
    {"mandel4", "z^4 + c", "c", "0", centred, "4", like_mandel},
    {"julzpower", "z^P2 + c", "", "0.3/0.6/2", centred},
    {"manzpower", "z^P2 + c", "c", "0/0/2", centred},
    {"julzzpwr", "z^z + z^DEGREE + c", "", "-0.3/0.3/2", centred},
    {"manzzpwr", "z^z + z^DEGREE + c", "c", "0/0/2", leftward},
    {"burning-ship", "(abs(re(z)) - i abs(im(z)))^DEGREE + c", "c", "0/0/2", "-2.5/1.5/-1.2/1.8"},
    {"tetrate", "c^z", "c", "0", centred},
    {"lambda", "c z (1 - z)", "", "0.85/0.6", "-1.5/2.5/-1.5/1.5"},
    {"mandellambda", "c z (1 - z)", "1/2", "0", "-3/5/-3/3", "4", Type::zero_start_bof},

    {"barnsleyj1", barnsley_1_step, "", "0.6/1.1", centred},
    {"barnsleym1", barnsley_1_step, "c", "0", centred},
    {"barnsleyj2", barnsley_2_step, "", "0.6/1.1", centred},
    {"barnsleym2", barnsley_2_step, "c", "0", centred},
    {"barnsleyj3", barnsley_3_step, "", "0.1/0.36", centred},
    {"barnsleym3", barnsley_3_step, "c", "0", centred},
    {"magnet1j", magnet_1_step, "", "0", wider, "100", Type::magnetic},
    {"magnet1m", magnet_1_step, "0", "0", wide, "100", Type::magnetic},
    {"magnet2j", magnet_2_step, "", "0", wider, "100", Type::magnetic},
    {"magnet2m", magnet_2_step, "0", "0", "-1.5/3.7/-1.95/1.95", "100", Type::magnetic},
    {"manowarj", manowar_step, "", "0", leftward},
    {"manowar", manowar_step, "c", "0", leftward, "4", Type::zero_start_bof},
    {"spider", spider_step, "c", "0", leftward, "4", Type::zero_start_bof},
    {"phoenix", "PHOENIX + k prev", "", "0.56667/-0.5", centred, "4", Type::phoenix_like},
    {"mandphoenix", "PHOENIX + im(c) prev", "c", "0", leftward, "4", Type::phoenix_like},
    {"phoenixcplx", "PHOENIX + k prev", "", "0.2/0/0.3", centred},
    {"mandphoenixclx", "PHOENIX + k prev", "c", "0/0/0.5", leftward},

    {"newton", "newton(z^DEGREE - 1)", "", "3", centred, "4", Type::by_root},
    {"newtbasin", "newton(z^DEGREE - 1)", "", "3", centred, "4", Type::by_root},
    {"complexnewton", "newton(z^P1 - P2)", "", "3/0/1", centred, "4", Type::by_root},
    {"complexbasin", "newton(z^P1 - P2)", "", "3/0/1", centred, "4", Type::by_root},

    {"lambdafn", "c FN1", "", "1/0.4", wide, "64", Type::tests_one_part},
    {"mandelfn", "c FN1", "c", "0", wider, "64", Type::tests_one_part},
    {"julfn+zsqrd", "FN1 + z^2 + c", "", "-0.5/0.5", centred},
    {"manfn+zsqrd", "FN1 + z^2 + c", "c", "0", leftward, "4", Type::zero_start_bof},
    {"julfn+exp", "FN1 + exp(z) + c", "", "0", wide},
    {"manfn+exp", "FN1 + exp(z) + c", "c", "0", wider},
    {"lambda(fn||fn)", lambda_either, "", "1/0.1/1", wide, "64"},
    {"manlam(fn||fn)", lambda_either, "c", "0/0/10", wide, "64"},
    {"julia(fn||fn)", julia_either, "", "0/0/8", wide, "64"},
    {"mandel(fn||fn)", julia_either, "c", "0/0/0.5", wide, "64"},
    {"fn+fn", "c FN1 + k FN2", "", "1/0/1", wide, "64"},
    {"fn*fn", "FN1 * FN2", "", "0", wide, "64"},
    {"fn*z+z", "c z FN1 + k z", "", "1/0/1", wide, "64"},
    {"fn(z*z)", "FN1_OF_SQUARE", "", "0", wide},
    {"sqr(fn)", "FN1^2", "", "0", wide, "64"},
    {"sqr(1/fn)", "(1/FN1)^2", "", "0", wide, "64"},
    {"fn(z)+fn(pix)", "FN1 + k FN2_OF_C", "c", "0/0/1", "-3.6/3.6/-2.7/2.7", "64"},

    {"formula", "", "", "0", centred},  // Its entry names its step; see fractint_frm.cpp.
});
// clang-format on

}  // namespace

const FractintType* find_fractint_type(std::string_view name) {
    if (name == "juliafp") name = "julia";
    const auto* found = std::ranges::find(fractint_types, name, &Type::name);
    return found == fractint_types.end() ? nullptr : found;
}

std::string_view fractint_function(std::string_view name) {
    // Each is a call or is in brackets, so it can be an operand as it stands.
    static const std::map<std::string_view, std::string_view> functions{
        {"sin", "sin(z)"},
        {"cos", "cos(z)"},
        {"cosxx", "conj(cos(z))"},
        {"tan", "tan(z)"},
        {"cotan", "(1/tan(z))"},
        {"sinh", "sinh(z)"},
        {"cosh", "cosh(z)"},
        {"tanh", "tanh(z)"},
        {"cotanh", "(1/tanh(z))"},
        {"exp", "exp(z)"},
        {"log", "log(z)"},
        {"sqr", "(z^2)"},
        {"sqrt", "sqrt(z)"},
        {"recip", "(1/z)"},
        {"ident", "z"},
        {"conj", "conj(z)"},
        {"flip", "(i conj(z))"},
        {"cabs", "abs(z)"},
        {"abs", "(abs(re(z)) + i abs(im(z)))"},
        {"zero", "(0)"},
        {"one", "(1)"}};
    return functions.contains(name) ? functions.at(name) : "";
}

}  // namespace juliascope
