// Remembers the last few results of a function that is slow, for one thread.
#pragma once

#include <deque>
#include <utility>

#include "render/base/per_thread.h"

namespace juliascope {

// Each caller's lambda has a type of its own, and so a memory of its own.
template <typename Key, typename Find>
auto remembered(const Key& key, Find find) {
    struct Kept {
        std::deque<std::pair<Key, decltype(find())>> results;
    };
    auto& results = per_thread<Kept>().results;
    for (const auto& [known, result] : results) {
        if (known == key) return result;
    }
    auto result = find();
    constexpr std::size_t most_kept = 8;
    if (results.size() == most_kept) results.pop_front();
    results.emplace_back(key, result);
    return result;
}

}  // namespace juliascope
