// Makes instructions of the statements that use memory, or that threads do together.
#include "app/simulator/builder.h"
#include "app/simulator/memory.h"

namespace juliascope::simulator {
namespace {

// A function's parameters are in its frame, and so are those that a kernel passes to a function.
Space space_of(const Statement& statement, const Operand& address, bool in_kernel) {
    if (statement.has("shared")) return Space::shared;
    if (statement.has("local")) return Space::local;
    if (statement.has("global") || statement.has("const")) return Space::global;
    if (address.space) return *address.space;
    if (statement.has("param")) return in_kernel ? Space::arguments : Space::local;
    return Space::generic;
}

Instruction& add_access(Builder& builder, Op op, const Statement& statement, const Operand& address,
                        bool in_kernel) {
    Instruction& access = builder.add(op);
    access.type = statement.type();
    if (access.type.bytes() == 0) statement.refuse();
    access.space = space_of(statement, address, in_kernel);
    access.base = address.registers.front();
    access.offset = address.offset;
    access.is_volatile = op == Op::atomic || statement.has("volatile") ||
                         statement.has("relaxed") || statement.has("acquire") ||
                         statement.has("release");
    return access;
}

void translate_load(Builder& builder, const Statement& statement, bool in_kernel) {
    const std::vector<Register>& results = statement.operand(0).registers;
    const Operand& address = statement.operand(1);
    const Type type = statement.type();
    if (address.space == Space::arguments) {
        // Every thread reads the same arguments, so they are as good as constants.
        for (Word offset = address.offset; const Register result : results) {
            builder.assign(result, builder.preset({Preset::Kind::argument, 0, offset, type}));
            offset += type.bytes();
        }
        return;
    }
    Instruction& load = add_access(builder, Op::load, statement, address, in_kernel);
    load.count = static_cast<unsigned>(results.size());
    std::ranges::copy(results, load.out.begin());
}

void translate_store(Builder& builder, const Statement& statement, bool in_kernel) {
    std::vector<Register> values = statement.operand(1).registers;
    values.front() = builder.value_of(statement.operand(1), statement.type());
    Instruction& store = add_access(builder, Op::store, statement, statement.operand(0), in_kernel);
    store.count = static_cast<unsigned>(values.size());
    std::ranges::copy(values, store.in.begin());
}

// `red` is an `atom` with no result.
void translate_atomic(Builder& builder, const Statement& statement, bool in_kernel) {
    const std::size_t first = statement.name() == "atom" ? 1 : 0;
    const auto kind = static_cast<Atomic>(
        statement.choice({"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"}));
    const Register value = builder.value_of(statement.operand(first + 1), statement.type());
    const Register second = builder.value_of(statement.operands.back(), statement.type());
    Instruction& atomic =
        add_access(builder, Op::atomic, statement, statement.operand(first), in_kernel);
    atomic.atomic = kind;
    atomic.in = {value, second};
    if (first == 1) atomic.out[0] = statement.result();
}

// cvta turns an address in one space into a generic one, or back, and isspacep tests a generic one.
void translate_address(Builder& builder, const Statement& statement) {
    const Space space = space_of(statement, {}, true);
    const Register address = builder.value_of(statement.operand(1), {});
    const Register start = builder.constant(window_of(space));
    if (statement.name() == "cvta") {
        return builder.assign(
            statement.result(),
            builder.integer(statement.has("to") ? "sub" : "add", {}, {address, start}));
    }
    builder.assign(statement.result(),
                   space == Space::global
                       ? builder.integer("le", {}, {builder.constant(first_global_window), address})
                       : builder.integer("lt", {},
                                         {builder.integer("sub", {}, {address, start}),
                                          builder.constant(window_bytes)}));
}

// Its inputs are the barrier's number, the number of threads or 0 for all, and a predicate.
void translate_barrier(Builder& builder, const Statement& statement) {
    const bool reduces = statement.has("red");
    if (!reduces && !statement.has("sync")) statement.refuse();
    const auto value = [&](std::size_t index) {
        return builder.value_of(statement.operand(index), {});
    };
    const std::size_t count = statement.operands.size();
    const std::array<Register, 4> inputs{
        value(reduces ? 1 : 0), count == (reduces ? 4 : 2) ? value(reduces ? 2 : 1) : zero_register,
        reduces ? value(count - 1) : zero_register};
    Instruction& barrier = builder.add(Op::barrier);
    barrier.in = inputs;
    if (!reduces) return;
    barrier.barrier = static_cast<Barrier>(1 + statement.choice({"popc", "and", "or"}));
    barrier.out[0] = statement.result();
}

// The mask of the lanes that take part becomes the last input.
void translate_warp_sync(Builder& builder, const Statement& statement) {
    const auto from = [&](WarpSync first, std::initializer_list<std::string_view> names) {
        return static_cast<WarpSync>(static_cast<int>(first) + statement.choice(names));
    };
    const std::string& name = statement.name();
    const WarpSync kind = name == "shfl"    ? from(WarpSync::up, {"up", "down", "bfly", "idx"})
                          : name == "vote"  ? from(WarpSync::all, {"all", "any", "uni", "ballot"})
                          : name == "match" ? from(WarpSync::match_any, {"any", "all"})
                                            : WarpSync::wait;
    const std::size_t count = statement.operands.size();
    if (!statement.has("sync") || count == 0 || count > 5) statement.refuse();
    std::array<Register, 4> inputs{};
    for (std::size_t i = 1; i + 1 < count; ++i)
        inputs[i - 1] = builder.value_of(statement.operand(i), {});
    inputs.back() = builder.value_of(statement.operands.back(), {});
    Instruction& together = builder.add(Op::warp_sync);
    together.warp_sync = kind;
    together.in = inputs;
    if (kind == WarpSync::wait) return;
    together.type = statement.type();
    together.out = {statement.result(0), statement.result(1)};
}

}  // namespace

void translate(Builder& builder, const Statement& statement, bool in_kernel) {
    const std::string& name = statement.name();
    const bool is_fence = name == "membar" || name == "fence";
    if (is_fence || statement.has("acquire") || statement.has("release") ||
        statement.has("acq_rel"))
        builder.program.has_fences = true;
    // The simulator has no caches, and each access is seen at once by all.
    if (is_fence || name == "nanosleep" || name == "prefetch" || name == "prefetchu") return;

    if (name == "ld" || name == "ldu") return translate_load(builder, statement, in_kernel);
    if (name == "st") return translate_store(builder, statement, in_kernel);
    if (name == "atom" || name == "red") return translate_atomic(builder, statement, in_kernel);
    if (name == "cvta" || name == "isspacep") return translate_address(builder, statement);
    const bool is_barrier = name == "bar" || name == "barrier";
    if (is_barrier && !statement.has("warp")) return translate_barrier(builder, statement);
    if (is_barrier || name == "shfl" || name == "vote" || name == "match")
        return translate_warp_sync(builder, statement);
    if (name == "activemask") {
        builder.add(Op::active_mask).out[0] = statement.result();
    } else if (name == "exit" || name == "trap" || name == "brkpt") {
        builder.add(name == "exit" ? Op::exit : Op::trap);
    } else {
        translate_arithmetic(builder, statement);
    }
}

}  // namespace juliascope::simulator
