#include "render/numbers/expression.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/text.h"
#include "render/numbers/expression_parser.h"

namespace juliascope {
namespace {

using Context = ExpressionParser::Context;

// Bytes that continue a UTF-8 character do not count.
std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

Expression parse(std::string_view text, Variables allowed, char variable, Context context) {
    const std::size_t limit = max_formula_bytes + (allowed == 0 ? 2 * Decimal::max_digits : 0);
    if (text.size() > limit) {
        throw InputError(fmt::format("{} is longer than the limit of {} bytes.", quote(text),
                                     with_commas(limit)));
    }
    return ExpressionParser(text, allowed, variable, context).whole();
}

}  // namespace

ExpressionError::ExpressionError(std::string_view text, std::size_t at, std::string_view problem)
    : InputError(fmt::format(
          "{} has a mistake at {}: {}", quote(text),
          at == text.size() ? "its end"
                            : fmt::format("character {}", characters_in(text.substr(0, at)) + 1),
          problem)),
      position(at) {}

std::size_t Expression::add(Term term, std::size_t position,
                            const std::vector<std::size_t>& operands) {
    Node made{.term = term, .position = position};
    if (term <= Term::k) made.uses = variables(term);
    if (term == Term::newton) made.uses = variables(Term::z);
    if (term == Term::reading || term == Term::reduction) made.uses = of_the_sample;
    std::ranges::copy(operands, made.operands.begin());
    made.has_parameter = term == Term::parameter;
    for (const std::size_t operand : operands) {
        made.uses |= nodes[operand].uses;
        made.has_parameter = made.has_parameter || nodes[operand].has_parameter;
    }
    nodes.push_back(made);
    return nodes.size() - 1;
}

Expression parse_expression(std::string_view text, Variables allowed, char variable) {
    return parse(text, allowed, variable, Context::formula);
}

Expression parse_shade(std::string_view text) {
    return parse(text, all_variables | of_the_sample, 'c', Context::shade);
}

Expression parse_reduced(std::string_view text) {
    return parse(text, all_variables | of_the_sample, 'c', Context::reduced);
}

}  // namespace juliascope
