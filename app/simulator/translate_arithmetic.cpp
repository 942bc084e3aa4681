// Spells out PTX's arithmetic, comparisons and conversions in the operations of operations.h.
#include "app/simulator/builder.h"
#include "app/simulator/half.h"
#include "app/simulator/operations.h"

namespace juliascope::simulator {
namespace {

constexpr Type u32{32};
constexpr Type f16{16, false, true};
constexpr Type f64{64, false, true};

class ArithmeticTranslator {
public:
    ArithmeticTranslator(Builder& builder, const Statement& statement)
        : out_(builder), statement_(statement) {}

    void run() {
        const std::string& name = statement_.name();
        if (name == "mov") return move();
        if (name == "setp") return set_predicate();
        out_.assign(statement_.result(), name == "cvt"    ? converted()
                                         : name == "set"  ? set()
                                         : name == "selp" ? out_.integer(name, type_, inputs())
                                         : type_.is_real  ? real_result()
                                                          : integer_result());
    }

private:
    Register input(std::size_t index) {
        return index < statement_.operands.size() ? out_.value_of(statement_.operand(index), type_)
                                                  : zero_register;
    }
    Builder::Inputs inputs() { return {input(1), input(2), input(3)}; }

    Register part_of(Register whole, std::size_t index, unsigned bits) {
        return index == 0 ? whole : out_.integer("shr", {}, {whole, out_.constant(index * bits)});
    }
    Register with_part(Register whole, Register part, std::size_t index, unsigned bits) {
        return out_.integer("insert", {}, {part, whole, out_.constant(index * bits + 256 * bits)});
    }

    // mov also packs several registers into one, and unpacks them.
    void move() {
        const std::vector<Register>& to = statement_.operand(0).registers;
        const std::vector<Register>& from = statement_.operand(1).registers;
        if (statement_.parts.size() != 2) statement_.refuse();
        const auto bits = static_cast<unsigned>(type_.bits / std::max(to.size(), from.size()));
        Register whole = input(1);
        for (std::size_t i = 1; i < from.size(); ++i) whole = with_part(whole, from[i], i, bits);
        for (std::size_t i = to.size(); i-- > 0;) out_.assign(to[i], part_of(whole, i, bits));
    }

    [[nodiscard]] int rounding() const {
        if (statement_.has("rz") || statement_.has("rzi")) return FE_TOWARDZERO;
        if (statement_.has("rm") || statement_.has("rmi")) return FE_DOWNWARD;
        return statement_.has("rp") || statement_.has("rpi") ? FE_UPWARD : FE_TONEAREST;
    }

    // Halves are computed in double.
    static Type working_type(Type type) { return type.bits == 16 || type.is_pair ? f64 : type; }

    Register flushed(Register value, Type type) {
        return statement_.has("ftz") && type.bits == 32 ? out_.real("flush", type, {value}) : value;
    }

    // `half` says which of a pair.
    Builder::Inputs real_inputs(std::size_t half, std::size_t count) {
        Builder::Inputs values{};
        for (std::size_t i = 0; i < count; ++i) {
            values[i] = working_type(type_).bits == type_.bits
                            ? flushed(input(i + 1), type_)
                            : out_.integer("widen half", f16, {part_of(input(i + 1), half, 16)});
        }
        return values;
    }

    // Calls `make` once, or for each half of a pair.
    template <typename Make>
    Register for_halves(Make make) {
        const Register low = make(0);
        return type_.is_pair ? with_part(low, make(1), 1, 16) : low;
    }

    Register real_result() {
        std::string name = statement_.name() == "mad" ? "fma" : statement_.name();
        const Type working = working_type(type_);
        if (name == "testp") return out_.real(name + "." + statement_.part(1), type_, inputs());
        if (statement_.has("relu") || statement_.has("NaN") || statement_.operands.size() > 4)
            statement_.refuse();
        return for_halves([&](std::size_t half) {
            Register value = out_.real(
                name, working, real_inputs(half, statement_.operands.size() - 1), rounding());
            if (statement_.has("sat")) value = out_.real("saturate", working, {value});
            return working.bits == type_.bits ? flushed(value, type_)
                                              : out_.real("to half", f64, {value});
        });
    }

