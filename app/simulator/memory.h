// The simulated GPU's addresses, and its global memory.
//
// Each space and each allocation has a window of addresses to itself. A window is far larger than
// what it holds, so even a wild index still tells which array it was meant for.
#pragma once

#include <span>

#include "app/simulator/program.h"

namespace juliascope::simulator {

constexpr Word window_bytes = Word{1} << 40;
constexpr Word first_global_window = 4 * window_bytes;

// What makes an address in that space a generic one.
constexpr Word window_of(Space space) {
    switch (space) {
        case Space::shared: return window_bytes;
        case Space::local: return 2 * window_bytes;
        case Space::arguments: return 3 * window_bytes;
        default: return 0;
    }
}

enum class Manner : std::uint8_t { plain, as_volatile, atomic, compare_and_swap };

// Who used a word of memory last, for the search for races.
struct Use {
    Word thread = 0;             // Its number in the whole grid, plus 1. It is 0 if there was none.
    std::uint32_t barriers = 0;  // That its block had passed.
    int line = 0;
    std::uint8_t bytes = 0;  // A bit for each byte of the word.
    Manner manner = Manner::plain;
};

struct LastUses {
    Use read;
    Use write;
};

struct Allocation {
    Word address = 0;
    std::vector<std::byte> bytes;
    // The array that a kernel is meant to use. It is all of the bytes, unless guards lie around it.
    Word array_address = 0;
    Word array_bytes = 0;
    std::string name;
    std::vector<LastUses> uses;  // For each word, in this launch.
};

class GlobalMemory {
public:
    Word allocate(std::vector<std::byte> bytes) {
        if (free_.empty()) {
            free_.push_back(all_.size());
            all_.emplace_back();
        }
        const Word address = first_global_window + free_.back() * window_bytes + window_bytes / 2;
        const Word size = bytes.size();
        all_[free_.back()] = {address, std::move(bytes), address, size, "", {}};
        free_.pop_back();
        return address;
    }
    void free(Word address) {
        Allocation* allocation = around(address);
        if (allocation == nullptr) return;
        *allocation = {};
        free_.push_back(static_cast<std::size_t>(allocation - all_.data()));
    }

    // The allocation whose window has that address, or null.
    Allocation* around(Word address) {
        const Word index = (address - first_global_window) / window_bytes;
        return index < all_.size() && all_[index].address != 0 ? &all_[index] : nullptr;
    }

    void forget_uses() {
        for (Allocation& allocation : all_) allocation.uses = {};
    }

private:
    std::vector<Allocation> all_;
    std::vector<std::size_t> free_;  // Indices of those that can be used again.
};

}  // namespace juliascope::simulator
