#include "app/simulator/operations.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "app/simulator/half.h"
#include "render/core/host_device.h"

namespace juliascope::simulator {
namespace {

// Runs a function over rows with AVX2 and the CPU's own fused multiply-add, if it has those.
#if defined(__x86_64__) && defined(__GNUC__)
template <auto function, typename... Arguments>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(Arguments... arguments) {
    return function(arguments...);
}

template <auto function, typename Result, typename... Arguments>
auto fastest(Result (*plain)(Arguments...)) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
               ? &with_avx2<function, Arguments...>
               : plain;
}
#else
template <auto function, typename Pointer>
auto fastest(Pointer plain) {
    return plain;
}
#endif

Mask true_lanes(const Row& predicate) {
    Word mask = 0;
    for (Word lane = 0; lane < lanes; ++lane) mask |= (predicate[lane] & 1) << lane;
    return static_cast<Mask>(mask);
}

void blend(Row& out, const Row& from, Mask mask) {
    JULIASCOPE_INDEPENDENT
    for (Word lane = 0; lane < lanes; ++lane)
        out[lane] ^= (out[lane] ^ from[lane]) & -((Word{mask} >> lane) & 1);
}

// A function takes as many of a, b and c as it needs, and may take the type first.
template <typename Function, typename Value>
auto call_with(Type type, Value a, Value b, Value c) {
    constexpr Function function;
    if constexpr (std::is_invocable_v<Function, Value>) {
        return function(a);
    } else if constexpr (std::is_invocable_v<Function, Value, Value>) {
        return function(a, b);
    } else if constexpr (std::is_invocable_v<Function, Value, Value, Value>) {
        return function(a, b, c);
    } else if constexpr (std::is_invocable_v<Function, Type, Value>) {
        return function(type, a);
    } else if constexpr (std::is_invocable_v<Function, Type, Value, Value>) {
        return function(type, a, b);
    } else {
        return function(type, a, b, c);
    }
}

template <typename Function, typename Value>
void over_lanes(Type type, Row& out, const Row& a, const Row& b, const Row& c) {
    const auto read = [](Word word) {
        if constexpr (std::is_same_v<Value, Word>) {
            return word;
        } else {
            return real_of<Value>(word);
        }
    };
    JULIASCOPE_INDEPENDENT
    for (unsigned lane = 0; lane < lanes; ++lane)
        out[lane] = word_of(call_with<Function>(type, read(a[lane]), read(b[lane]), read(c[lane])));
}

// Both make a Compute of a function of one lane. `common` also compiles a copy for AVX2.
template <typename Value = Word, typename Function>
Compute rare(Function /*function*/) {
    return &over_lanes<Function, Value>;
}
template <typename Value = Word, typename Function>
Compute common(Function /*function*/) {
    return fastest<&over_lanes<Function, Value>>(&over_lanes<Function, Value>);
}

// A sort key: ranks compare, as signed 64-bit numbers, as the values do in their own type.
std::int64_t rank(Type type, Word a) {
    return static_cast<std::int64_t>((a << (64 - type.bits)) ^
                                     (type.is_signed ? 0 : Word{1} << 63));
}

std::int64_t as_signed(Type type, Word a) {
    return static_cast<std::int64_t>(type.extended(a));
}

Word high_product(Type type, Word a, Word b) {
    __extension__ using Wide = unsigned __int128;
    const auto wide = [&](Word x) {
        return type.is_signed ? static_cast<Wide>(as_signed(type, x)) : Wide{type.extended(x)};
    };
    return static_cast<Word>((wide(a) * wide(b)) >> type.bits);
}

// A GPU does not stop at a division by zero.
Word quotient(Type type, Word a, Word b) {
    if (type.extended(b) == 0) return ~Word{0};
    if (!type.is_signed) return type.extended(a) / type.extended(b);
    return as_signed(type, b) == -1 ? -a
                                    : static_cast<Word>(as_signed(type, a) / as_signed(type, b));
}

Word shifted_right(Type type, Word a, Word by) {
    const auto places = static_cast<std::uint32_t>(by);
    if (type.is_signed) return static_cast<Word>(as_signed(type, a) >> std::min(places, 63U));
    return places > 63 ? 0 : type.extended(a) >> places;
}

Word low_bits(Word count) {
    return count >= 64 ? ~Word{0} : (Word{1} << count) - 1;
}

Word extracted_field(Type type, Word a, Word start, Word length) {
    const auto bits = static_cast<unsigned>(std::min<Word>(length & 0xff, 64));
    return bits == 0 ? 0
                     : Type{bits, type.is_signed}.extended(shifted_right(type, a, start & 0xff));
}

// `place` is the field's start, plus 256 times its length.
Word inserted_field(Word field, Word into, Word place) {
    const Word start = place & 0xff;
    if (start > 63) return into;
    const Word mask = low_bits((place >> 8) & 0xff) << start;
    return (into & ~mask) | ((field << start) & mask);
}

Word reversed(Type type, Word a) {
    Word result = 0;
    for (unsigned bit = 0; bit < type.bits; ++bit) result = (result << 1) | ((a >> bit) & 1);
    return result;
}

// The place of the highest bit that differs from the sign, or -1 if there is none.
Word highest_bit(Type type, Word a) {
    const Word bits = (a & type.sign()) != 0 ? ~a : a;
    return static_cast<Word>(std::bit_width(bits & type.mask())) - 1;
}

Word joined_words(Word low, Word high) {
    return (low & 0xffffffff) | (high << 32);
}

Word permuted_bytes(Word a, Word b, Word choices) {
    Word result = 0;
    for (unsigned i = 0; i < 4; ++i, choices >>= 4) {
        const Word byte = (joined_words(a, b) >> (8 * (choices & 7))) & 0xff;
        result |= ((choices & 8) != 0 ? (byte >> 7) * 0xff : byte) << (8 * i);
    }
    return result;
}

// The place of the n-th set bit from `start`, which is sought downwards if n is negative.
Word nth_set_bit(Word mask, Word start, Word n) {
    const std::int64_t wanted = static_cast<std::int32_t>(n);
    std::int64_t left = std::max<std::int64_t>(std::abs(wanted), 1);
    for (auto bit = static_cast<std::uint32_t>(start); bit < 32; wanted < 0 ? --bit : ++bit) {
        if (((mask >> bit) & 1) != 0 && --left == 0) return bit;
        if (wanted == 0) break;
    }
    return ~Word{0};
}

// A number that is out of range gives the nearest that is in range.
Word as_integer(Type type, double value) {
    if (std::isnan(value)) return 0;
    if (value >= std::ldexp(1.0, static_cast<int>(type.bits) - (type.is_signed ? 1 : 0)))
        return type.is_signed ? type.sign() - 1 : type.mask();
    if (value <= -static_cast<double>(type.sign())) return -type.sign();
    return value < 0 ? static_cast<Word>(static_cast<std::int64_t>(value))
                     : static_cast<Word>(value);
}

// Unlike std::fmin, it passes over a signalling NaN too, and takes -0 to be below 0.
template <typename Real>
Real least(Real a, Real b) {
    return a < b || std::isnan(b) || (a == b && std::signbit(a)) ? a : b;
}

using Operations = std::map<std::string_view, Compute>;

Operations integer_operations() {
    return {
        {"mov", common([](Word a) { return a; })},
        {"add", common([](Word a, Word b) { return a + b; })},
        {"sub", common([](Word a, Word b) { return a - b; })},
        {"neg", rare([](Word a) { return -a; })},
        {"abs", rare([](Type t, Word a) { return (a & t.sign()) != 0 ? -a : a; })},
        {"mad.lo", common([](Word a, Word b, Word c) { return a * b + c; })},
        {"mad.wide",
         common([](Type t, Word a, Word b, Word c) { return t.extended(a) * t.extended(b) + c; })},
        {"mad.hi", rare([](Type t, Word a, Word b, Word c) { return high_product(t, a, b) + c; })},
        {"div", rare([](Type t, Word a, Word b) { return quotient(t, a, b); })},
        {"rem", rare([](Type t, Word a, Word b) { return a - quotient(t, a, b) * b; })},
        {"min", rare([](Type t, Word a, Word b) { return rank(t, a) < rank(t, b) ? a : b; })},
        {"max", rare([](Type t, Word a, Word b) { return rank(t, a) > rank(t, b) ? a : b; })},
        {"sad", rare([](Type t, Word a, Word b, Word c) {
             return c + (rank(t, a) < rank(t, b) ? b - a : a - b);
         })},
        {"and", common([](Word a, Word b) { return a & b; })},
        {"or", common([](Word a, Word b) { return a | b; })},
        {"xor", common([](Word a, Word b) { return a ^ b; })},
        {"not", common([](Word a) { return ~a; })},
        {"shl", rare([](Word a, Word b) { return (b & 0xffffffc0) != 0 ? 0 : a << (b & 63); })},
        {"shr", rare([](Type t, Word a, Word b) { return shifted_right(t, a, b); })},
        {"selp", common([](Word a, Word b, Word c) { return b ^ ((a ^ b) & -(c & 1)); })},
        {"eq", common([](Type t, Word a, Word b) { return ((a ^ b) & t.mask()) == 0; })},
        {"ne", common([](Type t, Word a, Word b) { return ((a ^ b) & t.mask()) != 0; })},
        {"lt", common([](Type t, Word a, Word b) { return rank(t, a) < rank(t, b); })},
        {"le", common([](Type t, Word a, Word b) { return rank(t, a) <= rank(t, b); })},
        {"popc", rare([](Type t, Word a) -> Word { return std::popcount(a & t.mask()); })},
        {"clz", rare([](Type t, Word a) { return t.bits - 1 - highest_bit(t, a); })},
        {"bfind", rare([](Type t, Word a) { return highest_bit(t, a); })},
        {"bfind.shiftamt", rare([](Type t, Word a) {
             const Word bit = highest_bit(t, a);
             return bit > 63 ? bit : t.bits - 1 - bit;
         })},
        {"brev", rare([](Type t, Word a) { return reversed(t, a); })},
        {"bfe", rare([](Type t, Word a, Word b, Word c) { return extracted_field(t, a, b, c); })},
        {"prmt", rare([](Word a, Word b, Word c) { return permuted_bytes(a, b, c); })},
        {"fns", rare([](Word a, Word b, Word c) { return nth_set_bit(a, b, c); })},

        // The rest are parts of instructions.
        {"insert", rare([](Word a, Word b, Word c) { return inserted_field(a, b, c); })},
        {"extend", common([](Type t, Word a) { return t.extended(a); })},
        {"widen float", common<float>([](float a) { return double{a}; })},
        {"widen half", common([](Word a) { return from_half(a); })},
    };
}

template <typename Real>
Operations real_operations() {
    const auto rare_real = [](auto function) { return rare<Real>(function); };
    const auto common_real = [](auto function) { return common<Real>(function); };
    return {
        {"add", common_real([](Real a, Real b) { return a + b; })},
        {"sub", common_real([](Real a, Real b) { return a - b; })},
        {"mul", common_real([](Real a, Real b) { return a * b; })},
        {"fma", common_real([](Real a, Real b, Real c) { return std::fma(a, b, c); })},
        {"div", rare_real([](Real a, Real b) { return a / b; })},
        {"neg", common_real([](Real a) { return -a; })},
        {"abs", rare_real([](Real a) { return std::abs(a); })},
        {"min", rare_real([](Real a, Real b) { return least(a, b); })},
        {"max", rare_real([](Real a, Real b) { return -least(-a, -b); })},
        {"copysign", rare_real([](Real a, Real b) { return std::copysign(b, a); })},
        {"rcp", rare_real([](Real a) { return 1 / a; })},
        {"sqrt", rare_real([](Real a) { return std::sqrt(a); })},
        {"rsqrt", rare_real([](Real a) { return 1 / std::sqrt(a); })},
        {"ex2", rare_real([](Real a) { return std::exp2(a); })},
        {"lg2", rare_real([](Real a) { return std::log2(a); })},
        {"sin", rare_real([](Real a) { return std::sin(a); })},
        {"cos", rare_real([](Real a) { return std::cos(a); })},
        {"tanh", rare_real([](Real a) { return std::tanh(a); })},
        {"eq", rare_real([](Real a, Real b) { return a == b; })},
        {"ne", rare_real([](Real a, Real b) { return std::islessgreater(a, b); })},
        {"lt", common_real([](Real a, Real b) { return a < b; })},
        {"le", common_real([](Real a, Real b) { return a <= b; })},
        {"equ", rare_real([](Real a, Real b) { return !std::islessgreater(a, b); })},
        {"neu", rare_real([](Real a, Real b) { return a != b; })},
        {"ltu", common_real([](Real a, Real b) { return !(a >= b); })},
        {"leu", common_real([](Real a, Real b) { return !(a > b); })},
        {"num", rare_real([](Real a, Real b) { return !std::isunordered(a, b); })},
        {"nan", rare_real([](Real a, Real b) { return std::isunordered(a, b); })},
        {"testp.finite", rare_real([](Real a) { return std::isfinite(a); })},
        {"testp.infinite", rare_real([](Real a) { return std::isinf(a); })},
        {"testp.number", rare_real([](Real a) { return !std::isnan(a); })},
        {"testp.notanumber", rare_real([](Real a) { return std::isnan(a); })},

        // The rest are parts of instructions.
        {"flush", rare_real([](Real a) {
             return std::abs(a) < std::numeric_limits<Real>::min() ? std::copysign(Real{0}, a) : a;
         })},
        {"saturate", rare_real([](Real a) { return a > 0 ? std::min(a, Real{1}) : Real{0}; })},
        {"round", rare_real([](Real a) { return std::nearbyint(a); })},
        {"from integer", rare([](Type t, Word a) {
             return t.is_signed ? static_cast<Real>(as_signed(t, a))
                                : static_cast<Real>(t.extended(a));
         })},
        {"to integer", rare_real([](Type t, Real a) { return as_integer(t, a); })},
        {"to float", common_real([](Real a) { return static_cast<float>(a); })},
        {"to half", common_real([](Real a) { return Word{to_half(a)}; })},
    };
}

Compute operation_in(const Operations& operations, std::string_view name) {
    const auto found = operations.find(name);
    return found == operations.end() ? nullptr : found->second;
}

}  // namespace

Compute integer_operation(std::string_view name) {
    static const Operations operations = integer_operations();
    return operation_in(operations, name);
}

Compute real_operation(std::string_view name, unsigned bits) {
    static const Operations of_float = real_operations<float>();
    static const Operations of_double = real_operations<double>();
    return operation_in(bits == 32 ? of_float : of_double, name);
}

Mask mask_of(const Row& predicate) {
    return fastest<&true_lanes>(&true_lanes)(predicate);
}

void copy_lanes(Row& out, const Row& from, Mask mask) {
    fastest<&blend> (&blend)(out, from, mask);
}

}  // namespace juliascope::simulator
