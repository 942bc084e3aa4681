#include "app/gui/charts/sources.h"

#include <map>
#include <unordered_set>

namespace juliascope {

std::vector<Sources::Entry>& Sources::entries() {
    if (entries_.empty()) entries_.push_back({shipped_recording(), shows_shipped_});
    return entries_;
}

void Sources::add(Recording recording) {
    if (entries().size() == 1) entries_.front().shown = false;
    std::erase_if(entries_,
                  [&](const Entry& entry) { return entry.recording.path == recording.path; });
    entries_.push_back({std::move(recording), true});
}

std::vector<const Recording*> Sources::shown() {
    std::vector<const Recording*> recordings;
    for (const Entry& entry : entries()) {
        if (entry.shown) recordings.push_back(&entry.recording);
    }
    return recordings;
}

std::vector<std::string> Sources::scenes() {
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    for (const Recording* recording : shown()) {
        for (const Measurement& row : recording->rows) {
            if (row.part == Part::race && seen.insert(row.scene).second) names.push_back(row.scene);
        }
    }
    return names;
}

std::string Sources::race_scene() {
    const std::vector<std::string> names = scenes();
    if (std::ranges::count(names, chosen_scene) > 0) return chosen_scene;
    return names.empty() ? "" : names.front();
}

std::vector<Measurement> recorded_race(const Recording& recording, const std::string& scene,
                                       bool shortcuts) {
    std::vector<Measurement> rows;
    std::map<std::pair<std::string_view, Precision>, std::size_t> places;
    for (const Measurement& row : recording.rows) {
        if (row.part != Part::race || row.scene != scene) continue;
        const auto [place, is_new] = places.try_emplace({row.label, row.precision}, rows.size());
        if (is_new) {
            rows.push_back(row);
        } else if (row.settings.shortcuts == shortcuts) {
            rows[place->second] = row;
        }
    }
    return rows;
}

std::vector<Measurement> recorded_part(const Recording& recording, Part part) {
    std::vector<Measurement> rows = recording.rows;
    std::erase_if(rows, [&](const Measurement& row) { return row.part != part; });
    return rows;
}

std::optional<double> double_over_float(const std::vector<Measurement>& race) {
    for (const Measurement& row : race) {
        if (row.label == race.back().label && row.precision != race.back().precision)
            return race.back().time.median_ms / row.time.median_ms;
    }
    return std::nullopt;
}

}  // namespace juliascope
