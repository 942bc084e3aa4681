#include "render/gl/objects.h"

#include <array>
#include <stdexcept>
#include <string>

namespace juliascope {

GlObject::GlObject(GlKind kind) : kind_(kind) {
    switch (kind_) {
        case GlKind::texture: glGenTextures(1, &name_); break;
        case GlKind::buffer: glGenBuffers(1, &name_); break;
        case GlKind::vertex_array: glGenVertexArrays(1, &name_); break;
        case GlKind::framebuffer: glGenFramebuffers(1, &name_); break;
        case GlKind::program: name_ = glCreateProgram(); break;
    }
}

GlObject::~GlObject() {
    switch (kind_) {
        case GlKind::texture: glDeleteTextures(1, &name_); break;
        case GlKind::buffer: glDeleteBuffers(1, &name_); break;
        case GlKind::vertex_array: glDeleteVertexArrays(1, &name_); break;
        case GlKind::framebuffer: glDeleteFramebuffers(1, &name_); break;
        case GlKind::program: glDeleteProgram(name_); break;
    }
}

void Texture::resize(Size size) {
    if (size == size_) return;
    size_ = size;
    bind(0);
    glTexImage2D(GL_TEXTURE_2D, 0, format_.internal, size.width, size.height, 0, format_.layout,
                 format_.type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::upload(const void* texels) const {
    bind(0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, format_.layout, format_.type,
                    texels);
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, object_.name());
}

GlObject link_program(std::string_view vertex_source, std::string_view fragment_source) {
    GlObject program(GlKind::program);
    std::string log;
    const auto add_log = [&](auto get_log, GLuint name) {
        std::array<char, 1024> text{};
        get_log(name, text.size(), nullptr, text.data());
        log += text.data();
    };
    const auto attach = [&](GLenum stage, std::string_view source) {
        const GLuint shader = glCreateShader(stage);
        const char* text = source.data();
        const auto length = static_cast<GLint>(source.size());
        glShaderSource(shader, 1, &text, &length);
        glCompileShader(shader);
        add_log(glGetShaderInfoLog, shader);
        glAttachShader(program.name(), shader);
        glDeleteShader(shader);  // It lives on for as long as the program does.
    };
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        add_log(glGetProgramInfoLog, program.name());
        throw std::runtime_error("the graphics driver rejected a shader: " + log);
    }
    return program;
}

}  // namespace juliascope
