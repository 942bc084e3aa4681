#include "app/simulator/accesses.h"

#include <fmt/format.h>

#include <cstring>

#include "app/simulator/half.h"
#include "app/simulator/inspection.h"
#include "app/simulator/operations.h"
#include "render/base/text.h"

namespace juliascope::simulator {
namespace {

// A GPU maps memory in large pages, so an access that misses its array narrowly goes unpunished.
constexpr Word global_slack_bytes = 1 << 20;

// A memcpy of a constant size is one instruction, while one of a variable size is a call.
void copy_value(void* to, const void* from, unsigned bytes) {
    switch (bytes) {
        case 8: std::memcpy(to, from, 8); break;
        case 4: std::memcpy(to, from, 4); break;
        case 2: std::memcpy(to, from, 2); break;
        default: std::memcpy(to, from, 1);
    }
}

Word value_at(const std::byte* place, Type type) {
    Word value = 0;
    copy_value(&value, place, type.bytes());
    return type.extended(value);
}

Word real_sum(Type type, Word a, Word b) {
    const auto half_sum = [&](int shift) {
        return Word{to_half(from_half(a >> shift) + from_half(b >> shift))} << shift;
    };
    if (type.is_pair || type.bits == 16) return half_sum(0) | half_sum(16);
    return type.bits == 32 ? word_of(real_of<float>(a) + real_of<float>(b))
                           : word_of(real_of<double>(a) + real_of<double>(b));
}

Word after_atomic(Atomic atomic, Type type, Word old, Word value, Word second) {
    const Word flip = type.is_signed ? Word{1} << 63 : 0;
    switch (atomic) {
        case Atomic::add: return type.is_real ? real_sum(type, old, value) : old + value;
        case Atomic::min: return std::min(old ^ flip, value ^ flip) ^ flip;
        case Atomic::max: return std::max(old ^ flip, value ^ flip) ^ flip;
        case Atomic::inc: return old >= value ? 0 : old + 1;
        case Atomic::dec: return old == 0 || old > value ? value : old - 1;
        case Atomic::bit_and: return old & value;
        case Atomic::bit_or: return old | value;
        case Atomic::bit_xor: return old ^ value;
        case Atomic::exchange: return value;
        case Atomic::compare_and_swap: break;
    }
    return old == value ? second : old;
}

// One instruction of one warp.
class Access {
public:
    Access(Grid& grid, Warp& warp, const Instruction& instruction)
        : grid_(grid), warp_(warp), instruction_(instruction) {}

    void run(Mask active) {
        const Row& bases = warp_.rows[instruction_.base];
        const Word window = window_of(instruction_.space);
        const Word kept = window == 0 ? ~Word{0} : 0xffffffff;
        Row addresses;
        for (unsigned lane = 0; lane < lanes; ++lane)
            addresses[lane] = window + ((bases[lane] + instruction_.offset) & kept);
        if (grid_.inspected) measure_traffic(grid_, instruction_, addresses, active);

        for_lanes(active, [&](unsigned lane) {
            std::byte* const place = locate(addresses[lane], lane);
            if (grid_.inspected && place != nowhere_.data())
                note_use(grid_, warp_, instruction_, lane, addresses[lane], changes(place, lane));
            transfer(place, lane);
        });
    }

    std::byte* locate(Word address, unsigned lane) {
        if ((address & (bytes_ - 1)) != 0) crash(lane, "a misaligned address");
        if (Allocation* allocation = grid_.memory.around(address)) {
            if (!fits(address - allocation->array_address, allocation->array_bytes))
                return beside(*allocation, address, lane);
            return &allocation->bytes[address - allocation->address];
        }
        const Word offset = address % window_bytes;
        if (address - offset == window_of(Space::shared)) return in_shared(offset, lane);
        const Word share = warp_.local.size() / lanes;
        if (address - offset == window_of(Space::local)) {
            if (!fits(offset, share)) crash(lane, "far outside an array of its own");
            return &warp_.local[lane * share + offset];
        }
        if (address - offset == window_of(Space::arguments) && fits(offset, grid_.arguments.size()))
            return &grid_.arguments[offset];
        crash(lane, address < window_bytes / 2 ? "through a null or wild pointer"
                                               : "through a wild pointer");
    }

private:
    [[nodiscard]] bool fits(Word offset, Word size) const {
        return offset < size && bytes_ <= size - offset;
    }

