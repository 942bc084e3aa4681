#include "render/scene/shade.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/text.h"
#include "render/numbers/constant.h"

namespace juliascope {

Shade::Shade(std::string_view text) : text_(trimmed(text)) {
    // A list of layers has a semicolon between one and the next, and all on one line.
    if (const std::size_t at = text_.find(';'); at != std::string::npos)
        throw ExpressionError(text_, at, "a shade has commas, and no semicolons.");
    std::ranges::replace_if(
        text_, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
    const Expression expression = parse_shade(text_);
    constants_of(expression, shade_places);
    readings_ = expression.readings;
    reductions_ = expression.reductions;
}

Shade::Shade(const Reduction& reduction)
    : text_(fmt::format("{}({})", reduction_names.at(static_cast<std::size_t>(reduction.kind)),
                        reduction.text)),
      readings_(0),
      reductions_{reduction} {}

std::vector<Reduction> Shade::reductions(int steps) const {
    std::vector<Reduction> all = reductions_;
    for (Reduction& one : all) one.steps = one.kind == Reduction::Kind::last ? 0 : steps;
    return all;
}

}  // namespace juliascope
