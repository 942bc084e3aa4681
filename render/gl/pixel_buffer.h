// Memory that OpenGL owns. Shaders read it in place, so what a kernel has written there is never
// copied.
#pragma once

#include <map>

#include "render/compute/memory.h"
#include "render/gl/objects.h"

namespace juliascope {

class PixelBuffer final : public Memory {
public:
    explicit PixelBuffer(std::size_t bytes);

    // A downcast. The place of `memory` must be OpenGL.
    static const PixelBuffer& of(const Memory& memory) {
        return dynamic_cast<const PixelBuffer&>(memory);
    }

    void write(std::size_t offset, std::span<const std::byte> bytes) const override;
    void read(std::size_t offset, std::span<std::byte> bytes) const override;

    // Binds the buffer as a texture whose texels have that format, such as GL_R32UI.
    void bind(int unit, GLenum format) const;

    [[nodiscard]] GLuint name() const { return buffer_.name(); }

private:
    GlObject buffer_{GlKind::buffer};
    mutable std::map<GLenum, GlObject> textures_;  // Each is made when it is first needed.
};

std::shared_ptr<Memory> allocate_pixel_buffer(std::size_t bytes);

}  // namespace juliascope
