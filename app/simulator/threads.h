// The state of a launch that is being simulated: its grid, its blocks and their warps.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "app/simulator/memory.h"
#include "app/simulator/observations.h"
#include "cuda/module_runner.h"

namespace juliascope::simulator {

struct Block;

// Lanes of a warp that are at the same instruction.
struct Path {
    std::size_t next = 0;
    Mask lanes = 0;
};

// A call that has yet to return.
struct Return {
    std::size_t call = 0;  // The instruction.
    const Function* callee = nullptr;
    std::vector<Word> registers;  // The callee's own, if it was running already.
};

struct Warp {
    Block* block = nullptr;
    unsigned first_thread = 0;  // In its block.
    std::vector<Row> rows;
    std::vector<std::byte> local;  // Each lane has an equal part.
    std::array<std::vector<Return>, lanes> returns;

    // A live lane is on one of the ready paths, or else waits at an instruction.
    Mask live = 0;
    std::vector<Path> ready;  // The earliest instruction is last.
    Mask at_barrier = 0;
    Mask at_warp_sync = 0;
    std::array<std::size_t, lanes> waits_at{};

    Word wakes_in_round = 0;  // Until then it waits for global memory.

    // A path that reads one volatile word again and again may be waiting for another path.
    std::size_t last_poll = 0;
    unsigned polls = 0;

    // Joins the path that is at that instruction, if there is one.
    void make_ready(Path path);
};

struct Block {
    Word number = 0;
    std::vector<Warp> warps;
    // A GPU gives out shared memory in pieces, so a block has a little more than it asked for.
    static constexpr std::size_t spare_shared_bytes = 128;
    std::size_t shared_bytes = 0;
    std::vector<std::byte> shared;
    std::vector<LastUses> shared_uses;
    unsigned live_threads = 0;
    unsigned waiting_threads = 0;
    std::uint32_t barriers_passed = 0;
};

// Keeps the first finding of each kind on each line.
class Findings {
public:
    enum class Kind { stray_load, stray_store, race, undefined_value, barrier, mask };

    // `describe` gives the message, and is called only if that is kept.
    template <typename Describe>
    void add(Kind kind, int line, Describe describe) {
        if (all_.size() < 8 && seen_.emplace(line, kind).second)
            all_.push_back({line, describe(), kind == Kind::undefined_value});
    }
    [[nodiscard]] const std::vector<Finding>& all() const { return all_; }
    [[nodiscard]] bool has(Kind kind) const {
        return std::ranges::any_of(seen_, [&](const auto& one) { return one.second == kind; });
    }

private:
    std::vector<Finding> all_;
    std::set<std::pair<int, Kind>> seen_;
};

struct Grid {
    const Program& program;
    const Function& kernel;
    const std::vector<Word>& variables;  // Their addresses.
    LaunchDims dims;
    unsigned multiprocessors;
    std::vector<std::byte> arguments;
    GlobalMemory& memory;
    Findings& findings;
    std::string& printed;
    bool inspected;  // For races and traffic, which takes time.
    Word most_steps;

    // A step is one instruction of one warp. Slow ones count as several.
    Word steps = 0;
    Word heap_used = 0;
    // For each line and kind of access: the least that they could have cost, and what they did.
    using Costs = std::map<std::pair<int, Op>, std::pair<Word, Word>>;
    Costs global_bytes{};
    Costs shared_turns{};

    [[nodiscard]] unsigned block_threads() const {
        return dims.block[0] * dims.block[1] * dims.block[2];
    }
    // A thread's number in the whole grid.
    [[nodiscard]] Word thread_number(const Warp& warp, unsigned lane) const {
        return warp.block->number * block_threads() + warp.first_thread + lane;
    }
    // Such as "thread (3, 0) of block (12, 7)".
    [[nodiscard]] std::string thread_text(Word number) const;
    [[nodiscard]] std::string thread_text(const Warp& warp, unsigned lane) const {
        return thread_text(thread_number(warp, lane));
    }
    [[nodiscard]] std::string block_text(Word number) const;
};

// The x, y and z of the one with that number, where x runs fastest.
inline std::array<Word, 3> place_in(const std::array<unsigned, 3>& sides, Word number) {
    return {number % sides[0], number / sides[0] % sides[1], number / sides[0] / sides[1]};
}

}  // namespace juliascope::simulator
