// The texts of the shaders, and of the headers that they share with C++. The build embeds them.
#pragma once

#include <string_view>

namespace juliascope::embedded {

std::string_view screen_vert();
std::string_view painted_frag();
std::string_view smooth_frag();
std::string_view overlay_frag();
std::string_view globe_frag();
std::string_view colour_frag();
std::string_view three_languages_glsl();
std::string_view base_colouring_h();
std::string_view linear_rgb_h();
std::string_view layer_params_h();
std::string_view layer_sources_h();
std::string_view blending_h();
std::string_view stack_h();
std::string_view globe_light_h();

}  // namespace juliascope::embedded
