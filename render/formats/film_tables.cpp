#include "render/formats/film_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "render/film/animation.h"
#include "render/film/film_edits.h"
#include "render/film/track_settings.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

std::string text_line(std::string_view key, std::string_view value) {
    return fmt::format("{} = {}\n", key_for(key), toml_string(value));
}

std::string lines_of_key(const std::string& setting, const Key& key) {
    std::string text = text_line(setting, key.value);
    if (key.framed_c) text += text_line("framed_c", key.framed_c->text());
    if (!key.path) return text;
    text += text_line("path", CPath::shape_names.at(static_cast<std::size_t>(key.path->shape)));
    return key.path->shape == CPath::Shape::circle
               ? text + text_line("around", key.path->point.text())
               : text;
}

class FilmReader {
public:
    FilmReader(const TomlText& toml, const Scene& scene) : toml_(toml), film_{scene} {}

    void read_settings(const toml::node& table, Warnings& warnings) {
        if (!table.is_table()) throw InputError("must be a table, under the heading [film].");
        TableKeys keys(*table.as_table());
        take(keys, "seconds",
             [&](Text text) { seconds_ = parse_number(text, 1e-4, max_film_seconds); });
        take(keys, "fps", [&](Text text) {
            film_.frames_per_second = parse_number(text, 1, max_frames_per_second);
        });
        take(keys, "loop", [&](Text text) { film_.loops = parse_switch(text); });
        take(keys, "follow", [&](Text text) { film_.follows = parse_switch(text); });
        take(keys, "size", [&](Text text) { film_.size = parse_size(text); });
        take(keys, "motion_blur", [&](Text text) {
            film_.moments = static_cast<int>(parse_integer(text, 1, max_moments));
        });
        keys.warn_of_unknown(warnings, "film.");
    }

    void read_keys(const toml::node& node) {
        const toml::array* tables = node.as_array();
        if (tables == nullptr || !tables->is_array_of_tables())
            throw InputError("must be a list of tables, each under the heading [[key]].");
        for (const toml::node& table : *tables) {
            with_name(fmt::format("at line {}:", table.source().begin.line),
                      [&] { read_key(TableKeys(*table.as_table())); });
            check_limits(film_);
        }
    }

    Film finished(Warnings& warnings) {
        film_.seconds =
            seconds_.value_or(latest_ > 0 ? latest_ + seconds_to_close_loop() : film_.seconds);
        if (latest_ > film_.seconds) {
            throw InputError(fmt::format("a key is at {} seconds, but the film ends at {}.",
                                         latest_, film_.seconds));
        }
        check_limits(film_);
        // A formula can be checked only together with its letters.
        Film formulas_only = film_;
        std::erase_if(formulas_only.tracks,
                      [](const Track& track) { return !chooses_the_set(track.setting); });
        const Animation animation(formulas_only);
        std::set<std::string> unused;
        for (const Track& track : film_.tracks) {
            const TrackKind kind = kind_of_track(track.setting);
            if (kind == TrackKind::letter ||
                (kind == TrackKind::layer && film_.track("layers") == nullptr))
                unused.insert(track.setting);
        }
        for (const double frame : animation.key_frames()) {
            const Scene scene =
                with_name(fmt::format("at {:g} seconds,", frame / film_.frames_per_second),
                          [&] { return animation.frame(frame); });
            std::erase_if(unused, [&](const std::string& setting) {
                return value_in(scene, setting).has_value();
            });
        }
        for (const std::string& setting : unused)
            warnings.add(
                fmt::format("The scene has no {}, so its keys do nothing.", key_for(setting)));
        return film_;
    }

private:
    using Text = const std::string&;

    // The seconds that a looping film needs to get from its last keys back to its first, if they
    // differ. It is the mean time between two keys.
    [[nodiscard]] double seconds_to_close_loop() const {
        std::size_t legs = 0;
        for (const auto& [setting, keys] : film_.tracks) {
            if (setting != "spin" && setting != "cycle" && keys.back().value != keys.front().value)
                legs = std::max(legs, keys.size() - 1);
        }
        return film_.loops && legs > 0 ? latest_ / static_cast<double>(legs) : 0;
    }

    // A point may be a pair, as in a scene.
    [[nodiscard]] std::string text_of(const toml::node& node) const {
        const toml::array* pair = node.as_array();
        if (pair == nullptr || pair->size() != 2) return toml_.scalar(node);
        return DecimalPoint{parse_decimal(toml_.scalar((*pair)[0])),
                            parse_decimal(toml_.scalar((*pair)[1]))}
            .text();
    }

