#include "render/formats/exr_reader.h"

#include <openexr.h>

#include <sstream>

#include "render/base/error.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"

namespace juliascope {
namespace {

// The longest scene, and room for the attributes that a compositor may have added.
constexpr std::size_t max_exr_header_bytes = max_scene_bytes + (std::size_t{1} << 20);

// Has OpenEXR parse a stream's header.
class ExrReader {
public:
    explicit ExrReader(std::istream& file) : file_(file) {
        file.clear();
        size_ = file.seekg(0, std::ios::end).tellg();
        exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
        setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
        setup.user_data = this;
        setup.read_fn = read;
        setup.size_fn = [](exr_const_context_t, void* self) {
            return static_cast<ExrReader*>(self)->size_;
        };
        // Otherwise OpenEXR would make up for a missing table of rows by searching for them.
        setup.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
        has_header_ = exr_start_read(&context_, "picture", &setup) == EXR_ERR_SUCCESS;
    }
    ExrReader(const ExrReader&) = delete;
    ExrReader& operator=(const ExrReader&) = delete;
    ~ExrReader() { exr_finish(&context_); }

    [[nodiscard]] bool has_header() const { return has_header_; }

    // A compositor may have split the picture into parts, each with attributes of its own.
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
        int parts = 0;
        exr_get_count(context_, &parts);
        for (int part = 0; part < parts; ++part) {
            std::int32_t length = 0;
            const char* text = nullptr;
            if (exr_attr_get_string(context_, part, name.c_str(), &length, &text) ==
                EXR_ERR_SUCCESS)
                return std::string(text, text + length);
        }
        return std::nullopt;
    }

    [[nodiscard]] bool has_every_row() const {
        exr_attr_box2i_t window{};
        if (exr_get_data_window(context_, 0, &window) != EXR_ERR_SUCCESS) return false;
        for (int y = window.min.y; y <= window.max.y; ++y) {
            exr_chunk_info_t chunk{};
            if (exr_read_scanline_chunk_info(context_, 0, y, &chunk) != EXR_ERR_SUCCESS ||
                chunk.packed_size == 0 ||
                chunk.data_offset + chunk.packed_size > static_cast<std::uint64_t>(size_))
                return false;
        }
        return true;
    }

    [[nodiscard]] bool is_in_rows() const {
        exr_storage_t storage{};
        return exr_get_storage(context_, 0, &storage) == EXR_ERR_SUCCESS &&
               storage == EXR_STORAGE_SCANLINE;
    }

private:
    static std::int64_t read(exr_const_context_t /*context*/, void* self, void* bytes,
                             std::uint64_t count, std::uint64_t offset,
                             exr_stream_error_func_ptr_t /*report*/) {
        std::istream& file = static_cast<ExrReader*>(self)->file_;
        file.clear();
        file.seekg(static_cast<std::streamoff>(offset));
        return file.read(static_cast<char*>(bytes), static_cast<std::streamsize>(count)).gcount();
    }

    std::istream& file_;
    std::int64_t size_ = 0;
    exr_context_t context_ = nullptr;
    bool has_header_ = false;
};

}  // namespace

// The header is parsed from a copy, which bounds what it can claim to hold, and works for a pipe.
Entry scene_in_exr(std::istream& file) {
    std::istringstream head(std::string(exr_signature) + read_bytes(file, max_exr_header_bytes));
    const ExrReader reader(head);
    if (!reader.has_header())
        throw InputError("this OpenEXR picture is damaged, or has text over the limit of 4 MiB.");
    const std::optional<std::string> text = reader.text(std::string(scene_keyword));
    if (!text) fail_with_no_scene("OpenEXR");
    return entry_for(read_scene_text(*text));
}

// A picture in tiles is another program's, so it is not ours to call damaged.
bool exr_rows_are_whole(std::istream& file) {
    const ExrReader reader(file);
    return reader.has_header() && (!reader.is_in_rows() || reader.has_every_row());
}

}  // namespace juliascope
