#include "render/export/exr_writer.h"

#include <fmt/format.h>
#include <openexr.h>

#include <algorithm>

#include "render/formats/picture_text.h"

namespace juliascope {
namespace {

// The low bits of floats are noise, so higher levels take longer and save almost nothing.
constexpr int exr_zip_level = 1;

// The primaries and the white of sRGB, which are those of Rec. 709.
constexpr exr_attr_chromaticities_t srgb_chromaticities{0.64F, 0.33F, 0.30F,   0.60F,
                                                        0.15F, 0.06F, 0.3127F, 0.3290F};

void check_exr(exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) return;
    if (result == EXR_ERR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw std::runtime_error(fmt::format("OpenEXR cannot write the picture: {}.",
                                         exr_get_default_error_message(result)));
}

std::size_t offset_of_channel(std::string_view name) {
    const auto* found = std::ranges::find(exr_channels, name, &ExrChannel::name);
    return (found != exr_channels.end() ? *found : exr_opacity).offset;
}

// OpenEXR's encoding pipeline, without its last two steps: waiting for the rows above, and writing.
// So any thread can compress any row.
class ExrPipeline {
public:
    explicit ExrPipeline(exr_context_t context) : context_(context) {}
    ExrPipeline(const ExrPipeline&) = delete;
    ExrPipeline& operator=(const ExrPipeline&) = delete;
    ~ExrPipeline() { exr_encoding_destroy(context_, &pipeline_); }

    std::string encode(int y, std::span<const ExrPixel> row) {
        exr_chunk_info_t chunk{};
        check_exr(exr_write_scanline_chunk_info(context_, 0, y, &chunk));
        check_exr(pipeline_.context == nullptr
                      ? exr_encoding_initialize(context_, 0, &chunk, &pipeline_)
                      : exr_encoding_update(context_, 0, &chunk, &pipeline_));
        for (exr_coding_channel_info_t& channel :
             std::span(pipeline_.channels, static_cast<std::size_t>(pipeline_.channel_count))) {
            channel.encode_from_ptr = reinterpret_cast<const std::uint8_t*>(row.data()) +
                                      offset_of_channel(channel.channel_name);
            channel.user_data_type = channel.data_type;
            channel.user_bytes_per_element = 4;
            channel.user_pixel_stride = sizeof(ExrPixel);
            channel.user_line_stride = static_cast<std::int32_t>(row.size_bytes());
        }
        check_exr(exr_encoding_choose_default_routines(context_, 0, &pipeline_));
        pipeline_.yield_until_ready_fn = nullptr;
        pipeline_.write_fn = nullptr;
        check_exr(exr_encoding_run(context_, 0, &pipeline_));

        // Readers take a row of its full length to be uncompressed. OpenEXR 3.1 overlooks that
        // when compression happens to save exactly nothing.
        if (pipeline_.compressed_bytes >= pipeline_.packed_bytes)
            return {static_cast<const char*>(pipeline_.packed_buffer), pipeline_.packed_bytes};
        return {static_cast<const char*>(pipeline_.compressed_buffer), pipeline_.compressed_bytes};
    }

private:
    exr_context_t context_;
    exr_encode_pipeline_t pipeline_{};
};

}  // namespace

void ExrWriter::Finish::operator()(exr_context_t context) const {
    exr_finish(&context);
}

ExrWriter::ExrWriter(AtomicFile& file, const ExrHeader& header) : file_(file) {
    start();
    describe(header);
    check_writing(exr_write_header(context_.get()));
}

void ExrWriter::start() {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    setup.user_data = this;
    setup.write_fn = [](exr_const_context_t, void* self, const void* bytes, std::uint64_t count,
                        std::uint64_t offset, exr_stream_error_func_ptr_t) -> std::int64_t {
        auto& writer = *static_cast<ExrWriter*>(self);
        try {
            writer.file_.write_at(offset, bytes, count);
            return static_cast<std::int64_t>(count);
        } catch (const std::exception&) {
            writer.write_failure_ = std::current_exception();
            return -1;
        }
    };
    exr_context_t context = nullptr;
    check_exr(exr_start_write(&context, "picture", EXR_WRITE_FILE_DIRECTLY, &setup));
    context_.reset(context);
}

void ExrWriter::describe(const ExrHeader& header) {
    exr_context_t context = context_.get();
    int part = 0;
    check_exr(exr_add_part(context, "", EXR_STORAGE_SCANLINE, &part));
    check_exr(exr_initialize_required_attr_simple(context, part, header.size.width,
                                                  header.size.height, EXR_COMPRESSION_ZIPS));
    check_exr(exr_set_zip_compression_level(context, part, exr_zip_level));
    const auto add = [&](const ExrChannel& channel) {
        check_exr(exr_add_channel(context, part, channel.name,
                                  channel.is_integer ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT,
                                  EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    };
    for (const ExrChannel& channel : exr_channels) add(channel);
    if (header.has_opacity) add(exr_opacity);
    check_exr(exr_attr_set_chromaticities(context, part, "chromaticities", &srgb_chromaticities));
    if (header.dpi > 0)
        check_exr(exr_attr_set_float(context, part, "xDensity", static_cast<float>(header.dpi)));
    check_exr(exr_attr_set_string(context, part, std::string(scene_keyword).c_str(),
                                  header.scene_text.c_str()));
}

std::vector<std::string> ExrWriter::encode(const ExrRows& rows) const {
    ExrPipeline pipeline(context_.get());
    std::vector<std::string> encoded;
    encoded.reserve(static_cast<std::size_t>(rows.job.size().height));
    for (int row = 0; row < rows.job.size().height; ++row)
        encoded.push_back(pipeline.encode(rows.job.rect.y + row, rows.pixels(row)));
    return encoded;
}

void ExrWriter::append(const std::vector<std::string>& rows) {
    for (const std::string& row : rows)
        check_writing(
            exr_write_scanline_chunk(context_.get(), 0, next_row_++, row.data(), row.size()));
}

void ExrWriter::check_writing(exr_result_t result) const {
    if (write_failure_) std::rethrow_exception(write_failure_);
    check_exr(result);
}

}  // namespace juliascope
