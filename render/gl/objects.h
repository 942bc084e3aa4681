// Owners for OpenGL's objects. Each needs its context to be current from birth to death.
#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

#include "render/base/size.h"

namespace juliascope {

enum class GlKind { texture, buffer, vertex_array, framebuffer, program };

class GlObject {
public:
    explicit GlObject(GlKind kind);
    GlObject(GlObject&& other) noexcept
        : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject();

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GlKind kind_;
    GLuint name_ = 0;
};

struct TexelFormat {
    GLint internal;
    GLenum layout;
    GLenum type;
};

constexpr TexelFormat rgb_texels{GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
constexpr TexelFormat byte_texels{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
constexpr TexelFormat rgba_texels{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};

// A 2D texture, with row 0 first in memory.
class Texture {
public:
    explicit Texture(TexelFormat format) : format_(format) {}

    // A new size loses the contents.
    void resize(Size size);

    void upload(const void* texels) const;
    void bind(int unit) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] GLuint name() const { return object_.name(); }

private:
    GlObject object_{GlKind::texture};
    TexelFormat format_;
    Size size_;
};

// While this lives, drawing goes into the texture, and may reach all of it.
class DrawingInto {
public:
    explicit DrawingInto(const Texture& texture) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before_);
        glDisable(GL_SCISSOR_TEST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(),
                               0);
    }
    DrawingInto(const DrawingInto&) = delete;
    DrawingInto& operator=(const DrawingInto&) = delete;
    ~DrawingInto() {
        glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(before_));
        if (scissored_) glEnable(GL_SCISSOR_TEST);
    }

private:
    GlObject framebuffer_{GlKind::framebuffer};
    GLint before_ = 0;
    bool scissored_ = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
};

// Throws std::runtime_error, with the driver's log, if the shaders do not compile and link.
GlObject link_program(std::string_view vertex_source, std::string_view fragment_source);

}  // namespace juliascope
