// The shaders that colour counts. Each is compiled for one list of kinds of layer, so that it has
// no loop and no branch that the list does not need. The layers' numbers are its uniforms.
#pragma once

#include <list>
#include <vector>

#include "render/gl/uniforms.h"
#include "render/paint/colour_params.h"

namespace juliascope {

// GLSL 3.30 has no #include and no continued lines, and a shader must be ASCII even in its
// comments. So this drops the parts for C++ alone and the comments, and joins the lines of a macro.
std::string as_glsl(std::string_view source);

class ColourShaders {
public:
    ColourShaders();

    // Puts the shader for these layers to use, and gives it their numbers.
    const GlObject& use(const ColourParams& params);

private:
    const GlObject& program_for(const ColourParams& params);

    std::string headers_;  // What colour.frag shares with the devices.
    // The last that was used comes first. The key is the part of the source that varies.
    std::list<std::pair<std::string, GlObject>> programs_;
    UniformStruct settings_uniform_;
    UniformStruct level_uniform_;
    std::vector<UniformStruct> layer_uniforms_;
};

}  // namespace juliascope
