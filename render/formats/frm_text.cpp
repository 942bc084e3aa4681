// Writes a value of a Fractint formula in our language, with no more brackets than it needs.
#include "render/formats/frm_graph.h"

#include <fmt/format.h>

#include <cmath>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/numbers/decimal.h"
#include "render/numbers/expression.h"

namespace juliascope {
namespace {

// How tightly a piece of text holds together, from the loosest up.
enum class Binding { choice, comparison, sum, product, power, single };

struct Phrase {
    std::string text;
    Binding binding = Binding::single;

    [[nodiscard]] bool is_negated() const { return text.starts_with('-'); }
    // In brackets if it is looser than `least`.
    [[nodiscard]] std::string within(Binding least) const {
        return binding < least ? "(" + text + ")" : text;
    }
    // The same for a place after another sign, where a minus needs brackets too.
    [[nodiscard]] std::string after_sign(Binding least) const {
        return within(is_negated() ? Binding::single : least);
    }
};

// The minus of a negated product becomes the sum's own sign.
Phrase sum_phrase(const Phrase& a, bool subtracts, const Phrase& b) {
    const std::string right = b.within(Binding::product);
    const bool negated = right.starts_with('-');
    return {fmt::format("{} {} {}", a.within(Binding::sum), negated == subtracts ? '+' : '-',
                        right.substr(negated ? 1 : 0)),
            Binding::sum};
}

Phrase number_phrase(FrmNumber number) {
    const bool in_range = std::abs(number.real()) <= 1e100 && std::abs(number.imag()) <= 1e100;
    if (!in_range)
        throw InputError("with these params, a constant in it is undefined or is above 1e100.");
    const auto part = [](double value) {
        return Phrase{Decimal::shortest(value).text(),
                      value < 0 ? Binding::product : Binding::single};
    };
    if (number.imag() == 0) return part(number.real());
    Phrase im{part(number.imag()).text + "i", Binding::product};
    if (number.imag() == 1) im = {"i"};
    if (number.imag() == -1) im.text = "-i";
    return number.real() == 0 ? im : sum_phrase(part(number.real()), false, im);
}

std::string_view frm_function_name(FrmOp op) {
    static const std::map<FrmOp, std::string_view> names{
        {FrmOp::sin, "sin"},   {FrmOp::cos, "cos"},    {FrmOp::tan, "tan"}, {FrmOp::sinh, "sinh"},
        {FrmOp::cosh, "cosh"}, {FrmOp::tanh, "tanh"},  {FrmOp::exp, "exp"}, {FrmOp::log, "log"},
        {FrmOp::sqrt, "sqrt"}, {FrmOp::conj, "conj"},  {FrmOp::abs, "abs"}, {FrmOp::re, "re"},
        {FrmOp::im, "im"},     {FrmOp::floor, "floor"}};
    return names.at(op);
}

Phrase frm_phrase(const FrmGraph& graph, const FrmGraph::Node& node,
                  const std::map<FrmId, Phrase>& earlier, const std::string& pixel) {
    switch (node.op) {
        case FrmOp::constant: return number_phrase(node.number);
        case FrmOp::pixel: return {pixel};
        case FrmOp::z: return {"z"};
        case FrmOp::prev: return {"prev"};
        case FrmOp::c: return {"c"};
        case FrmOp::unknown:
            throw InputError(
                fmt::format("it uses {}, which depends on more than the point.", quote(node.name)));
        default: break;
    }
    const Phrase& a = earlier.at(node.operands[0]);
    const Phrase& b = earlier.at(node.operands[1]);
    switch (node.op) {
        case FrmOp::add:
        case FrmOp::subtract: return sum_phrase(a, node.op == FrmOp::subtract, b);
        case FrmOp::multiply:
            return {(a.text == "-1" ? "-" : a.within(Binding::product) + "*") +
                        b.after_sign(Binding::power),
                    Binding::product};
        case FrmOp::divide:
            return {a.within(Binding::product) + "/" + b.after_sign(Binding::power),
                    Binding::product};
        case FrmOp::power: {
            const bool number = graph.is_constant(node.operands[1]) && graph[node.operands[1]].real;
            return {a.within(Binding::single) + "^" + (number ? b.text : b.within(Binding::single)),
                    Binding::power};
        }
        case FrmOp::less:
        case FrmOp::at_least: {
            const bool less = node.op == FrmOp::less;
            const std::string left = a.within(Binding::sum);
            const std::string right = b.within(Binding::sum);
            return {graph.is_constant(node.operands[0]) ? right + (less ? " > " : " <= ") + left
                                                        : left + (less ? " < " : " >= ") + right,
                    Binding::comparison};
        }
        case FrmOp::choose:
            return {fmt::format("{} ? {} : {}", a.text, b.within(Binding::sum),
                                earlier.at(node.operands[2]).text),
                    Binding::choice};
        default: return {fmt::format("{}({})", frm_function_name(node.op), a.text)};
    }
}

}  // namespace

std::string frm_text(const FrmGraph& graph, FrmId root, const std::string& pixel) {
    std::map<FrmId, Phrase> phrases;
    for (const FrmId id : graph.parts_of(root)) {
        Phrase phrase = frm_phrase(graph, graph[id], phrases, pixel);
        if (phrase.text.size() > max_formula_bytes)
            throw InputError(fmt::format("as one step, it is longer than the limit of {} bytes.",
                                         with_commas(max_formula_bytes)));
        phrases[id] = std::move(phrase);
    }
    return phrases.at(root).text;
}

}  // namespace juliascope
