#include "app/simulator/calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "app/simulator/accesses.h"
#include "app/simulator/operations.h"
#include "app/simulator/waiting.h"
#include "render/base/text.h"

namespace juliascope::simulator {
namespace {

// CUDA's default sizes of a thread's stack and of the heap.
constexpr std::size_t stack_bytes = 1024;
constexpr Word heap_bytes = 8 << 20;

constexpr std::size_t most_printed_bytes = 4096;

// One lane's side of a call or a return.
class Caller {
public:
    Caller(Grid& grid, Warp& warp, unsigned lane, std::size_t place)
        : grid_(grid), warp_(warp), lane_(lane), place_(place) {}

    void call() {
        const Word number = warp_.rows[instruction_.in[0]][lane_];
        if (number - 1 >= grid_.program.functions.size()) crash("calls a wild function pointer");
        const Function& callee = grid_.program.functions[number - 1];
        if (!callee.is_defined) {
            const Word result = call_driver(callee.name);
            for (const Slot slot : call_.results)
                std::memcpy(at(frame_, slot), &result, std::min(slot.bytes, sizeof result));
            return go_to(place_ + 1);
        }
        std::vector<Return>& returns = warp_.returns[lane_];
        if (returns.size() >= stack_bytes / 8) overflow();
        Return way_back{place_, &callee, {}};
        if (std::ranges::count(returns, &callee, &Return::callee) > 0) {
            for (Register row = callee.first_register; row < callee.end_register; ++row)
                way_back.registers.push_back(warp_.rows[row][lane_]);
        }
        returns.push_back(std::move(way_back));
        copy_slots(frame_, call_.arguments, frame_ + caller_bytes_, callee.parameters);
        frame_ += caller_bytes_;
        go_to(callee.entry);
    }

    void come_back(const Return& way_back) {
        for (Register row = way_back.callee->first_register; const Word value : way_back.registers)
            warp_.rows[row++][lane_] = value;
        copy_slots(frame_, way_back.callee->results, frame_ - caller_bytes_, call_.results);
        frame_ -= caller_bytes_;
        go_to(place_ + 1);
    }

private:
    void go_to(std::size_t next) { warp_.make_ready({next, Mask{1} << lane_}); }

    [[noreturn]] void crash(const std::string& deed) const {
        throw Crash(fmt::format("{} {}.", grid_.thread_text(warp_, lane_), deed),
                    instruction_.line);
    }
    [[noreturn]] void overflow() const { crash("overflows its stack, as deep recursion does"); }

    std::byte* at(Word frame, Slot slot) {
        const std::size_t share = warp_.local.size() / lanes;
        if (frame + slot.offset + slot.bytes >= share) overflow();
        return &warp_.local[lane_ * share + frame + slot.offset];
    }

    void copy_slots(Word from_frame, const std::vector<Slot>& from, Word to_frame,
                    const std::vector<Slot>& to) {
        for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i) {
            std::memmove(at(to_frame, to[i]), at(from_frame, from[i]),
                         std::min(from[i].bytes, to[i].bytes));
        }
    }

    Word argument(std::size_t index) {
        Word value = 0;
        const Slot slot = index < call_.arguments.size() ? call_.arguments[index] : Slot{};
        std::memcpy(&value, at(frame_, slot), std::min(slot.bytes, sizeof value));
        return value;
    }

    Word read(Word address, Type type) {
        return read_memory(grid_, warp_, lane_, address, type, instruction_.line);
    }

    std::string text_at(Word address) {
        std::string text;
        while (text.size() < most_printed_bytes) {
            const auto next = static_cast<char>(read(address++, {8}));
            if (next == 0) break;
            text += next;
        }
        return text;
    }

