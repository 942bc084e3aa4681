#include "app/simulator/scheduler.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "app/simulator/accesses.h"
#include "app/simulator/blocks.h"
#include "app/simulator/calls.h"
#include "app/simulator/inspection.h"
#include "app/simulator/operations.h"
#include "app/simulator/waiting.h"
#include "render/base/text.h"

namespace juliascope::simulator {
namespace {

// Three blocks at once are enough for their races to show. More start only if those seem to wait
// for others.
constexpr Word usual_resident_blocks = 3;
constexpr Word steps_before_more_blocks = 1 << 20;
constexpr Word most_resident_bytes = 256 << 20;

// A launch whose blocks keep ending is not stuck, so it may take so many times the limit.
constexpr Word limits_for_a_launch = 10;

// A warp waits for global memory for at least so many rounds, and for up to three times as many.
constexpr Word fewest_rounds_asleep = 4;
constexpr Word steps_in_turn = 1 << 16;
constexpr unsigned polls_before_giving_way = 8;

class Scheduler {
public:
    explicit Scheduler(Grid& grid) : grid_(grid) {}

    Observations run() {
        make_resident(usual_resident_blocks);
        for (bool busy = true; busy; ++round_) {
            busy = false;
            for (const std::unique_ptr<Block>& block : resident_) {
                if (block->live_threads == 0 && started_ < blocks_)
                    start_block(grid_, *block, started_++);
                if (block->live_threads == 0) continue;
                busy = true;
                give_turns(*block);
                if (block->live_threads == 0) last_block_end_ = grid_.steps;
            }
            if (std::exchange(has_polled_, false) &&
                grid_.steps - last_block_end_ > steps_before_more_blocks)
                make_resident(resident_.size() + 1);
        }
        return {static_cast<double>(lanes_run_) / static_cast<double>(lanes * instructions_run_),
                worst_traffic(grid_)};
    }

private:
    // No more than the GPU could hold: a multiprocessor has room for 32 warps, in up to 16 blocks.
    void make_resident(Word wanted) {
        const Word warps = (grid_.block_threads() + lanes - 1) / lanes;
        const Word bytes =
            warps * (sizeof(Row) * grid_.program.registers + lanes * local_bytes_of(grid_));
        wanted = std::min({wanted, blocks_, grid_.multiprocessors * std::min<Word>(32 / warps, 16),
                           std::max<Word>(most_resident_bytes / bytes, 1)});
        while (resident_.size() < wanted) resident_.push_back(make_block(grid_));
    }

    void give_turns(Block& block) {
        bool moved = false;
        for (Warp& warp : block.warps) {
            if (warp.ready.empty()) continue;
            moved = true;
            if (warp.wakes_in_round > round_) continue;
            turn_ends_ = grid_.steps + steps_in_turn;
            while (!warp.ready.empty() && grid_.steps < turn_ends_) follow(warp, take_path(warp));
            stop_if_late(warp);
        }
        if (!moved) explain_deadlock(grid_, block);
    }

    void stop_if_late(const Warp& warp) const {
        if (grid_.steps > limits_for_a_launch * grid_.most_steps) {
            throw TooSlow(
                fmt::format("the kernel is too slow to simulate. It was stopped in block {} of {}.",
                            with_commas(started_), with_commas(blocks_)));
        }
        if (warp.ready.empty() || grid_.steps - last_block_end_ <= grid_.most_steps) return;
        const Path path = warp.ready.back();
        throw Hang(grid_.thread_text(warp, first_lane(path.lanes)) +
                       " was still running when the kernel was stopped.",
                   code_[path.next].line);
    }

    // A lane that spins on a lock must not starve the lane that holds it.
    Path take_path(Warp& warp) {
        std::size_t index = warp.ready.size() - 1;
        if (warp.polls >= polls_before_giving_way) index = chance_() % warp.ready.size();
        const Path path = warp.ready[index];
        warp.ready.erase(warp.ready.begin() + static_cast<std::ptrdiff_t>(index));
        return path;
    }

    // Runs a path until it splits, waits, catches up with another, or the warp's turn ends.
    void follow(Warp& warp, Path path) {
        const std::size_t other = warp.ready.empty() ? SIZE_MAX : warp.ready.back().next;
        const Word first_instruction = instructions_run_;
        const auto width = static_cast<Word>(std::popcount(path.lanes));
        do {
            const Instruction& instruction = code_[path.next];
            Mask active = path.lanes;
            if (instruction.guard != zero_register || instruction.guard_value) {
                const Mask truth = mask_of(warp.rows[instruction.guard]);
                active &= instruction.guard_value ? truth : ~truth;
            }
            ++grid_.steps;
            ++instructions_run_;
            if (instruction.op == Op::branch && active == path.lanes) {
                path.next = instruction.target;
                continue;
            }
            if (instruction.op == Op::compute) {
                compute(warp, instruction, active);
            } else if (active != 0 && !run_other(warp, instruction, {path.next, active})) {
                path = {path.next + 1, path.lanes & ~active};
                break;
            }
            ++path.next;
        } while (path.next < other && grid_.steps < turn_ends_);
        lanes_run_ += width * (instructions_run_ - first_instruction);
        warp.make_ready(path);
    }

