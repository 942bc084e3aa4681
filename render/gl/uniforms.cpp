#include "render/gl/uniforms.h"

#include <cstring>
#include <stdexcept>

#include "render/base/text.h"

namespace juliascope {

GLint uniform(const GlObject& program, const char* name) {
    return glGetUniformLocation(program.name(), name);
}

void set_uniform(const GlObject& program, const char* name, int value) {
    glUniform1i(uniform(program, name), value);
}

UniformStruct::UniformStruct(std::string_view source, const std::string& type,
                             const std::string& name) {
    std::vector<Scalar> pending{{type, name}};
    while (!pending.empty()) {
        const Scalar next = pending.back();
        pending.pop_back();
        if (next.type == "int" || next.type == "uint" || next.type == "float" ||
            next.type == "bool") {
            scalars_.insert(scalars_.begin(), next);  // The last member comes off the stack first.
            continue;
        }
        const std::size_t start = source.find("struct " + next.type + " {");
        if (start == std::string_view::npos)
            throw std::logic_error("a uniform cannot be of the type " + next.type);
        const std::size_t body = source.find('{', start) + 1;
        for (const std::string& line :
             split(source.substr(body, source.find('}', body) - body), ';')) {
            const std::vector<std::string> words = words_of(line);
            if (!words.empty()) pending.push_back({words.front(), next.name + "." + words.back()});
        }
    }
}

void UniformStruct::set(const GlObject& program, std::span<const std::byte> value) const {
    std::size_t offset = 0;
    const auto take = [&]<typename T>(T scalar) {
        offset = (offset + alignof(T) - 1) / alignof(T) * alignof(T);
        std::memcpy(&scalar, value.subspan(offset).data(), sizeof scalar);
        offset += sizeof scalar;
        return scalar;
    };
    for (const auto& [type, name] : scalars_) {
        const GLint place = uniform(program, name.c_str());
        if (type == "float") {
            glUniform1f(place, take(0.0F));
        } else if (type == "uint") {
            glUniform1ui(place, take(0U));
        } else {
            glUniform1i(place, type == "int" ? take(0) : take(false));
        }
    }
}

}  // namespace juliascope