    Word call_driver(const std::string& name) {
        if (name == "vprintf") {
            if (grid_.printed.size() < most_printed_bytes) print(text_at(argument(0)), argument(1));
        } else if (name == "__assertfail") {
            crash("fails the assertion " + quote(text_at(argument(0))));
        } else if (name == "malloc") {
            if (argument(0) > heap_bytes - grid_.heap_used) return 0;
            grid_.heap_used += argument(0);
            return grid_.memory.allocate(std::vector<std::byte>(argument(0)));
        } else if (name == "free") {
            if (const Allocation* allocation = grid_.memory.around(argument(0)))
                grid_.heap_used -= std::min<Word>(grid_.heap_used, allocation->bytes.size());
            grid_.memory.free(argument(0));
        } else {
            throw Unsupported("the function " + quote(name));
        }
        return 0;
    }

    // The values lie one after another, each aligned to its own size.
    void print(std::string_view format, Word values) {
        const auto take = [&](Type type) {
            values = (values + type.bytes() - 1) / type.bytes() * type.bytes();
            return read(std::exchange(values, values + type.bytes()), type);
        };
        for (;;) {
            const std::size_t start = format.find('%');
            const std::size_t length = format.find_first_not_of("-+ #.*0123456789", start + 1);
            const std::size_t end = format.find_first_not_of("hlz", length);
            if (start == std::string_view::npos || end == std::string_view::npos) break;
            grid_.printed += format.substr(0, start);
            std::string flags;
            for (const char flag : format.substr(start, length - start))
                flags += flag == '*' ? std::to_string(static_cast<int>(take({32, true})))
                                     : std::string(1, flag);
            flags.resize(std::min<std::size_t>(flags.size(), 7));  // No field is a million wide.
            const unsigned bits = format[end - 1] == 'l' || format[end - 1] == 'z' ? 64 : 32;
            const char letter = format[end];
            const auto is_in = [&](const char* letters) {
                return std::strchr(letters, letter) != nullptr;
            };
            if (is_in("diuoxX")) {
                put(flags + "ll" + letter, static_cast<long long>(take({bits, is_in("di")})));
            } else if (is_in("aAeEfFgG")) {
                put(flags + letter, real_of<double>(take({})));
            } else if (letter == 's') {
                put(flags + letter, text_at(take({})).c_str());
            } else if (letter == 'p') {
                grid_.printed += fmt::format("{:#x}", take({}));
            } else {
                grid_.printed += letter == 'c' ? static_cast<char>(take({32})) : letter;
            }
            format.remove_prefix(end + 1);
        }
        grid_.printed += format;
    }

    template <typename Value>
    void put(const std::string& conversion, Value value) {
        std::array<char, 512> text{};
        std::snprintf(text.data(), text.size(), conversion.c_str(), value);
        grid_.printed += text.data();
    }

    Grid& grid_;
    Warp& warp_;
    unsigned lane_;
    std::size_t place_;  // Of the call.
    const Instruction& instruction_ = grid_.program.instructions[place_];
    const Call& call_ = grid_.program.calls[instruction_.target];
    const std::size_t caller_bytes_ = grid_.program.functions[call_.caller].frame_bytes;
    Word& frame_ = warp_.rows[frame_register][lane_];
};

}  // namespace

void call_function(Grid& grid, Warp& warp, Path path) {
    for_lanes(path.lanes, [&](unsigned lane) { Caller(grid, warp, lane, path.next).call(); });
}

void leave_function(Grid& grid, Warp& warp, Path path) {
    Mask exiting = 0;
    for_lanes(path.lanes, [&](unsigned lane) {
        std::vector<Return>& returns = warp.returns[lane];
        if (returns.empty()) {
            exiting |= Mask{1} << lane;
        } else {
            Caller(grid, warp, lane, returns.back().call).come_back(returns.back());
            returns.pop_back();
        }
    });
    exit_lanes(grid, warp, exiting);
}

// A frame here also holds the arguments, which a GPU passes in registers. So the stack is larger.
std::size_t local_bytes_of(const Grid& grid) {
    std::size_t bytes = grid.program.calls.empty() ? stack_bytes : 8 * stack_bytes;
    for (const Function& function : grid.program.functions) bytes += function.frame_bytes;
    return bytes;
}

}  // namespace juliascope::simulator
