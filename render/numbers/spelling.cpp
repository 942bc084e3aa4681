#include "render/numbers/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "render/base/text.h"

namespace juliascope {
namespace {

// The fewest letters to add, drop or change to make one word into the other. Swapping two
// neighbours counts as one change.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> edits(a.size() + 1,
                                                std::vector<std::size_t>(b.size() + 1));
    std::iota(edits[0].begin(), edits[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        edits[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                                    edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits.back().back();
}

// In lower case, with no dashes before it, and with "-" for "_". No name of ours is very long.
std::string bare_name(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of('-'), name.size()));
    std::string bare = usual_spelling(lower_case(name.substr(0, 40)));
    std::ranges::replace(bare, '_', '-');
    return bare;
}

// From 0 for the same name, to 1 for one that has nothing in common.
double unlikeness(const std::string& typed, const std::string& name) {
    const double share = static_cast<double>(edit_distance(typed, name)) /
                         static_cast<double>(std::max(typed.size(), name.size()));
    // A word that starts alike counts for much, as "iterations" does for "max-iter".
    constexpr std::size_t stem = 4;
    for (const std::string& word : split(name, '-')) {
        if (word.size() >= stem && typed.starts_with(word.substr(0, stem))) return 0.35 * share;
    }
    return share;
}

}  // namespace

std::string usual_spelling(std::string name) {
    for (const auto& [other, ours] :
         {std::pair<std::string_view, std::string_view>{"centre", "center"}, {"color", "colour"}}) {
        if (const std::size_t at = name.find(other); at != std::string::npos)
            name.replace(at, other.size(), ours);
    }
    return name;
}

std::string suggestion_for(std::string_view typed, std::span<const std::string> names) {
    const std::string bare = bare_name(typed);
    double least = 0.55;  // Names that differ by more have little but chance in common.
    std::string suggestion;
    for (const std::string& name : names) {
        const double score = unlikeness(bare, bare_name(name));
        if (score >= least) continue;
        least = score;
        suggestion = " Did you mean " + quote(name) + "?";
    }
    return suggestion;
}

}  // namespace juliascope
