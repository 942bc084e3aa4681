#include "render/film/track_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/numbers/spelling.h"
#include "render/numbers/typed_values.h"
#include "render/scene/layer_fields.h"
#include "render/scene/parameters.h"
#include "render/scene/scene_fields.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

constexpr std::array<std::string_view, 4> camera_flags{"center", "span", "rotate", "shear"};

bool has_own_track(const SceneField& field) {
    return std::ranges::count(camera_flags, field.flag) == 0 && field.flag.size() > 1 &&
           field.flag != "param" && field.flag != "other-view";
}

std::size_t layer_index(std::string_view setting) {
    return static_cast<std::size_t>(setting.back() - '1');
}

// A formula comes before its letters, and all the layers before one of them or one of its settings.
std::ptrdiff_t rank_of(std::string_view setting) {
    constexpr std::ptrdiff_t stage = 1000;
    switch (kind_of_track(setting)) {
        case TrackKind::letter: return stage + setting.front();
        case TrackKind::camera: return 2 * stage;
        case TrackKind::layer: return 4 * stage + setting.back();
        case TrackKind::spin: return 6 * stage;
        case TrackKind::cycle: return 7 * stage;
        case TrackKind::field: break;
    }
    const SceneField& field = scene_field(setting);
    const std::ptrdiff_t row = &field - scene_fields().data();
    if (chooses_the_set(setting)) return row;
    return (field.is_shorthand ? 5 : 3) * stage + row;
}

}  // namespace

TrackKind kind_of_track(std::string_view setting) {
    if (setting == "camera") return TrackKind::camera;
    if (setting == "spin") return TrackKind::spin;
    if (setting == "cycle") return TrackKind::cycle;
    if (setting.size() == 1 && setting >= "a" && setting < "z") return TrackKind::letter;
    if (setting.starts_with("layer-") && setting.size() == 7 && layer_index(setting) < max_layers)
        return TrackKind::layer;
    const auto fields = scene_fields();
    const auto found = std::ranges::find(fields, setting, &SceneField::flag);
    if (found != fields.end() && has_own_track(*found)) return TrackKind::field;

    if (std::ranges::count(camera_flags, setting) > 0) {
        throw InputError(fmt::format(
            R"({} is a part of the camera. Write camera = "RE,IM SPAN DEG".)", quote(setting)));
    }
    if (setting.starts_with("layer-"))
        throw InputError(fmt::format("the layers are layer_1 to layer_{}.", max_layers));
    if (setting == "easing") throw InputError("a key's easing is called ease.");
    if (setting == "param")
        throw InputError(R"(each letter has a track of its own. Write a = "RE,IM".)");
    std::vector<std::string> known{"camera", "spin", "cycle", "time", "ease"};
    for (const SceneField& field : fields) known.emplace_back(field.flag);
    throw InputError(fmt::format("{} is no setting that a film can change.{}", quote(setting),
                                 suggestion_for(std::string(setting), known)));
}

bool applies_before(std::string_view setting, std::string_view other) {
    return rank_of(setting) < rank_of(other);
}

bool chooses_the_set(std::string_view setting) {
    return setting.size() == 1 || is_formula_text(setting) || setting == "plane" ||
           setting == "variable" || setting == "ending" || setting == "sphere";
}

std::vector<std::string> settings_of(const Scene& scene) {
    std::vector<std::string> settings{"camera"};
    for (const auto& [letter, value] : letter_values(scene)) settings.emplace_back(1, letter);
    for (const SceneField& field : scene_fields()) {
        if (has_own_track(field) && !field.is_shorthand) settings.emplace_back(field.flag);
    }
    return settings;
}

std::string layer_track(std::size_t index) {
    return fmt::format("layer-{}", index + 1);
}

std::optional<std::string> value_in(const Scene& scene, std::string_view setting) {
    switch (kind_of_track(setting)) {
        case TrackKind::field: return scene_field(setting).get(scene);
        case TrackKind::camera: return view_text(scene.view);
        case TrackKind::letter: {
            const LetterValues values = letter_values(scene);
            if (values.contains(setting.front())) return values.at(setting.front()).text();
            break;
        }
        case TrackKind::layer:
            if (layer_index(setting) < scene.colouring.layers.size())
                return layers_text({scene.colouring.layers[layer_index(setting)]});
            break;
        default: break;
    }
    return std::nullopt;
}

void set_value(Scene& scene, std::string_view setting, std::string_view value) {
    switch (kind_of_track(setting)) {
        case TrackKind::field: return scene_field(setting).set(scene, value);
        case TrackKind::camera:
            if (value.find(", ") != std::string_view::npos)
                throw InputError(R"(is written "RE,IM SPAN DEG", with no space after a comma.)");
            scene.view = parse_view(value);
            return;
        case TrackKind::letter: return set_letters(scene, {{setting.front(), parse_point(value)}});
        case TrackKind::layer: {
            const ColourLayer layer = parse_layer(value);
            std::vector<ColourLayer> layers = scene.colouring.layers;
            if (layer_index(setting) < layers.size()) layers[layer_index(setting)] = layer;
            check_layers(layers);
            scene.colouring.layers = layers;
            return;
        }
        default: parse_turn(value);
    }
}

double parse_turn(std::string_view value) {
    return parse_number(value, -1e6, 1e6);
}

}  // namespace juliascope
