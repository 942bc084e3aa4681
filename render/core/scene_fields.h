// Each field of a scene, described once for flags, text boxes, tooltips and error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/core/scene.h"

namespace juliascope {

struct SceneField {
    std::string_view flag;  // Without its dashes.
    std::string_view value_name;
    std::string_view help;

    // Throws InputError for a bad value, and then leaves the scene as it was.
    void (*set)(Scene& scene, std::string_view text);
    std::string (*get)(const Scene& scene);
};

std::span<const SceneField> scene_fields();
const SceneField& scene_field(std::string_view flag);

}  // namespace juliascope
