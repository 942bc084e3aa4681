#include "tests/support/exr_picture.h"

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "tests/support/files.h"

namespace juliascope::test {
namespace {

void require_of_exr(bool condition, const std::string& what) {
    if (!condition) throw std::runtime_error("the .exr is wrong in " + what);
}

struct ExrCursor {
    std::string bytes;
    std::size_t at = 0;

    std::string take(std::size_t count) {
        require_of_exr(at + count <= bytes.size(), "its length");
        at += count;
        return bytes.substr(at - count, count);
    }

    template <typename Value>
    Value next() {
        Value value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

    std::string word() {
        std::string text = take(bytes.find('\0', at) - at);
        take(1);
        return text;
    }
};

// Before zlib, the even bytes were put before the odd ones, and each became its difference from the
// one before, plus 128. A row that would not shrink is stored as it is.
std::string unzipped_row(const std::string& packed, std::size_t length) {
    if (packed.size() == length) return packed;
    std::vector<Bytef> bytes(length);
    uLongf found = length;
    require_of_exr(
        packed.size() < length &&
            uncompress(bytes.data(), &found, reinterpret_cast<const Bytef*>(packed.data()),
                       packed.size()) == Z_OK &&
            found == length,
        "a row's compression");
    for (std::size_t i = 1; i < length; ++i) bytes[i] += bytes[i - 1] - 128;
    std::string row(length, 0);
    for (std::size_t i = 0; i < length; ++i)
        row[i] = static_cast<char>(bytes[i / 2 + i % 2 * length / 2]);
    return row;
}

void read_channel_list(ExrPicture& picture) {
    ExrCursor list{picture.attributes.at("channels")};
    for (std::string name = list.word(); !name.empty(); name = list.word()) {
        require_of_exr(picture.channels.upper_bound(name) == picture.channels.end(),
                       "the channels' order");
        picture.channels[name] = {};
        const auto type = list.next<std::int32_t>();
        require_of_exr(type == 0 || type == 2, "a channel's type");
        if (type == 0) picture.integer_channels.push_back(name);
        list.take(12);
    }
}

}  // namespace

std::vector<float> ExrPicture::floats_of(const std::string& attribute) const {
    ExrCursor cursor{attributes.at(attribute)};
    std::vector<float> values(cursor.bytes.size() / 4);
    for (float& value : values) value = cursor.next<float>();
    return values;
}

ExrPicture read_exr(const std::filesystem::path& path) {
    ExrCursor file{read_text(path)};
    require_of_exr(file.next<std::int32_t>() == 20000630 && file.next<std::int32_t>() == 2,
                   "its signature");
    ExrPicture picture;
    for (std::string name = file.word(); !name.empty(); name = file.word()) {
        file.word();  // The type.
        picture.attributes[name] = file.take(file.next<std::uint32_t>());
    }
    require_of_exr(picture.attributes.at("compression") == "\2", "its kind of compression");
    ExrCursor window{picture.attributes.at("dataWindow"), 8};
    picture.size = {window.next<std::int32_t>() + 1, window.next<std::int32_t>() + 1};
    read_channel_list(picture);

    ExrCursor table{file.take(Size{8, picture.size.height}.area())};
    for (int y = 0; y < picture.size.height; ++y) {
        require_of_exr(table.next<std::uint64_t>() == file.at && file.next<std::int32_t>() == y,
                       "its table of rows");
        ExrCursor row{unzipped_row(file.take(file.next<std::uint32_t>()),
                                   picture.channels.size() * Size{picture.size.width, 4}.area())};
        for (auto& [name, values] : picture.channels) {
            const bool whole = std::ranges::count(picture.integer_channels, name) > 0;
            for (int x = 0; x < picture.size.width; ++x)
                values.push_back(whole ? 1.0 * row.next<std::uint32_t>() : row.next<float>());
        }
    }
    require_of_exr(file.at == file.bytes.size(), "its end");
    return picture;
}

}  // namespace juliascope::test