    Register compared(std::size_t half) {
        std::string test = statement_.part(1);
        for (const auto& [unsigned_name, name] :
             {std::pair{"lo", "lt"}, {"ls", "le"}, {"hi", "gt"}, {"hs", "ge"}}) {
            if (test == unsigned_name) test = name;
        }
        Builder::Inputs sides =
            type_.is_real ? real_inputs(half, 2) : Builder::Inputs{input(1), input(2)};
        if (test.starts_with('g')) {
            test[0] = 'l';
            std::swap(sides[0], sides[1]);
        }
        return type_.is_real ? out_.real(test, working_type(type_), sides)
                             : out_.integer(test, type_, sides);
    }

    // With a fourth operand, as in setp.lt.and.
    Register combined(Register truth) {
        if (statement_.operands.size() < 4) return truth;
        return out_.integer(statement_.part(2), {}, {truth, input(3)});
    }

    // A second result is for the second half of a pair, or else is the opposite of the first.
    void set_predicate() {
        const Register truth = compared(0);
        if (statement_.result(1) != discarded_register) {
            out_.assign(statement_.result(1),
                        combined(type_.is_pair ? compared(1) : out_.integer("not", {}, {truth})));
        }
        out_.assign(statement_.result(), combined(truth));
    }

    Register set() {
        const Type to = statement_.type(1);
        const Word one = to.bits == 16 || to.is_pair ? to_half(1) : word_of(1.0F);
        return for_halves([&](std::size_t half) {
            return out_.integer("selp", {},
                                {out_.constant(to.is_real ? one : ~Word{0}), zero_register,
                                 combined(compared(half))});
        });
    }

    Register converted() {
        const Type to = statement_.type(1);
        if (to.is_pair || type_.is_pair) statement_.refuse();
        if (!to.is_real && !type_.is_real) return converted_integer(to);
        Register value = flushed(input(1), type_);
        if (!type_.is_real) {
            value = out_.compute(real_operation("from integer", working_type(to).bits), "cvt",
                                 type_, {value}, rounding());
            if (to.bits != 16) return value;
        } else if (type_.bits != 64) {
            value = out_.integer(type_.bits == 16 ? "widen half" : "widen float", {}, {value});
        }
        if (statement_.part(1).ends_with('i')) value = out_.real("round", f64, {value}, rounding());
        if (!to.is_real)
            return out_.compute(real_operation("to integer", 64), "cvt", to, {value}, FE_TONEAREST);
        if (statement_.has("sat")) value = out_.real("saturate", f64, {value});
        if (to.bits == 64) return value;
        if (to.bits == 32) return flushed(out_.real("to float", f64, {value}, rounding()), to);
        return out_.real("to half", f64, {kept_finite(value)}, rounding());
    }

    // A number that is rounded towards zero stops at the largest half, unless it was infinite.
    Register kept_finite(Register value) {
        if (rounding() == FE_TONEAREST) return value;
        Register kept = value;
        if (rounding() != FE_UPWARD)
            kept = out_.real("min", f64, {kept, out_.constant(word_of(largest_half))});
        if (rounding() != FE_DOWNWARD)
            kept = out_.real("max", f64, {kept, out_.constant(word_of(-largest_half))});
        return out_.integer("selp", {}, {kept, value, out_.real("testp.finite", f64, {value})});
    }

    Register converted_integer(Type to) {
        Register value = out_.integer("extend", type_, {input(1)});
        if (statement_.has("sat")) {
            const Type wide{64, type_.is_signed};
            const Word most = std::min(to.mask() - to.sign(), type_.mask() - type_.sign());
            value = out_.integer("min", wide, {value, out_.constant(most)});
            if (wide.is_signed)
                value = out_.integer("max", wide, {value, out_.constant(-to.sign())});
        }
        // A register may be wider than the type, and is then filled.
        return to.bits == 64 ? value : out_.integer("extend", to, {value});
    }

