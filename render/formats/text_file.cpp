#include "render/formats/text_file.h"

#include <utf8.h>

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

std::string read_bytes(std::istream& file, std::size_t count) {
    std::string bytes(count, 0);
    file.read(bytes.data(), static_cast<std::streamsize>(count));
    if (file.bad()) throw FileUnavailable("reading it failed.");
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

std::string decoded_text(std::string_view bytes) {
    if (bytes.size() > max_text_file_bytes)
        throw InputError("it is over the limit of 2 MiB for text.");
    const bool big_endian = bytes.starts_with("\xfe\xff");
    const bool utf16 = big_endian || bytes.starts_with("\xff\xfe");
    const std::string whole = utf16 ? from_utf16(bytes, big_endian) : std::string(bytes);

    std::string text;
    for (std::size_t i = utf8::starts_with_bom(whole) ? 3 : 0; i < whole.size(); ++i) {
        if (whole[i] == '\x1a') break;  // DOS's end of file.
        if (whole[i] != '\r' || whole[i + 1] != '\n') text += whole[i] == '\r' ? '\n' : whole[i];
    }
    return text;
}

std::string read_text_file(const std::filesystem::path& path) {
    std::ifstream file = open_for_reading(path);
    return decoded_text(read_bytes(file, max_text_file_bytes + 1));
}

}  // namespace juliascope
