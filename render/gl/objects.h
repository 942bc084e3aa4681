// Owners for OpenGL's objects. Each needs its context to be current from birth to death.
#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

#include "render/core/size.h"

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

constexpr TexelFormat uint32_texels{GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
constexpr TexelFormat uint16_texels{GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT};
constexpr TexelFormat byte_texels{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
constexpr TexelFormat rgba_texels{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};

// A 2D texture for texelFetch, with row 0 first in memory.
class Texture {
public:
    explicit Texture(TexelFormat format) : format_(format) {}

    // A new size loses the contents.
    void resize(Size size);

    // `texels` is host memory, or an offset into the pixel buffer if one is bound.
    void upload(int first_row, int rows, const void* texels) const;
    void download(void* texels) const;
    void bind(int unit) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] GLuint name() const { return object_.name(); }

private:
    GlObject object_{GlKind::texture};
    TexelFormat format_;
    Size size_;
};

// While this lives, textures are uploaded from the buffer. One left bound would make ImGui read
// its font from there too.
class BoundPixelBuffer {
public:
    explicit BoundPixelBuffer(const GlObject& buffer) {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer.name());
    }
    BoundPixelBuffer(const BoundPixelBuffer&) = delete;
    BoundPixelBuffer& operator=(const BoundPixelBuffer&) = delete;
    ~BoundPixelBuffer() { glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0); }
};

// Throws std::runtime_error, with the driver's log, if the shaders do not compile and link.
GlObject link_program(std::string_view vertex_source, std::string_view fragment_source);

}  // namespace juliascope