    Register integer_result() {
        const std::string& name = statement_.name();
        if (statement_.has("sat") || (name == "prmt" && statement_.parts.size() > 2))
            statement_.refuse();
        auto [a, b, c] = inputs();
        if (statement_.has("cc") || name == "addc" || name == "subc" || name == "madc")
            return with_carry(a, b, c);
        if (name == "mul" || name == "mad")
            return out_.integer("mad." + statement_.part(1), type_, {a, b, c});
        if (name == "mul24" && statement_.has("lo"))
            return out_.integer("mad.wide", {24, type_.is_signed}, {a, b});
        if (name == "bfi") return out_.integer("insert", {}, {a, b, with_part(c, input(4), 1, 8)});
        if (name == "dp2a" || name == "dp4a") return dot_product(a, b, c);
        if (name == "shf") return funnel_shifted(a, b, c);
        if (name == "lop3") return looked_up(a, b, c, statement_.operand(4).offset);
        return out_.integer(statement_.has("shiftamt") ? "bfind.shiftamt" : name, type_, {a, b, c});
    }

    Register with_carry(Register a, Register b, Register c) {
        const std::string& name = statement_.name();
        if (name.starts_with("mad")) {
            a = out_.integer("mad." + statement_.part(1), type_, {a, b});
            b = c;
        }
        const bool subtracts = name.starts_with("sub");
        const char* const step = subtracts ? "sub" : "add";
        const auto wrapped = [&](Register before, Register after) {
            return out_.integer("lt", {type_.bits},
                                {subtracts ? before : after, subtracts ? after : before});
        };
        const Register partial = out_.integer(step, type_, {a, b});
        const Register whole = out_.integer(
            step, type_, {partial, name.ends_with('c') ? carry_register : zero_register});
        if (statement_.has("cc")) {
            out_.assign(carry_register,
                        out_.integer("or", {}, {wrapped(a, partial), wrapped(partial, whole)}));
        }
        return whole;
    }

    // dp4a and dp2a: the dot product of a's four bytes or two 16-bit words with as many of b's
    // bytes.
    Register dot_product(Register a, Register b, Register sum) {
        const std::size_t count = statement_.name() == "dp4a" ? 4 : 2;
        const auto element = [&](Register whole, std::size_t index, Type type) {
            return out_.integer("extend", type, {part_of(whole, index, type.bits)});
        };
        const Type of_a{count == 4 ? 8U : 16U, statement_.type(1).is_signed};
        const std::size_t first_byte = statement_.has("hi") ? 2 : 0;
        for (std::size_t i = 0; i < count; ++i) {
            sum = out_.integer(
                "mad.lo", {},
                {element(a, i, of_a), element(b, first_byte + i, {8, type_.is_signed}), sum});
        }
        return sum;
    }

    Register funnel_shifted(Register low, Register high, Register by) {
        const Register places = statement_.has("wrap")
                                    ? out_.integer("and", u32, {by, out_.constant(31)})
                                    : out_.integer("min", u32, {by, out_.constant(32)});
        const Register both = with_part(low, high, 1, 32);
        return statement_.has("r") ? out_.integer("shr", {}, {both, places})
                                   : part_of(out_.integer("shl", {}, {both, places}), 1, 32);
    }

    // Bit 4a + 2b + c of the table is the result for those three bits.
    Register looked_up(Register a, Register b, Register c, Word table) {
        Register result = zero_register;
        for (unsigned row = 0; row < 8; ++row) {
            if (((table >> row) & 1) == 0) continue;
            const auto side = [&](Register value, unsigned bit) {
                return (row & bit) != 0 ? value : out_.integer("not", {}, {value});
            };
            const Register first_two = out_.integer("and", {}, {side(a, 4), side(b, 2)});
            result =
                out_.integer("or", {}, {result, out_.integer("and", {}, {first_two, side(c, 1)})});
        }
        return result;
    }

    Builder& out_;
    const Statement& statement_;
    const Type type_ = statement_.type();  // Of the inputs.
};

}  // namespace

void translate_arithmetic(Builder& builder, const Statement& statement) {
    ArithmeticTranslator(builder, statement).run();
}

}  // namespace juliascope::simulator
