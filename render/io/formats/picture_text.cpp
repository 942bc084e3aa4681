#include "render/io/formats/picture_text.h"

#include <fmt/core.h>
#include <zlib.h>

#include "render/core/error.h"
#include "render/core/text.h"
#include "render/io/formats/scene_file.h"
#include "render/io/formats/text_file.h"

namespace juliascope {
namespace {

// Our own files have the scene before their pixels. An editor may have moved it to the end.
constexpr int max_chunks = 100'000;

[[noreturn]] void fail_with_no_scene() {
    throw InputError(
        "the picture holds no scene. Juliascope's exports do, but an editor may have removed it.");
}

[[noreturn]] void fail_as_too_long() {
    throw InputError("the text in the picture is over the limit of 512 KiB.");
}

[[noreturn]] void fail_as_damaged() {
    throw InputError("the scene in the picture is damaged.");
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4))
        value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

const Bytef* bytes_of(std::string_view text) {
    return reinterpret_cast<const Bytef*>(text.data());
}

std::string inflated(std::string_view packed) {
    std::string text(max_scene_bytes, 0);
    uLongf length = text.size();
    const int status =
        uncompress(reinterpret_cast<Bytef*>(text.data()), &length, bytes_of(packed), packed.size());
    if (status == Z_BUF_ERROR && length == text.size()) fail_as_too_long();
    if (status != Z_OK) fail_as_damaged();
    text.resize(length);
    return text;
}

// `body` follows the keyword. Other programs may rewrite an iTXt chunk as either of the other two.
std::string text_of_chunk(std::string_view type, std::string_view body) {
    if (type == "tEXt") return std::string(body);
    if (body.size() < 2) fail_as_damaged();
    if (type == "zTXt") return inflated(body.substr(1));
    const bool compressed = body[0] != 0;
    body.remove_prefix(2);
    for (int field = 0; field < 2; ++field) {  // The language, and the keyword in that language.
        const std::size_t end = body.find('\0');
        if (end == std::string_view::npos) fail_as_damaged();
        body.remove_prefix(end + 1);
    }
    return compressed ? inflated(body) : std::string(body);
}

}  // namespace

std::string ppm_comments(std::string_view scene_text) {
    std::string comments = fmt::format("# {}\n", scene_keyword);
    for (const std::string& line : split(trimmed(scene_text), '\n')) comments += "# " + line + "\n";
    return comments;
}

std::string scene_text_in_png(std::istream& file) {
    const std::string keyword = std::string(scene_keyword) + '\0';
    for (int chunk = 0; chunk < max_chunks; ++chunk) {
        const std::string head = read_bytes(file, 8);
        if (head.size() < 8) throw InputError("the picture is cut short, before any scene.");
        const std::string type = head.substr(4);
        if (type == "IEND") fail_with_no_scene();
        std::size_t left = big_endian(head);
        if ((type == "iTXt" || type == "zTXt" || type == "tEXt") && left >= keyword.size()) {
            left -= keyword.size();
            if (read_bytes(file, keyword.size()) == keyword) {
                if (left > max_scene_bytes) fail_as_too_long();
                const std::string body = read_bytes(file, left);
                const std::string checked = fmt::format("{}{}{}", type, keyword, body);
                if (big_endian(read_bytes(file, 4)) !=
                    crc32_z(0, bytes_of(checked), checked.size()))
                    fail_as_damaged();
                return text_of_chunk(type, body);
            }
        }
        file.seekg(static_cast<std::streamoff>(left + 4), std::ios::cur);
    }
    throw InputError(fmt::format("there is no scene in the picture's first {} chunks.",
                                 with_commas(max_chunks)));
}

std::string scene_text_in_ppm(std::istream& file) {
    const std::string head = read_bytes(file, max_scene_bytes);
    std::string text;
    bool found = false;
    for (std::size_t at = head.find_first_not_of(" \t\r\n"); at < head.size() && head[at] == '#';) {
        const std::size_t end = head.find('\n', at);
        if (end == std::string::npos || end + 1 == head.size())
            head.size() == max_scene_bytes ? fail_as_too_long() : fail_as_damaged();
        const std::string_view line = trimmed(std::string_view(head).substr(at + 1, end - at - 1));
        if (found) text += std::string(line) + "\n";
        found = found || line == scene_keyword;
        at = end + 1;
    }
    if (!found) fail_with_no_scene();
    return text;
}

}  // namespace juliascope
