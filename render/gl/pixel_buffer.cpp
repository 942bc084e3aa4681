#include "render/gl/pixel_buffer.h"

namespace juliascope {

// A pixel buffer left bound for unpacking would make ImGui read its font from there.
PixelBuffer::PixelBuffer(std::size_t bytes) : Memory(Place::opengl, bytes, nullptr) {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name());
    glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void PixelBuffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void PixelBuffer::read(std::size_t offset, std::span<std::byte> bytes) const {
    glBindBuffer(GL_COPY_READ_BUFFER, name());
    glGetBufferSubData(GL_COPY_READ_BUFFER, static_cast<GLintptr>(offset),
                       static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void PixelBuffer::bind(int unit, GLenum format) const {
    const auto [texture, is_new] = textures_.try_emplace(format, GlKind::texture);
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_BUFFER, texture->second.name());
    if (is_new) glTexBuffer(GL_TEXTURE_BUFFER, format, name());
}

// Allocates a quarter extra, since a window that is being enlarged will soon want more.
std::shared_ptr<Memory> allocate_pixel_buffer(std::size_t bytes) {
    return std::make_shared<PixelBuffer>(bytes + bytes / 4);
}

}  // namespace juliascope