    void transfer(std::byte* place, unsigned lane) const {
        const Type type = instruction_.type;
        const auto in = [&](unsigned i) { return warp_.rows[instruction_.in[i]][lane]; };
        for (unsigned i = 0; i < instruction_.count; ++i, place += type.bytes()) {
            const Word old = instruction_.op == Op::store ? 0 : value_at(place, type);
            if (instruction_.op != Op::load) {
                const Word value =
                    instruction_.op == Op::store
                        ? in(i)
                        : after_atomic(instruction_.atomic, type, old, type.extended(in(0)), in(1));
                copy_value(place, &value, type.bytes());
            }
            if (instruction_.op != Op::store) warp_.rows[instruction_.out[i]][lane] = old;
        }
    }

    // Storing the value that is there already harms no other thread.
    [[nodiscard]] bool changes(const std::byte* place, unsigned lane) const {
        if (instruction_.op != Op::store) return instruction_.op == Op::atomic;
        const Type type = instruction_.type;
        for (unsigned i = 0; i < instruction_.count; ++i, place += type.bytes()) {
            if (value_at(place, type) != type.extended(warp_.rows[instruction_.in[i]][lane]))
                return true;
        }
        return false;
    }

    std::byte* beside(Allocation& allocation, Word address, unsigned lane) {
        const auto where = [&] {
            const auto offset = static_cast<std::int64_t>(address - allocation.array_address);
            if (allocation.name.empty())
                return fmt::format("byte {} of an array of {} bytes", offset,
                                   allocation.array_bytes);
            return fmt::format("{}[{}], but {} has {} entries", allocation.name, offset >> 2,
                               allocation.name, with_commas(allocation.array_bytes / 4));
        };
        const Word offset = address - allocation.address;
        if (offset + global_slack_bytes > allocation.bytes.size() + 2 * global_slack_bytes)
            crash(lane, where());
        report(lane, where);
        return fits(offset, allocation.bytes.size()) ? &allocation.bytes[offset] : nowhere_.data();
    }

    std::byte* in_shared(Word offset, unsigned lane) {
        std::vector<std::byte>& shared = warp_.block->shared;
        if (fits(offset, warp_.block->shared_bytes)) return &shared[offset];
        const auto where = [&] {
            return fmt::format("byte {} of shared memory, but its block has {} bytes",
                               static_cast<std::int32_t>(offset),
                               with_commas(warp_.block->shared_bytes));
        };
        if (!fits(offset, shared.size())) crash(lane, where());
        report(lane, where);
        return &shared[offset];
    }

    [[nodiscard]] std::string sentence(unsigned lane, const std::string& where) const {
        return fmt::format("{} {} {}.", grid_.thread_text(warp_, lane),
                           instruction_.op == Op::load ? "reads" : "writes", where);
    }

    template <typename Where>
    void report(unsigned lane, Where where) {
        nowhere_ = {};
        grid_.findings.add(
            instruction_.op == Op::load ? Findings::Kind::stray_load : Findings::Kind::stray_store,
            instruction_.line, [&] { return sentence(lane, where()); });
    }

    [[noreturn]] void crash(unsigned lane, const std::string& where) const {
        throw Crash(sentence(lane, where), instruction_.line);
    }

    Grid& grid_;
    Warp& warp_;
    const Instruction& instruction_;
    const Word bytes_ = instruction_.count * instruction_.type.bytes();
    std::array<std::byte, 32> nowhere_{};  // Stands in for what lies beside an array.
};

}  // namespace

void access_memory(Grid& grid, Warp& warp, const Instruction& instruction, Mask active) {
    Access(grid, warp, instruction).run(active);
}

Word read_memory(Grid& grid, Warp& warp, unsigned lane, Word address, Type type, int line) {
    Instruction load;
    load.op = Op::load;
    load.type = type;
    load.line = line;
    Access access(grid, warp, load);
    return value_at(access.locate(address, lane), type);
}

}  // namespace juliascope::simulator
