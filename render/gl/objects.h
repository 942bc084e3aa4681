// Owners for OpenGL's objects. Each needs its context to be current from birth to death.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <span>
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

constexpr TexelFormat uint32_pair_texels{GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT};
constexpr TexelFormat rgb_texels{GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
constexpr TexelFormat light_texels{GL_RGBA32F, GL_RGBA, GL_FLOAT};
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

// While this lives, drawing goes into the texture.
class DrawingInto {
public:
    explicit DrawingInto(const Texture& texture) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(),
                               0);
    }
    DrawingInto(const DrawingInto&) = delete;
    DrawingInto& operator=(const DrawingInto&) = delete;
    ~DrawingInto() { glBindFramebuffer(GL_FRAMEBUFFER, 0); }

private:
    GlObject framebuffer_{GlKind::framebuffer};
};

// A pixel buffer that shaders can read in place, as 32-bit or as 16-bit unsigned integers.
class PixelBuffer {
public:
    explicit PixelBuffer(std::size_t capacity);

    void write(std::size_t offset, std::span<const std::byte> bytes) const;
    void read(std::size_t offset, std::span<std::byte> bytes) const;
    void bind(int unit_for_32_bits, int unit_for_16_bits) const;

    [[nodiscard]] std::size_t capacity() const { return capacity_; }
    [[nodiscard]] GLuint name() const { return buffer_.name(); }

private:
    GlObject buffer_{GlKind::buffer};
    GlObject as_32_bits_{GlKind::texture};
    GlObject as_16_bits_{GlKind::texture};
    std::size_t capacity_;
};

// Throws std::runtime_error, with the driver's log, if the shaders do not compile and link.
GlObject link_program(std::string_view vertex_source, std::string_view fragment_source);

}  // namespace juliascope
