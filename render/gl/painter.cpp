#include "render/gl/painter.h"

#include "render/colour/encoding.h"
#include "render/gl/shader_texts.h"
#include "render/scene/view.h"

namespace juliascope {
namespace {

// The screen shows no more than 8 bits, and a GPU fetches those fastest. But lighting brightens a
// dark colour several times over, and its rounding with it.
bool needs_fine_palette(const Colouring& colouring) {
    return colouring.channels().has(Channel::normal);
}

// Half of a GL_RGBA16 texel.
std::uint32_t two_parts(float first, float second) {
    return in_16_bits(first) | std::uint32_t{in_16_bits(second)} << 16;
}

// Sets the affine map `to_layer`, from the images of three points under `map`.
template <typename Map>
void set_map(const GlObject& program, Map map) {
    const Offset origin = map(0, 0);
    const Offset right = map(1, 0);
    const Offset up = map(0, 1);
    const std::array<double, 6> exact{right.x - origin.x, right.y - origin.y, up.x - origin.x,
                                      up.y - origin.y,    origin.x,           origin.y};
    std::array<float, 6> columns{};
    // An old layer can be off by more than a float holds. Then it is off the screen anyway.
    for (std::size_t i = 0; i < exact.size(); ++i) {
        columns[i] = std::abs(exact[i]) < 1e18 ? static_cast<float>(exact[i]) : -1e18F;
    }
    glUniformMatrix3x2fv(uniform(program, "to_layer"), 1, GL_FALSE, columns.data());
}

// The texture has its top row first, and the screen has its bottom row first.
void copy_to_screen(const Texture& texture, Rect area) {
    const GlObject source(GlKind::framebuffer);
    GLint before = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(),
                           0);
    glBlitFramebuffer(0, 0, area.size.width, area.size.height, area.x, area.y + area.size.height,
                      area.x + area.size.width, area.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(before));
}

}  // namespace

GlPainter::GlPainter()
    : painted_program_(link_program(embedded::screen_vert(), embedded::painted_frag())),
      smooth_program_(link_program(embedded::screen_vert(), embedded::smooth_frag())),
      overlay_program_(link_program(embedded::screen_vert(), embedded::overlay_frag())) {}

void GlPainter::set_colouring(const Colouring& colouring, const ColourOrigins& origins,
                              const Histogram& histogram) {
    origins_ = origins;
    if (tables_ && tables_->serve(colouring, histogram)) return;
    tables_ = std::make_shared<const ColourTables>(colouring, histogram);
    const std::span words(tables_->words);
    const shading::Tables tables = tables_->view(words.data());
    phases_.write(0, std::as_bytes(words.first(tables_->phase_words)));
    const auto entries = static_cast<int>(words.size() - tables_->phase_words);
    const bool fine = needs_fine_palette(colouring);
    std::vector<std::uint32_t> palette;
    for (int entry = 0; entry < entries; ++entry) {
        const shading::Colour colour = palette_colour(tables, entry);
        if (fine) {
            palette.push_back(two_parts(colour.r, colour.g));
            palette.push_back(two_parts(colour.b, 1));
        } else {
            palette.push_back(encode(colour));
        }
    }
    palette_.write(0, std::as_bytes(std::span(palette)));
}

const GlObject& GlPainter::use_for_counts(const Layer& layer) {
    // A layer from before the colouring changed may lack channels. It is drawn with those it has.
    const Surface& surface = layer.surface;
    const Channels channels =
        surface.channels().shared_with(layer.job.channels_for(tables_->colouring.channels()));
    const GlObject& program = shaders_.use(
        colour_params(*tables_, layer.job, channels, origins_, layer.job.image.shorter(), true));

    const PixelBuffer& buffer = PixelBuffer::of(*surface.memory());
    buffer.bind(0, GL_R32UI);
    buffer.bind(1, GL_R16UI);
    phases_.bind(2, GL_RG32UI);
    palette_.bind(3, needs_fine_palette(tables_->colouring) ? GL_RGBA16 : GL_RGBA8);
    int unit = 0;
    for (const char* name : {"words", "halves", "phases", "palette"})
        set_uniform(program, name, unit++);
    for (const auto& [name, channel] : {std::pair{"first_fraction", Channel::fraction},
                                        {"first_basin", Channel::basin},
                                        {"first_distance", Channel::distance},
                                        {"first_normal", Channel::normal},
                                        {"first_pattern", Channel::pattern},
                                        {"first_inner_basin", Channel::inner_basin},
                                        {"first_reduction", Channel::reductions},
                                        {"first_more_reduction", Channel::more_reductions}}) {
        const std::size_t texel_bytes = std::min(bytes_of(channel), sizeof(std::uint32_t));
        const auto first = static_cast<int>(surface.offset(channel) / texel_bytes);
        set_uniform(program, name, channels.has(channel) ? first : -1);
    }

    const Size size = layer.job.size();
    glUniform2i(uniform(program, "size"), size.width, size.height);
    glUniform2i(uniform(program, "missing_rows"), layer.rows.top, size.height - layer.rows.bottom);
    return program;
}

