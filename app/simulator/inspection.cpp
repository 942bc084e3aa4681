#include "app/simulator/inspection.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/simulator/operations.h"

namespace juliascope::simulator {
namespace {

constexpr Word sector_bytes = 32;
constexpr Word banks = 32;

bool is_shared(Word address) {
    return address / window_bytes == window_of(Space::shared) / window_bytes;
}

Manner manner_of(const Instruction& instruction) {
    if (instruction.op != Op::atomic)
        return instruction.is_volatile ? Manner::as_volatile : Manner::plain;
    return instruction.atomic == Atomic::compare_and_swap ? Manner::compare_and_swap
                                                          : Manner::atomic;
}

// Whether a write and another access are no race even when nothing orders them. That holds for two
// atomics, for a volatile read of an atomic or volatile write, and for any read of an atomicCAS,
// since a compare-and-swap loop starts with a plain read and retries if the value was stale.
bool is_safe_pair(Manner write, Manner other, bool other_writes) {
    if (other_writes) return write >= Manner::atomic && other >= Manner::atomic;
    return write == Manner::compare_and_swap || (write != Manner::plain && other != Manner::plain);
}

// Only a barrier of their own block puts two warps in order. Lanes of one warp run in step here.
bool are_unordered(const Grid& grid, const Use& earlier, const Use& now) {
    if (earlier.thread == 0 || (earlier.bytes & now.bytes) == 0) return false;
    const Word threads = grid.block_threads();
    if ((earlier.thread - 1) / threads != (now.thread - 1) / threads) return true;
    return earlier.barriers == now.barriers &&
           (earlier.thread - 1) % threads / lanes != (now.thread - 1) % threads / lanes;
}

std::string race_text(const Grid& grid, const Use& earlier, bool earlier_writes, const Use& now,
                      bool now_writes, const std::string& word, bool is_global) {
    const Word threads = grid.block_threads();
    const bool same_block = (earlier.thread - 1) / threads == (now.thread - 1) / threads;
    const bool two_global_stores = is_global && earlier_writes && now_writes &&
                                   earlier.manner < Manner::atomic && now.manner < Manner::atomic;
    std::string_view cause = ", since blocks run in no fixed order";
    if (same_block) {
        // No barrier can be put between two threads that run the same store.
        cause = two_global_stores && earlier.line == now.line
                    ? ""
                    : ", since no __syncthreads() stands between them";
    }
    return fmt::format("{} {} {}, which {} {}{}. That is a race{}.{}",
                       grid.thread_text(now.thread - 1), now_writes ? "writes" : "reads", word,
                       grid.thread_text(earlier.thread - 1), earlier_writes ? "writes" : "reads",
                       earlier.line > 0 ? fmt::format(" on line {}", earlier.line) : "", cause,
                       two_global_stores
                           ? " Two threads that store to one place in global memory usually have a "
                             "wrong index. If both should add to it, use atomicAdd."
                           : "");
}

// Memory is cut into pieces of `piece_bytes`. Returns the number of each piece that a lane touches.
std::vector<Word> pieces_of(const Row& addresses, Mask active, Word bytes, Word piece_bytes) {
    std::vector<Word> pieces;
    pieces.reserve(lanes);
    for_lanes(active, [&](unsigned lane) {
        for (Word offset = 0; offset < bytes; offset += piece_bytes)
            pieces.push_back((addresses[lane] + offset) / piece_bytes);
    });
    std::sort(pieces.begin(), pieces.end());
    pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
    return pieces;
}

// The largest ratio of an access's cost to its least possible cost, and the line of that access.
std::pair<double, int> worst_of(const Grid::Costs& costs) {
    std::pair worst{1.0, 0};
    for (const auto& [place, cost] : costs) {
        const double ratio = static_cast<double>(cost.second) / static_cast<double>(cost.first);
        if (ratio > worst.first) worst = {ratio, place.first};
    }
    return worst;
}

}  // namespace

void note_use(Grid& grid, Warp& warp, const Instruction& instruction, unsigned lane, Word address,
              bool changes_value) {
    Allocation* const allocation = grid.memory.around(address);
    if (allocation == nullptr && !is_shared(address)) return;
    std::vector<LastUses>& uses =
        allocation != nullptr ? allocation->uses : warp.block->shared_uses;
    if (uses.empty())
        uses.resize((allocation != nullptr ? allocation->bytes : warp.block->shared).size() / 4 +
                    1);
    const Word offset = address - (allocation != nullptr ? allocation->address : window_bytes);
    const auto word_text = [&] {
        if (allocation == nullptr) return fmt::format("word {} of shared memory", offset / 4);
        if (allocation->name.empty()) return std::string("a variable");
        return fmt::format("{}[{}]", allocation->name,
                           static_cast<std::int64_t>(address - allocation->array_address) >> 2);
    };

    const unsigned bytes = instruction.count * instruction.type.bytes();
    const Use now{grid.thread_number(warp, lane) + 1, warp.block->barriers_passed, instruction.line,
                  static_cast<std::uint8_t>(((1U << std::min(bytes, 4U)) - 1) << (offset % 4)),
                  manner_of(instruction)};
    const bool writes = instruction.op != Op::load;
    const bool is_global = allocation != nullptr;
    const auto check = [&](const Use& earlier, bool earlier_writes) {
        if (grid.program.has_fences || !are_unordered(grid, earlier, now) ||
            (writes ? is_safe_pair(now.manner, earlier.manner, earlier_writes)
                    : is_safe_pair(earlier.manner, now.manner, false)))
            return;
        grid.findings.add(Findings::Kind::race, std::max(now.line, earlier.line), [&] {
            // The message stands at the later of the two lines.
            return now.line >= earlier.line ? race_text(grid, earlier, earlier_writes, now, writes,
                                                        word_text(), is_global)
                                            : race_text(grid, now, writes, earlier, earlier_writes,
                                                        word_text(), is_global);
        });
    };
    for (Word word = offset / 4; 4 * word < offset + bytes; ++word) {
        LastUses& last = uses[word];
        if (!is_global && instruction.op != Op::store && last.write.thread == 0) {
            grid.findings.add(Findings::Kind::undefined_value, now.line, [&] {
                return fmt::format("{} uses {} before any thread has written it.",
                                   grid.thread_text(warp, lane), word_text());
            });
        }
        if (changes_value || !writes) check(last.write, true);
        if (changes_value) check(last.read, false);
        (writes ? last.write : last.read) = now;
    }
}

void measure_traffic(Grid& grid, const Instruction& instruction, const Row& addresses,
                     Mask active) {
    const Word first = addresses[first_lane(active)];
    const Word bytes = instruction.count * instruction.type.bytes();
    if (first >= first_global_window) {
        auto& [least, cost] = grid.global_bytes[{instruction.line, instruction.op}];
        const Word used = bytes * pieces_of(addresses, active, bytes, bytes).size();
        least += (used + sector_bytes - 1) / sector_bytes * sector_bytes;
        cost += sector_bytes * pieces_of(addresses, active, bytes, sector_bytes).size();
    } else if (is_shared(first)) {
        auto& [least, cost] = grid.shared_turns[{instruction.line, instruction.op}];
        const std::vector<Word> words = pieces_of(addresses, active, bytes, 4);
        std::array<Word, banks> in_bank{};
        for (const Word word : words) ++in_bank[word % banks];
        least += (words.size() + banks - 1) / banks;
        cost += std::ranges::max(in_bank);
    }
}

Traffic worst_traffic(const Grid& grid) {
    const auto [waste, global_line] = worst_of(grid.global_bytes);
    const auto [ways, shared_line] = worst_of(grid.shared_turns);
    return {1 / waste, global_line, ways, shared_line};
}

}  // namespace juliascope::simulator
