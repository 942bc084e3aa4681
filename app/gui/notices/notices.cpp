#include "app/gui/notices/notices.h"

#include <algorithm>

#include "app/messages/notify.h"
#include "render/base/text.h"

namespace juliascope {

void Notices::say(const std::string& sentence, Kind kind) {
    lines_.clear();
    if (!sentence.empty()) lines_.push_back({as_sentence(sentence), kind});
}

void Notices::add(const std::string& sentence, Kind kind) {
    constexpr std::size_t most_lines = 8;
    const std::string text = as_sentence(sentence);
    // What fails at every frame is said once.
    if (kind != Kind::confirmation && std::ranges::count(lines_, text, &Line::text) > 0) return;
    std::erase_if(lines_, [&](const Line& line) {
        return line.kind == Kind::confirmation || (line.kind == Kind::failure && line.seen);
    });
    if (lines_.size() == most_lines) lines_.erase(lines_.begin());
    lines_.push_back({text, kind});
    if (kind != Kind::confirmation) notify(sentence);
}

void Notices::update(bool view_changed) {
    std::erase_if(lines_, [&](const Line& line) {
        if (line.kind == Kind::confirmation)
            return line.age.elapsed_ms() > 1500 + 20 * static_cast<double>(line.text.size());
        return line.kind == Kind::failure && line.seen && view_changed;
    });
    for (Line& line : lines_) line.seen = line.seen || !view_changed;
}

std::string Notices::text() const {
    std::string all;
    for (const Line& line : lines_) all += (all.empty() ? "" : "\n") + line.text;
    return all;
}

Notices::Kind Notices::kind() const {
    return lines_.empty() ? Kind::confirmation : std::ranges::max(lines_, {}, &Line::kind).kind;
}

bool Notices::fading() const {
    return std::ranges::count(lines_, Kind::confirmation, &Line::kind) > 0;
}

}  // namespace juliascope
