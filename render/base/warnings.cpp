#include "render/base/warnings.h"

#include <algorithm>

namespace juliascope {

void Warnings::add(const std::string& sentence) {
    constexpr std::size_t most = 20;
    if (sentence.empty() || sentences_.size() > most ||
        std::ranges::find(sentences_, sentence) != sentences_.end())
        return;
    sentences_.emplace_back(sentences_.size() < most ? sentence : "there are more warnings.");
}

void Warnings::add(const Warnings& more) {
    for (const std::string& sentence : more.sentences_) add(sentence);
}

std::string Warnings::text() const {
    std::string lines;
    for (const std::string& sentence : sentences_) {
        if (!lines.empty()) lines += '\n';
        lines += sentence;
    }
    return lines;
}

}  // namespace juliascope
