#include "render/gl/colour_shaders.h"

#include <fmt/format.h>

#include "render/base/text.h"
#include "render/gl/shade_glsl.h"
#include "render/gl/shader_texts.h"

namespace juliascope {
namespace {

constexpr std::size_t most_kept = 32;

std::string colour_headers() {
    std::string text;
    for (const std::string_view part :
         {embedded::three_languages_glsl(), embedded::base_colouring_h(), embedded::linear_rgb_h(),
          embedded::layer_params_h(), embedded::layer_sources_h(), embedded::blending_h(),
          embedded::stack_h()})
        text += as_glsl(part);
    return text;
}

// The lines that colour.frag describes at its top.
std::string switches_for(const ColourParams& params) {
    const shading::StackParams& stack = params.stack;
    std::string text;
    std::string layers = "#define EACH_LAYER(LAYER)";
    bool any_landscape = false;
    for (int i = 0; i < stack.count; ++i) {
        const shading::LayerParams& layer = stack.layers[i];
        const bool is_landscape = layer.base.by_distance || layer.base.relief > 0;
        any_landscape = any_landscape || is_landscape;
        text += fmt::format("uniform LayerParams layer{};\n", i);
        layers += fmt::format(" LAYER(layer{}, {}, {}, {}, {}, {})", i, layer.kind, layer.mode,
                              layer.shade, layer.nearness, is_landscape);
    }
    text += layers + "\n";
    for (const auto& [name, on] : {std::pair{"PLAIN", params.is_plain()},
                                   {"RISES", any_landscape},
                                   {"SLOPES", stack.reads_slopes},
                                   {"FINISH", has_finish(stack.settings)},
                                   {"SHADES", params.shades != nullptr}}) {
        if (on) text += fmt::format("#define {}\n", name);
    }
    return text + (params.shades ? shade_glsl(*params.shades) : "");
}

template <typename Value>
std::span<const std::byte> bytes_in(const Value& value) {
    return std::as_bytes(std::span(&value, 1));
}

}  // namespace

std::string as_glsl(std::string_view source) {
    std::string text;
    bool for_glsl = true;
    for (const std::string& line : split(source, '\n')) {
        if (line.starts_with("#if") && line.find("__cplusplus") != std::string::npos)
            for_glsl = false;
        if (for_glsl) text += line.substr(0, line.find("//"));
        text.ends_with('\\') ? text.pop_back() : text.push_back('\n');
        if (line == "#endif") for_glsl = true;
    }
    return text;
}

ColourShaders::ColourShaders()
    : headers_(colour_headers()),
      settings_uniform_(headers_, "StackSettings", "settings"),
      level_uniform_(headers_, "BaseParams", "level") {
    for (int i = 0; i < shading::StackParams::capacity; ++i)
        layer_uniforms_.emplace_back(headers_, "LayerParams", fmt::format("layer{}", i));
}

const GlObject& ColourShaders::program_for(const ColourParams& params) {
    const std::string switches = switches_for(params);
    const auto found =
        std::ranges::find_if(programs_, [&](const auto& kept) { return kept.first == switches; });
    if (found != programs_.end()) {
        programs_.splice(programs_.begin(), programs_, found);
    } else {
        if (programs_.size() == most_kept) programs_.pop_back();
        const std::string source =
            "#version 330 core\n" + headers_ + switches + as_glsl(embedded::colour_frag());
        programs_.emplace_front(switches, link_program(embedded::screen_vert(), source));
    }
    return programs_.front().second;
}

const GlObject& ColourShaders::use(const ColourParams& params) {
    const GlObject& program = program_for(params);
    glUseProgram(program.name());
    settings_uniform_.set(program, bytes_in(params.stack.settings));
    level_uniform_.set(program, bytes_in(params.level));
    for (std::size_t i = 0; std::cmp_less(i, params.stack.count); ++i)
        layer_uniforms_[i].set(program, bytes_in(params.stack.layers[i]));
    if (!params.shades) return program;
    GraphParameters<float> parameters{};
    copy_parameters(params.shades->code.parameters, parameters.values);
    glUniform1fv(uniform(program, "shade_parameters"), most_parameters, parameters.values);
    return program;
}

}  // namespace juliascope