    void compute(Warp& warp, const Instruction& instruction, Mask active) {
        Row* const rows = warp.rows.data();
        Row& out = rows[instruction.out[0]];
        const bool rounds = instruction.rounding != FE_TONEAREST;
        const bool all = active == ~Mask{0};
        if (rounds) std::fesetround(instruction.rounding);
        instruction.compute(instruction.type, all ? out : results_, rows[instruction.in[0]],
                            rows[instruction.in[1]], rows[instruction.in[2]]);
        if (rounds) std::fesetround(FE_TONEAREST);
        if (!all) copy_lanes(out, results_, active);
    }

    // Returns whether the lanes go straight on. If not, they have been dealt with.
    bool run_other(Warp& warp, const Instruction& instruction, Path path) {
        if (instruction.op == Op::branch) {
            warp.make_ready({instruction.target, path.lanes});
            return false;
        }
        grid_.steps += static_cast<Word>(std::popcount(path.lanes)) / 2;  // These go lane by lane.
        switch (instruction.op) {
            case Op::load:
            case Op::store:
            case Op::atomic: access(warp, instruction, path); return true;
            case Op::active_mask:
            case Op::clock:
                results_.fill(instruction.op == Op::clock ? grid_.steps : path.lanes);
                copy_lanes(warp.rows[instruction.out[0]], results_, path.lanes);
                return true;
            case Op::call: call_function(grid_, warp, path); break;
            case Op::leave: leave_function(grid_, warp, path); break;
            case Op::exit: exit_lanes(grid_, warp, path.lanes); break;
            case Op::barrier: arrive_at_barrier(grid_, warp, path); break;
            case Op::warp_sync: arrive_at_warp_sync(grid_, warp, path); break;
            case Op::trap:
                throw Crash(
                    grid_.thread_text(warp, first_lane(path.lanes)) +
                        " reaches a trap. __trap() is one, and so is a sync of the whole grid, "
                        "since the lab's launch is not a cooperative one.",
                    instruction.line);
            default:
                throw Unsupported(fmt::format("{}, on line {}",
                                              grid_.program.unsupported[instruction.target],
                                              instruction.line));
        }
        return false;
    }

    // A warp that needs a value from memory gives up its turn, and for global memory a few more.
    void access(Warp& warp, const Instruction& instruction, Path path) {
        access_memory(grid_, warp, instruction, path.lanes);
        if (instruction.op == Op::store || instruction.space == Space::local) return;
        turn_ends_ = 0;
        if (instruction.space != Space::shared)
            warp.wakes_in_round =
                round_ + fewest_rounds_asleep + chance_() % (2 * fewest_rounds_asleep);

        // A volatile load, an exchange or a compare-and-swap may be spinning on a lock. An
        // atomicAdd seldom is, and treating it so would make the lanes of every histogram diverge.
        const bool polls = instruction.op == Op::load
                               ? instruction.is_volatile
                               : instruction.atomic == Atomic::exchange ||
                                     instruction.atomic == Atomic::compare_and_swap;
        const bool again = std::exchange(warp.last_poll, path.next) == path.next;
        warp.polls = polls && again ? warp.polls + 1 : 0;
        has_polled_ = has_polled_ || (again && instruction.is_volatile);
    }

    Grid& grid_;
    const Instruction* const code_ = grid_.program.instructions.data();
    const Word blocks_ = Word{grid_.dims.grid[0]} * grid_.dims.grid[1] * grid_.dims.grid[2];
    std::vector<std::unique_ptr<Block>> resident_;
    Word started_ = 0;
    Word last_block_end_ = 0;  // In steps.
    bool has_polled_ = false;  // In this round, a warp has read a volatile word again.
    Row results_{};
    std::minstd_rand chance_{grid_.block_threads()};  // So every run of a launch is the same.
    Word round_ = 0;  // In each, every warp that is ready has a turn.
    Word turn_ends_ = 0;
    Word instructions_run_ = 0;
    Word lanes_run_ = 0;
};

}  // namespace

Observations run_grid(Grid& grid) {
    return Scheduler(grid).run();
}

}  // namespace juliascope::simulator
