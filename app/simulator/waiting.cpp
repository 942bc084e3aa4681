#include "app/simulator/waiting.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/simulator/operations.h"

namespace juliascope::simulator {
namespace {

// A lane at the instruction that it waits at. Lanes at different instructions can meet.
struct Waiter {
    Waiter(const Grid& grid, Warp& its_warp, unsigned its_lane)
        : warp(its_warp),
          lane(its_lane),
          instruction(grid.program.instructions[warp.waits_at[lane]]) {}

    [[nodiscard]] Word input(std::size_t i) const { return warp.rows[instruction.in[i]][lane]; }
    [[nodiscard]] Mask partners() const { return static_cast<Mask>(input(3)) & warp.live; }
    void go_on(Word result, bool second = false) const {
        warp.rows[instruction.out[0]][lane] = result;
        warp.rows[instruction.out[1]][lane] = word_of(second);
        warp.make_ready({warp.waits_at[lane] + 1, Mask{1} << lane});
    }

    Warp& warp;
    unsigned lane;
    const Instruction& instruction;
};

template <typename Visit>
void for_barrier_waiters(const Grid& grid, Block& block, Visit visit) {
    for (Warp& warp : block.warps)
        for_lanes(warp.at_barrier, [&](unsigned lane) { visit(Waiter(grid, warp, lane)); });
}

void report_absent_threads(Grid& grid, const Block& block, int line) {
    for (const Warp& warp : block.warps) {
        const unsigned lane = first_lane(~warp.live);
        if (lane == lanes || warp.first_thread + lane >= grid.block_threads()) continue;
        return grid.findings.add(Findings::Kind::barrier, line, [&] {
            return fmt::format(
                "only {} of a block's {} threads reach this barrier. One that does not is {}.",
                block.live_threads, grid.block_threads(), grid.thread_text(warp, lane));
        });
    }
}

void pass_barrier_if_all_wait(Grid& grid, Block& block) {
    if (block.waiting_threads == 0 || block.waiting_threads < block.live_threads) return;
    int line = -1;
    Word votes = 0;
    for_barrier_waiters(grid, block, [&](const Waiter& one) {
        if (line < 0) line = one.instruction.line;
        votes += one.input(2) & 1;
        if (one.instruction.line == line) return;
        grid.findings.add(Findings::Kind::barrier, line, [&] {
            return fmt::format(
                "not all of a block's threads reach this barrier: {} waits at the one on line {}.",
                grid.thread_text(one.warp, one.lane), one.instruction.line);
        });
    });
    if (block.live_threads < grid.block_threads()) report_absent_threads(grid, block, line);
    for_barrier_waiters(grid, block, [&](const Waiter& one) {
        const Barrier kind = one.instruction.barrier;
        one.go_on(kind == Barrier::count
                      ? votes
                      : word_of(kind == Barrier::all ? votes == block.live_threads : votes > 0));
    });
    for (Warp& warp : block.warps) warp.at_barrier = 0;
    block.waiting_threads = 0;
    ++block.barriers_passed;
}

// The lane that a shuffle reads, and whether that is within its segment of the warp.
std::pair<unsigned, bool> shuffle_source(const Waiter& one) {
    const int lane = static_cast<int>(one.lane);
    const int by = static_cast<int>(one.input(1) & 31);
    const int segment = static_cast<int>((one.input(2) >> 8) & 31);
    const int bound = (lane & segment) | (static_cast<int>(one.input(2) & 31) & ~segment);
    const WarpSync kind = one.instruction.warp_sync;
    const int source = kind == WarpSync::up          ? lane - by
                       : kind == WarpSync::down      ? lane + by
                       : kind == WarpSync::butterfly ? lane ^ by
                                                     : (lane & segment) | (by & ~segment);
    const bool inside = kind == WarpSync::up ? source >= bound : source <= bound;
    return {static_cast<unsigned>(inside ? source : lane), inside};
}

std::pair<Word, bool> shuffled(Grid& grid, const Waiter& one, const Row& values, Mask present) {
    const auto [source, inside] = shuffle_source(one);
    if (((present >> source) & 1) != 0) return {values[source], inside};
    grid.findings.add(Findings::Kind::undefined_value, one.instruction.line, [&, absent = source] {
        return fmt::format(
            "{} shuffles from lane {}, which does not take part, so the value is undefined.",
            grid.thread_text(one.warp, one.lane), absent);
    });
    return {0, inside};
}

std::pair<Word, bool> result_of(Grid& grid, const Waiter& one, const Row& values, Mask present) {
    const Mask partners = one.partners() & present;
    const auto those_with = [&](Word value) {
        Mask found = 0;
        for_lanes(partners, [&](unsigned lane) { found |= Mask{values[lane] == value} << lane; });
        return found;
    };
    switch (one.instruction.warp_sync) {
        case WarpSync::wait: return {};
        case WarpSync::all: return {word_of(those_with(0) == 0), false};
        case WarpSync::any: return {word_of(those_with(1) != 0), false};
        case WarpSync::same: return {word_of(those_with(values[one.lane]) == partners), false};
        case WarpSync::ballot: return {mask_of(values) & partners, false};
        case WarpSync::match_any: return {those_with(values[one.lane]), false};
        case WarpSync::match_all: {
            const bool same = those_with(values[one.lane]) == partners;
            return {same ? partners : 0, same};
        }
        default: return shuffled(grid, one, values, present);
    }
}

// Lanes go on once every lane of their masks waits at the same kind of instruction.
void pass_warp_syncs(Grid& grid, Warp& warp) {
    for (Mask untried = warp.at_warp_sync; untried != 0;) {
        const WarpSync kind = Waiter(grid, warp, first_lane(untried)).instruction.warp_sync;
        Mask alike = 0;
        Row values{};
        for_lanes(untried, [&](unsigned lane) {
            const Waiter one(grid, warp, lane);
            if (one.instruction.warp_sync != kind) return;
            alike |= Mask{1} << lane;
            const bool votes = kind >= WarpSync::all && kind <= WarpSync::ballot;
            values[lane] = one.input(0) & (votes ? 1 : one.instruction.type.mask());
        });
        untried &= ~alike;

        Mask present = alike;
        for (Mask before = 0; present != before;) {
            before = present;
            for_lanes(before, [&](unsigned lane) {
                if ((Waiter(grid, warp, lane).partners() & ~before) != 0)
                    present &= ~(Mask{1} << lane);
            });
        }
        for_lanes(present, [&](unsigned lane) {
            const Waiter one(grid, warp, lane);
            if (((one.partners() >> lane) & 1) == 0) {
                grid.findings.add(Findings::Kind::mask, one.instruction.line, [&] {
                    return fmt::format("{} is lane {}, which its own mask leaves out.",
                                       grid.thread_text(warp, lane), lane);
                });
            }
            const auto [result, second] = result_of(grid, one, values, present);
            one.go_on(result, second);
        });
        warp.at_warp_sync &= ~present;
    }
}

void hold(Warp& warp, Path path) {
    for_lanes(path.lanes, [&](unsigned lane) { warp.waits_at[lane] = path.next; });
}

}  // namespace

void arrive_at_barrier(Grid& grid, Warp& warp, Path path) {
    hold(warp, path);
    const auto threads = static_cast<Mask>(Waiter(grid, warp, first_lane(path.lanes)).input(1));
    if (threads != 0 && threads < grid.block_threads())
        throw Unsupported("barriers for a part of a block");
    warp.at_barrier |= path.lanes;
    warp.block->waiting_threads += static_cast<unsigned>(std::popcount(path.lanes));
    pass_barrier_if_all_wait(grid, *warp.block);
}

void arrive_at_warp_sync(Grid& grid, Warp& warp, Path path) {
    hold(warp, path);
    warp.at_warp_sync |= path.lanes;
    pass_warp_syncs(grid, warp);
}

void exit_lanes(Grid& grid, Warp& warp, Mask exiting) {
    warp.live &= ~exiting;
    warp.block->live_threads -= static_cast<unsigned>(std::popcount(exiting));
    pass_warp_syncs(grid, warp);
    pass_barrier_if_all_wait(grid, *warp.block);
}

// If all waited at barriers they would pass, so some lane waits for another of its warp.
void explain_deadlock(const Grid& grid, const Block& block) {
    const Warp& warp =
        *std::ranges::find_if(block.warps, [](const Warp& one) { return one.at_warp_sync != 0; });
    const unsigned lane = first_lane(warp.at_warp_sync);
    const Instruction& here = grid.program.instructions[warp.waits_at[lane]];
    const Mask partners = static_cast<Mask>(warp.rows[here.in[3]][lane]) & warp.live;
    unsigned other = lane;
    for_lanes(partners, [&](unsigned partner) {
        if (other == lane && warp.waits_at[partner] != warp.waits_at[lane]) other = partner;
    });
    throw Hang(fmt::format("{} waits for ever for lane {} of its warp, which is in its mask but "
                           "waits on line {}.",
                           grid.thread_text(warp, lane), other,
                           grid.program.instructions[warp.waits_at[other]].line),
               here.line);
}

}  // namespace juliascope::simulator
