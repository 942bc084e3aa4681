// The table of a scene's settings. One row gives a setting its flag, its key in files, its range,
// its help, its control in the window, its way from one keyframe of a film to the next, and what
// must be redone when it changes. The rows are in scene_fields.cpp, colouring_fields.cpp and
// mark_fields.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "render/scene/field.h"
#include "render/scene/scene.h"

namespace juliascope {

// Under 2, the circle cuts into the set. Other programs' files use that, down to a radius of √2.
constexpr double min_escape_radius = 1.4;

using Transition = TransitionOf<Scene>;
using FieldValue = FieldValueOf<Scene>;
using Relevance = RelevanceOf<Scene>;
using SceneField = FieldOf<Scene>;

// In the order of a scene file and of --help.
std::span<const SceneField> scene_fields();
const SceneField& scene_field(std::string_view flag);

// Whether the setting is an expression that may bring new letters.
bool is_formula_text(std::string_view flag);

// Whether a file or a command needs the setting to give this scene. A colouring is written either
// as `layers` or, if they can express it, as the shorthands for those.
bool is_written(const SceneField& field, bool in_shorthand);
bool fits_shorthand(const Colouring& colouring);

// The items in the text of a setting of the kind `list`.
std::vector<std::string> items_of(std::string_view list);

// A view as one text: "RE,IM SPAN DEG", and then any shear. The first throws InputError.
View parse_view(std::string_view text);
std::string view_text(const View& view);

// What a scene of format 1 starts from. It lacks the finer colours that new scenes have by default.
Scene format_1_scene();

// The flags that give this scene, quoted for a shell. Those at their defaults are left out.
std::string scene_flags(const Scene& scene);

}  // namespace juliascope