const Texture& GlPainter::coloured(const Layer& layer) {
    auto found = std::ranges::find(coloured_, layer.life,
                                   [](const Coloured& kept) { return kept.layer_life.lock(); });
    if (found != coloured_.end() && found->rows == layer.rows && found->tables == tables_ &&
        found->origins == origins_)
        return found->texture;
    if (found == coloured_.end()) {
        found = std::ranges::find_if(
            coloured_, [](const Coloured& kept) { return kept.layer_life.expired(); });
    }
    Coloured& entry = found != coloured_.end() ? *found : coloured_.emplace_back();
    entry.texture.resize(layer.job.size());
    const DrawingInto target(entry.texture);
    set_map(use_for_counts(layer), [](double x, double y) { return Offset{x, y}; });
    fill({0, 0, layer.job.size()});
    entry = {layer.life, layer.rows, tables_, origins_, std::move(entry.texture)};
    return entry.texture;
}

void GlPainter::draw(const Layer& layer, const Placement& placement) {
    if (layer.empty()) return;
    const Rect area = placement.area;
    const ViewMap to_layer_view = map_between(placement.view, layer.view);
    const auto to_layer = [&](double x, double y) {
        return layer.place_of(
            to_layer_view(offset_of(x - area.x, area.y + area.size.height - y, area.size)));
    };
    glDisable(GL_BLEND);
    if (layer.complete() && layer.job.size() == area.size && layer.job.image == area.size &&
        layer.view == placement.view) {
        copy_to_screen(coloured(layer), area);
        std::erase_if(coloured_, [](const Coloured& kept) { return kept.layer_life.expired(); });
        return;
    }
    const auto in_float = [](int value) { return static_cast<float>(value); };
    const Size size = layer.job.size();
    coloured(layer).bind(0);
    glUseProgram(smooth_program_.name());
    glUniform2f(uniform(smooth_program_, "size"), in_float(size.width), in_float(size.height));
    glUniform2f(uniform(smooth_program_, "missing_rows"), in_float(layer.rows.top),
                in_float(size.height - layer.rows.bottom));
    set_map(smooth_program_, to_layer);
    fill(area);
}

void GlPainter::draw_painted(const Layer& layer, Rect area) const {
    if (layer.empty()) return;
    const Size size = layer.job.size();
    const int top = area.y + area.size.height;
    glUseProgram(painted_program_.name());
    PixelBuffer::of(*layer.surface.memory()).bind(0, GL_RGBA8);
    glUniform2i(uniform(painted_program_, "corner"), area.x, top - 1);
    glUniform1i(uniform(painted_program_, "width"), size.width);
    glDisable(GL_BLEND);
    for (const RowRange rows : rows_since({}, layer.rows, size.height)) {
        if (rows.count > 0) fill({area.x, top - rows.first - rows.count, {size.width, rows.count}});
    }
}

void GlPainter::draw_overlay(const Texture& values, const Ramp& ramp, Rect area) const {
    glUseProgram(overlay_program_.name());
    values.bind(0);
    glUniform4fv(uniform(overlay_program_, "ramp"), 3, ramp.front().data());
    set_map(overlay_program_, [&](double x, double y) {
        return Offset{x - area.x, area.y + area.size.height - y};
    });
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    fill(area);
}

void GlPainter::draw_globe(const Globe& globe, Rect area) {
    if (!globe_program_) {
        globe_program_ =
            link_program(embedded::screen_vert(),
                         "#version 330 core\n" + as_glsl(embedded::three_languages_glsl()) +
                             as_glsl(embedded::globe_light_h()) + as_glsl(embedded::globe_frag()));
    }
    const GlObject& program = *globe_program_;
    const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
    glUseProgram(program.name());
    glUniform1f(uniform(program, "pixel"), globe.pixel_width(area.size));
    glUniform2f(uniform(program, "lamp"), static_cast<float>(globe.lamp.x),
                static_cast<float>(globe.lamp.y));
    glUniform3f(uniform(program, "background"), share(globe.background.r),
                share(globe.background.g), share(globe.background.b));
    set_map(program, [&](double x, double y) {
        return globe.to_disc(offset_of(x - area.x, area.y + area.size.height - y, area.size));
    });
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    fill(area);
}

void GlPainter::fill(Rect area) const {
    glViewport(area.x, area.y, area.size.width, area.size.height);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace juliascope
