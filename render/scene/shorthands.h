// The flags, such as --palette and --light, that stand for a setting of one layer. Each finds the
// layer that has a certain role, and adds that layer if there is none.
#pragma once

#include "render/scene/scene_fields.h"

namespace juliascope::fields {

// In the order in which new layers are stacked.
enum class Role { base, texture, rings, light, outline };

// The layer's setting `key`. A layer that is added for it stays hidden until it is switched on.
FieldValue shorthand(Role role, std::string_view key);
// A number that also switches the layer on, or off if it is 0.
FieldValue switching_shorthand(Role role, std::string_view key);
// A setting of the base's palette, which the layers that have the same palette follow.
FieldValue palette_shorthand(std::string_view key);

FieldValue base_source_shorthand();
FieldValue shade_shorthand();
FieldValue texture_shorthand();
FieldValue inside_shorthand();

}  // namespace juliascope::fields
