// Hands a colouring's numbers to colour.frag.
#pragma once

#include "render/colour/stack.h"
#include "render/gl/objects.h"

namespace juliascope {

GLint uniform(const GlObject& program, const char* name);

// The program must be in use.
void set_uniform(const GlObject& program, const char* name, int value);
void set_uniforms(const GlObject& program, const shading::Look& look);
void set_uniforms(const GlObject& program, const shading::Stack& stack);

}  // namespace juliascope
