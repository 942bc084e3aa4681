// Each field of a scene, described once for flags, files, text boxes, tooltips and error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/scene/scene.h"

namespace juliascope {

// Under 2, the circle cuts into the set. Other programs' files use that, down to a radius of √2.
constexpr double min_escape_radius = 1.4;

// How a scene file spells a value.
enum class FieldKind { point, text, number, boolean };

struct SceneField {
    std::string_view flag;  // Without its dashes. A file's key has "_" for "-".
    FieldKind kind;
    std::string_view value_name;
    std::string_view help;

    // Throws InputError for a bad value, and then leaves the scene as it was.
    void (*set)(Scene& scene, std::string_view text);
    std::string (*get)(const Scene& scene);
};

std::span<const SceneField> scene_fields();
const SceneField& scene_field(std::string_view flag);

// What a scene of format 1 starts from. It lacks the finer colours that new scenes have by default.
Scene format_1_scene();

// The flags that give this scene, quoted for a shell. Those at their defaults are left out.
std::string scene_flags(const Scene& scene);

}  // namespace juliascope
