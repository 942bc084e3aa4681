#include "render/rays/contours.h"

#include <array>
#include <map>
#include <set>

namespace juliascope {

std::vector<Contour> contours_of(std::span<const double> values, Size grid, double level) {
    // An edge of the grid is the indices of its two ends, the lower value first.
    using Edge = std::pair<std::size_t, std::size_t>;
    const auto width = static_cast<std::size_t>(grid.width);

    // A line is followed with the lower values on one side, so each edge leads to one other.
    std::map<Edge, Edge> next;
    for (std::size_t at = 0; at + width + 1 < values.size(); ++at) {
        if (at % width == width - 1) continue;
        const std::array corners{at, at + 1, at + width + 1, at + width};
        const auto corner = [&](std::size_t i) { return corners.at(i % 4); };
        const auto is_low = [&](std::size_t i) { return values[corner(i)] < level; };
        for (std::size_t in = 0; in < 4; ++in) {
            if (is_low(in) || !is_low(in + 1)) continue;
            std::size_t out = in + 1;
            while (is_low(out + 1)) ++out;
            next[{corner(in + 1), corner(in)}] = {corner(out), corner(out + 1)};
        }
    }

    const auto place_on = [&](Edge edge) {
        const auto [low, high] = edge;
        const double share = (level - values[low]) / (values[high] - values[low]);
        const auto between = [&](std::size_t from, std::size_t to) {
            return std::lerp(static_cast<double>(from), static_cast<double>(to), share) + 0.5;
        };
        return offset_of(between(low % width, high % width), between(low / width, high / width),
                         grid);
    };
    std::vector<Contour> contours;
    const auto follow = [&](Edge edge) {
        Contour& contour = contours.emplace_back(1, place_on(edge));
        while (const auto step = next.extract(edge))
            contour.push_back(place_on(edge = step.mapped()));
    };

    // Lines that come in from the border go first, so that each is one piece.
    std::set<Edge> starts;
    for (const auto& [from, to] : next) starts.insert(from);
    for (const auto& [from, to] : next) starts.erase(to);
    for (const Edge& start : starts) follow(start);
    while (!next.empty()) follow(next.begin()->first);
    return contours;
}

}  // namespace juliascope
