#include "render/gl/uniforms.h"

namespace juliascope {
namespace {

void set_uniform(const GlObject& program, const char* name, float value) {
    glUniform1f(uniform(program, name), value);
}

}  // namespace

GLint uniform(const GlObject& program, const char* name) {
    return glGetUniformLocation(program.name(), name);
}

void set_uniform(const GlObject& program, const char* name, int value) {
    glUniform1i(uniform(program, name), value);
}

// The shader's structs are the same text as ours, so a member has the same name there.
#define JULIASCOPE_SET(member) set_uniform(program, #member, member)

void set_uniforms(const GlObject& program, const shading::Look& look) {
    JULIASCOPE_SET(look.max_iter);
    JULIASCOPE_SET(look.lead_in_count);
    JULIASCOPE_SET(look.lead_in_fraction);
    JULIASCOPE_SET(look.fraction_mask);
    JULIASCOPE_SET(look.first_phase);
    JULIASCOPE_SET(look.origin_phase);
    JULIASCOPE_SET(look.interior_entry);
    JULIASCOPE_SET(look.between_entries);
    JULIASCOPE_SET(look.by_distance);
    JULIASCOPE_SET(look.relief);
    JULIASCOPE_SET(look.relief_height);
}

void set_uniforms(const GlObject& program, const shading::Stack& stack) {
    JULIASCOPE_SET(stack.glow_phase);
    JULIASCOPE_SET(stack.texture_phase);
    JULIASCOPE_SET(stack.texture_shade);
    JULIASCOPE_SET(stack.lamp.x);
    JULIASCOPE_SET(stack.lamp.y);
    JULIASCOPE_SET(stack.lamp.z);
    JULIASCOPE_SET(stack.halfway.x);
    JULIASCOPE_SET(stack.halfway.y);
    JULIASCOPE_SET(stack.halfway.z);
    JULIASCOPE_SET(stack.ambient);
    JULIASCOPE_SET(stack.gloss);
    JULIASCOPE_SET(stack.outline_width);
    JULIASCOPE_SET(stack.samples_a_span);
    JULIASCOPE_SET(stack.outline.r);
    JULIASCOPE_SET(stack.outline.g);
    JULIASCOPE_SET(stack.outline.b);
    JULIASCOPE_SET(stack.filled);
    JULIASCOPE_SET(stack.inside_phase);
    JULIASCOPE_SET(stack.basin_phase);
    JULIASCOPE_SET(stack.first_level);
    JULIASCOPE_SET(stack.level_phase);
    JULIASCOPE_SET(stack.interior.r);
    JULIASCOPE_SET(stack.interior.g);
    JULIASCOPE_SET(stack.interior.b);
}

#undef JULIASCOPE_SET

}  // namespace juliascope
