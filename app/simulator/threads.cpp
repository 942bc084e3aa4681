#include "app/simulator/threads.h"

#include <fmt/format.h>

namespace juliascope::simulator {
namespace {

std::string place_text(const std::array<unsigned, 3>& sides, Word number) {
    const auto [x, y, z] = place_in(sides, number);
    if (sides[2] > 1) return fmt::format("({}, {}, {})", x, y, z);
    return sides[1] > 1 ? fmt::format("({}, {})", x, y) : std::to_string(x);
}

}  // namespace

void Warp::make_ready(Path path) {
    if (path.lanes == 0) return;
    auto place = ready.end();
    while (place != ready.begin() && place[-1].next < path.next) --place;
    if (place != ready.begin() && place[-1].next == path.next) {
        place[-1].lanes |= path.lanes;
    } else {
        ready.insert(place, path);
    }
}

std::string Grid::thread_text(Word number) const {
    return fmt::format("thread {} of {}", place_text(dims.block, number % block_threads()),
                       block_text(number / block_threads()));
}

std::string Grid::block_text(Word number) const {
    return "block " + place_text(dims.grid, number);
}

}  // namespace juliascope::simulator
