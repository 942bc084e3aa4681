// A module of PTX, NVIDIA's assembly language, in the form that the simulator runs.
//
// A warp runs each instruction for all of its 32 lanes at once, so a register is a row of 32
// values. Each value has 64 bits, and an instruction reads only as many as its type has.
#pragma once

#include <array>
#include <cfenv>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace juliascope::simulator {

// The PTX is malformed, or uses something that the simulator does not have.
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

constexpr unsigned lanes = 32;
using Word = std::uint64_t;
using Mask = std::uint32_t;  // One bit for each lane.
struct alignas(32) Row : std::array<Word, lanes> {};

// The index of a row. Constants have rows too, so every operand is read in the same way.
using Register = std::uint32_t;
constexpr Register zero_register = 0;
constexpr Register discarded_register = 1;  // For a result that nothing reads.
constexpr Register frame_register = 2;      // Where the function's variables start in local memory.
constexpr Register carry_register = 3;
constexpr Register first_free_register = 4;

struct Type {
    unsigned bits = 64;
    bool is_signed = false;
    bool is_real = false;
    bool is_pair = false;  // Two halves in 32 bits.

    [[nodiscard]] unsigned bytes() const { return bits / 8; }
    [[nodiscard]] Word mask() const { return ~Word{0} >> (64 - bits); }
    [[nodiscard]] Word sign() const { return is_signed ? Word{1} << (bits - 1) : 0; }
    // The same number in 64 bits.
    [[nodiscard]] Word extended(Word word) const { return ((word & mask()) ^ sign()) - sign(); }
};

// An address with no named space is generic: its high bits say which space it is in.
enum class Space { generic, global, shared, local, arguments };

enum class Op {
    compute,
    load,
    store,
    atomic,
    branch,
    call,
    leave,  // A function, or the kernel.
    exit,
    trap,
    barrier,
    warp_sync,  // A shuffle, a vote, or another instruction that the lanes of a warp do together.
    active_mask,
    clock,
    unsupported
};

enum class Atomic { add, min, max, inc, dec, bit_and, bit_or, bit_xor, exchange, compare_and_swap };
enum class WarpSync {
    wait,
    up,
    down,
    butterfly,
    index,
    all,
    any,
    same,
    ballot,
    match_any,
    match_all
};
enum class Barrier { wait, count, all, any };

using Compute = void (*)(Type type, Row& out, const Row& a, const Row& b, const Row& c);

struct Instruction {
    Op op = Op::compute;
    Compute compute = nullptr;
    Type type;
    int rounding = FE_TONEAREST;
    std::array<Register, 4> out{discarded_register, discarded_register};
    std::array<Register, 4> in{};

    // Only the lanes whose guard equals `guard_value` take part.
    Register guard = zero_register;
    bool guard_value = false;

    // For memory: `count` values at the address base + offset.
    Space space = Space::generic;
    Register base = zero_register;
    Word offset = 0;
    unsigned count = 1;
    bool is_volatile = false;

    Atomic atomic{};
    WarpSync warp_sync{};
    Barrier barrier{};

    // For a branch, the instruction to go to. For a call or what is unsupported, an index into the
    // program's list of those.
    std::size_t target = 0;
    int line = 0;  // Of the student's file, or 0.
};

// A parameter or a result: a part of a function's frame, or of a kernel's arguments.
struct Slot {
    std::size_t offset = 0;
    std::size_t bytes = 0;
};

struct Function {
    std::string name;
    bool is_defined = false;  // Or else it is the driver's, as vprintf is.
    std::size_t entry = 0;
    std::vector<Slot> parameters;
    std::vector<Slot> results;
    std::size_t frame_bytes = 0;
    Register first_register = 0;
    Register end_register = 0;
    unsigned most_block_threads = 1024;
};

// Its slots are in the caller's frame. The instruction's first input holds the function's number.
struct Call {
    std::size_t caller = 0;
    std::vector<Slot> arguments;
    std::vector<Slot> results;
};

// A __device__ or __constant__ variable, or a string.
struct Variable {
    std::vector<std::byte> bytes;
    // Places in those bytes, each with the variable whose address must be added there.
    std::vector<std::pair<std::size_t, std::size_t>> pointers;
};

// A register that is filled before a thread starts, and never changes.
struct Preset {
    enum class Kind { constant, variable, argument, dynamic_shared, special };
    Kind kind = Kind::constant;
    Register where = 0;
    Word value = 0;      // The constant, the variable's index, or the offset in the arguments.
    Type type{};         // Of an argument.
    std::string name{};  // Of a special register, such as "%tid.x".
};

struct Program {
    std::vector<Instruction> instructions;
    std::vector<Function> functions;
    std::vector<Call> calls;
    std::vector<Variable> variables;
    std::vector<Preset> presets;
    std::vector<std::string> unsupported;
    Register registers = first_free_register;
    std::size_t static_shared_bytes = 0;
    // It orders memory by fences or by acquire and release, which the search for races cannot
    // follow.
    bool has_fences = false;
};

}  // namespace juliascope::simulator
