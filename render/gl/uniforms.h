// Sets the uniforms of a shader program, which must be in use.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/gl/objects.h"

namespace juliascope {

GLint uniform(const GlObject& program, const char* name);
void set_uniform(const GlObject& program, const char* name, int value);

// A uniform whose type is a struct that C++ and GLSL compile from the same text. OpenGL sets such
// a uniform one member at a time, by name. The names are read from that text, so a new member needs
// no code here. Members may be int, uint, float, bool, or structs of ints and floats.
class UniformStruct {
public:
    // `source` has no comments, and defines `type` and the structs that it holds.
    UniformStruct(std::string_view source, const std::string& type, const std::string& name);

    // `value` is the C++ struct's bytes.
    void set(const GlObject& program, std::span<const std::byte> value) const;

private:
    struct Scalar {
        std::string type;
        std::string name;  // Such as "stack.lamp.x".
    };

    std::vector<Scalar> scalars_;
};

}  // namespace juliascope