    void take(TableKeys& keys, const std::string& name,
              const std::function<void(Text)>& use) const {
        keys.take(name, [&](const toml::node& node) { use(text_of(node)); });
    }

    void read_key(TableKeys keys) {
        if (!keys.has("time")) throw InputError("it needs a time, in seconds.");
        Key all;
        take(keys, "time",
             [&](Text text) { all.seconds = parse_number(text, 0, max_film_seconds); });
        take(keys, "ease", [&](Text text) { all.ease = parse_enum<Ease>(text, ease_names); });
        take(keys, "framed_c", [&](Text text) { all.framed_c = parse_point(text); });
        take(keys, "path", [&](Text text) {
            const CPath path{parse_enum<CPath::Shape>(text, CPath::shape_names)};
            if (path.closed()) all.path = path;
        });
        take(keys, "around", [&](Text text) {
            if (!all.path || all.path->shape != CPath::Shape::circle)
                throw InputError(R"(is the centre of path = "circle".)");
            all.path->point = parse_point(text);
        });
        if (keys.left().empty()) throw InputError("it has no setting, such as camera or c.");

        bool has_letter = false;
        for (const auto& [name, node] : keys.left()) {
            const std::string setting = replaced(name, "_", "-");
            const TrackKind kind = kind_of_track(setting);
            has_letter = has_letter || kind == TrackKind::letter;
            Key key = all;
            if (kind != TrackKind::letter) key.path.reset();
            if (kind != TrackKind::camera) key.framed_c.reset();
            with_name(setting, [&, value = node] { add(setting, key, text_of(*value)); });
        }
        if (all.path && !has_letter) throw InputError("a path needs a letter, such as c.");
        latest_ = std::max(latest_, all.seconds);
    }

    void add(const std::string& setting, Key key, const std::string& value) {
        if (chosen_key(film_, {setting, key.seconds}) != nullptr)
            throw InputError(fmt::format("has a key at {} seconds already.", key.seconds));
        key.value = value;
        if (kind_of_track(setting) == TrackKind::letter) {
            const DecimalPoint point = parse_point(value);
            key.value = point.text();
            const DecimalPoint start = key.path ? key.path->at(point, 0) : point;
            if (rough_distance(point, start) > 1e-3)
                throw InputError(
                    fmt::format("is not on its path, which passes through {}.", start.text()));
        } else if (!chooses_the_set(setting)) {
            Scene trial = film_.scene;
            set_value(trial, setting, value);
        }
        film_.put(setting, key);
    }

    const TomlText& toml_;
    Film film_;
    std::optional<double> seconds_;
    double latest_ = 0;
};

}  // namespace

std::string film_tables(const Film& film) {
    std::string text = fmt::format(
        "\n[film]\nseconds = {}\nfps = {}\nloop = {}\nfollow = {}\nsize = \"{}x{}\"\nmotion_blur = "
        "{}\n",
        film.seconds, film.frames_per_second, film.loops, film.follows, film.size.width,
        film.size.height, film.moments);
    // Keys share a table if they have the same time and easing, unless one has a path.
    std::map<std::tuple<double, Ease, std::string>, std::string> tables;
    for (const auto& [setting, keys] : film.tracks) {
        for (const Key& key : keys)
            tables[{key.seconds, key.ease, key.path ? setting : ""}] += lines_of_key(setting, key);
    }
    for (const auto& [shared, lines] : tables) {
        text += fmt::format("\n[[key]]\ntime = {}\n", std::get<double>(shared));
        if (const Ease ease = std::get<Ease>(shared); ease != Ease::smooth)
            text += text_line("ease", ease_names.at(static_cast<std::size_t>(ease)));
        text += lines;
    }
    return text;
}

std::optional<Film> read_film(const TomlText& toml, TableKeys& keys, const Scene& scene,
                              Warnings& warnings) {
    const bool is_film = keys.has("film") || keys.has("key");
    FilmReader reader(toml, scene);
    keys.take("film", [&](const toml::node& node) { reader.read_settings(node, warnings); });
    keys.take("key", [&](const toml::node& node) { reader.read_keys(node); });
    return is_film ? std::optional(reader.finished(warnings)) : std::nullopt;
}

}  // namespace juliascope
