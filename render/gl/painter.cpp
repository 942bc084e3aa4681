#include "render/gl/painter.h"

#include "render/colour/colour.h"
#include "render/scene/view.h"

namespace juliascope {
namespace embedded {

std::string_view screen_vert();
std::string_view colour_frag();
std::string_view average_frag();
std::string_view overlay_frag();

}  // namespace embedded
namespace {

template <typename Entry>
void upload_table(Texture& texture, std::vector<Entry> table) {
    constexpr int row_length = 256;
    const Size size{row_length, divide_up(static_cast<int>(table.size()), row_length)};
    table.resize(size.area());
    texture.resize(size);
    texture.upload(table.data());
}

GLint uniform(const GlObject& program, const char* name) {
    return glGetUniformLocation(program.name(), name);
}

// Sets the affine map `to_layer`, from three points of it.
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

}  // namespace

GlPainter::GlPainter()
    : average_program_(link_program(embedded::screen_vert(), embedded::average_frag())),
      overlay_program_(link_program(embedded::screen_vert(), embedded::overlay_frag())) {}

void GlPainter::set_colouring(const Colouring& colouring, const Job& job,
                              const Histogram& histogram) {
    lead_in_ = fine_lead_in(job);
    if (colouring_ == colouring &&
        (colouring.mode != ColourMode::histogram || histogram_ == histogram))
        return;
    colouring_ = colouring;
    histogram_ = histogram;
    const ColourTables tables(colouring, histogram);
    upload_table(phases_, tables.phases);
    upload_table(colours_, tables.colours);
}

const GlObject& GlPainter::prepare(const CountLayer& layer, bool as_light) {
    const std::string defines =
        std::string(colouring_->needs_neighbours() ? "#define NEIGHBOURS\n" : "") +
        (as_light ? "#define LIGHT\n" : "");
    if (!colour_programs_.contains(defines)) {
        std::string source(embedded::colour_frag());
        source.insert(source.find('\n', source.find("#version")) + 1, defines);
        colour_programs_.emplace(defines, link_program(embedded::screen_vert(), source));
    }
    const GlObject& program = colour_programs_.at(defines);
    glUseProgram(program.name());

    layer.buffer()->bind(0, 1);
    phases_.bind(2);
    colours_.bind(3);
    int unit = 0;
    for (const char* name : {"counts", "fractions", "phases", "colours"})
        glUniform1i(uniform(program, name), unit++);

    const Job& job = layer.job();
    glUniform2i(uniform(program, "size"), job.size().width, job.size().height);
    glUniform2i(uniform(program, "missing_rows"), layer.rows().top,
                job.size().height - layer.rows().bottom);
    glUniform1ui(uniform(program, "max_iter"), job.max_iter);
    glUniform2i(uniform(program, "lead_in"), static_cast<GLint>(lead_in_ >> 16),
                static_cast<GLint>(lead_in_ & 0xffff));
    glUniform1i(uniform(program, "banded"), colouring_->mode == ColourMode::banded ? 1 : 0);
    glUniform1i(uniform(program, "by_distance"), colouring_->mode == ColourMode::distance ? 1 : 0);
    glUniform1f(uniform(program, "relief"), static_cast<float>(colouring_->relief));
    glUniform1f(uniform(program, "shorter"), static_cast<float>(job.size().shorter()));
    return program;
}

void GlPainter::add_light(const CountLayer& layer, const Texture& sums, bool first) {
    const DrawingInto target(sums);
    set_map(prepare(layer, true), [&](double x, double y) {
        return Offset{x, sums.size().height - y};
    });
    first ? glDisable(GL_BLEND) : glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    fill({0, 0, sums.size()});
}

void GlPainter::draw_average(const Texture& sums, Rect area) const {
    glUseProgram(average_program_.name());
    sums.bind(0);
    glUniform2i(uniform(average_program_, "corner"), area.x, area.y);
    glDisable(GL_BLEND);
    fill(area);
}

void GlPainter::draw(const CountLayer& layer, const Placement& placement) {
    if (layer.empty()) return;
    const GlObject& program = prepare(layer, false);
    const Job& job = layer.job();
    const Rect area = placement.area;
    const ViewMap to_layer_view = map_between(placement.view, layer.view());
    set_map(program, [&](double x, double y) {
        const Offset offset =
            to_layer_view(offset_of(x - area.x, area.y + area.size.height - y, area.size));
        return Offset{
            (job.image.width / 2.0 + offset.x * job.image.shorter()) / job.stride.width,
            (job.image.height / 2.0 - offset.y * job.image.shorter()) / job.stride.height};
    });
    glDisable(GL_BLEND);
    fill(area);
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

void GlPainter::fill(Rect area) const {
    glViewport(area.x, area.y, area.size.width, area.size.height);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace juliascope
