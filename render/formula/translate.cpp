#include "render/formula/translate.h"

#include "render/formula/translator.h"

namespace juliascope {

Value constant_like(Value other, const BigPoint& value, bool adjustable) {
    const double re = value.re.to_double();
    const double im = value.im.to_double();
    return adjustable ? parameter_in_graph_of(other, re, im) : constant_in_graph_of(other, re, im);
}

Dual constant_like(const Dual& other, const BigPoint& value, bool adjustable) {
    return steady(constant_like(other.value, value, adjustable));
}

VariableValues inputs_of(GraphBuilder& builder) {
    return {Value{builder.input(z_re), builder.input(z_im)},
            {builder.input(prev_re), builder.input(prev_im)},
            {builder.input(c_re), builder.input(c_im)},
            {builder.input(k_re), builder.input(k_im)}};
}

// Each node is jittered in its own direction, or the moves would cancel as values do.
std::vector<Value> translate(const Typed& typed, const VariableValues& variables, bool jitter) {
    return Translator(typed, variables).all([=](Value value, std::size_t index) -> Value {
        if (!jitter) return value;
        const auto angle = static_cast<double>(index);
        const Value shift =
            value * constant_in_graph_of(value, 0x1p-51 * std::cos(angle),
                                         value.im.is(0) ? 0 : 0x1p-51 * std::sin(angle));
        return {value.re + shift.re, value.im + shift.im};
    });
}

Dual translate(const Typed& typed, const std::array<Dual, 4>& variables) {
    return Translator(typed, variables).whole();
}

}  // namespace juliascope
