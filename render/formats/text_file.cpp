#include "render/formats/text_file.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <system_error>

#include "render/base/error.h"

namespace juliascope {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    std::memcpy(units.data(), bytes.data(), 2 * units.size());
    if (big_endian != (std::endian::native == std::endian::big)) {
        for (char16_t& unit : units) unit = std::rotl<std::uint16_t>(unit, 8);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw InputError("it starts as UTF-16 text, but is not valid UTF-16.");
    }
}

}  // namespace

std::ifstream open_for_reading(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) throw InputError("it is a folder.");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw FileUnavailable(std::generic_category().message(errno) + ".");
    return file;
}

// The room doubles as it fills, so a short file costs little however high `count` is.
std::string read_bytes(std::istream& file, std::size_t count) {
    std::string bytes;
    while (file && bytes.size() < count) {
        const std::size_t done = bytes.size();
        bytes.resize(std::min(count, std::max<std::size_t>(4096, 2 * done)));
        file.read(&bytes[done], static_cast<std::streamsize>(bytes.size() - done));
        bytes.resize(done + static_cast<std::size_t>(file.gcount()));
    }
    if (file.bad()) throw FileUnavailable("reading it failed.");
    return bytes;
}

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with("\xfe\xff") || bytes.starts_with("\xff\xfe");
}

std::string decoded_text(std::string_view bytes) {
    if (bytes.size() > max_text_file_bytes)
        throw InputError("it is over the limit of 4 MiB for text.");
    const std::string whole =
        is_utf16(bytes) ? from_utf16(bytes, bytes.starts_with('\xfe')) : std::string(bytes);

    std::string text;
    for (std::size_t i = utf8::starts_with_bom(whole) ? 3 : 0; i < whole.size(); ++i) {
        if (whole[i] == '\x1a') break;  // DOS's end of file.
        if (whole[i] != '\r' || whole[i + 1] != '\n') text += whole[i] == '\r' ? '\n' : whole[i];
    }
    return text;
}

void require_utf8(std::string_view text) {
    const std::size_t bad = utf8::find_invalid(text);
    if (bad == std::string_view::npos) return;
    throw InputError(fmt::format("line {} has a character in another encoding. Save it as UTF-8.",
                                 std::ranges::count(text.substr(0, bad), '\n') + 1));
}

std::string read_text_file(const std::filesystem::path& path) {
    std::ifstream file = open_for_reading(path);
    return decoded_text(read_bytes(file, max_text_file_bytes + 1));
}

}  // namespace juliascope
