#include "render/formats/picture_text.h"

#include <fmt/format.h>
#include <png.h>
#include <utf8.h>

#include <cstdlib>
#include <span>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/kalles_fraktaler.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/formats/xaos.h"

namespace juliascope {
namespace {

constexpr std::string_view xaos_keyword = "Metadata";
constexpr std::string_view kfr_keyword = "Comment";
constexpr std::string_view figure_mark = "id=\"juliascope\">";
constexpr unsigned max_text_chunks = 500;

[[noreturn]] void fail_as_too_long() {
    throw InputError("the text in the picture is over the limit of 4 MiB.");
}

[[noreturn]] void fail_as_damaged() {
    throw InputError("the scene in the picture is damaged.");
}

// Writes each character that is beyond ASCII, or is one of `signs`, as a TOML escape. That is safe
// because a scene has such characters only inside quotes.
std::string in_ascii(std::string_view scene_text, std::string_view signs) {
    std::string text;
    for (const std::uint32_t code : utf8::utf8to32(scene_text)) {
        const auto sign = static_cast<char>(code);
        text += code < 0x80 && signs.find(sign) == std::string_view::npos
                    ? std::string(1, sign)
                    : fmt::format("\\U{:08x}", code);
    }
    return text;
}

// Has libpng collect a file's text chunks.
class PngTexts {
public:
    explicit PngTexts(std::istream& file)
        : png_(png_create_read_struct_2(PNG_LIBPNG_VER_STRING, this, on_error, on_warning, nullptr,
                                        allocate, nullptr)),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, &file, [](png_structp png, png_bytep bytes, std::size_t count) {
            if (!static_cast<std::istream*>(png_get_io_ptr(png))
                     ->read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
                png_error(png, "it is cut short");
        });
        png_set_sig_bytes(png_, png_signature.size());
        png_set_benign_errors(png_, 1);
        png_set_chunk_malloc_max(png_, max_scene_bytes);
        png_set_chunk_cache_max(png_, max_text_chunks);
    }
    PngTexts(const PngTexts&) = delete;
    PngTexts& operator=(const PngTexts&) = delete;
    ~PngTexts() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // Our own files have the scene before their pixels. An editor may have moved it to the end.
    void read() {
        if (info_ == nullptr) throw std::bad_alloc();
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): it is how libpng reports an error.
        if (setjmp(png_jmpbuf(png_)) != 0) return;
        png_read_info(png_, info_);
        if (chunk(scene_keyword) != nullptr) return;
        png_start_read_image(png_);
        png_read_end(png_, info_);
    }

    // As UTF-8. Only an iTXt chunk is that already; the other two kinds are Latin-1.
    [[nodiscard]] std::optional<std::string> text(std::string_view keyword) const {
        const png_text* found = chunk(keyword);
        if (found == nullptr) return std::nullopt;
        if (found->compression >= PNG_ITXT_COMPRESSION_NONE) return found->text;
        const auto* latin1 = reinterpret_cast<const unsigned char*>(found->text);
        return utf8::utf32to8(std::u32string(latin1, latin1 + found->text_length));
    }

    // What stopped libpng, or else why it left out a text chunk.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    [[nodiscard]] const png_text* chunk(std::string_view keyword) const {
        png_textp texts = nullptr;
        const auto count = static_cast<std::size_t>(png_get_text(png_, info_, &texts, nullptr));
        for (const png_text& text : std::span(texts, count)) {
            if (lower_case(text.key) == lower_case(keyword)) return &text;
        }
        return nullptr;
    }

    // libpng asks for as much memory as a chunk claims to hold, so this refuses over 16 MiB. The
    // widest row of pixels takes half of that.
    static png_voidp allocate(png_structp /*png*/, png_alloc_size_t bytes) {
        return bytes <= std::size_t{16} << 20 ? std::malloc(bytes) : nullptr;
    }

    static void on_warning(png_structp png, const char* message) {
        std::string& problem = static_cast<PngTexts*>(png_get_error_ptr(png))->problem_;
        const std::string_view name = std::string_view(message).substr(0, 4);
        if (problem.empty() && (name == "tEXt" || name == "zTXt" || name == "iTXt"))
            problem = message;
    }

    static void on_error(png_structp png, const char* message) {
        static_cast<PngTexts*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    std::string problem_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

void fail_with_no_scene(const char* format) {
    throw InputError(
        fmt::format("this {} picture holds no scene. Juliascope's exports do, but an editor may "
                    "have removed it.",
                    format));
}

// tEXt is the one kind of text that editors keep, and it is Latin-1.
std::string png_text_body(std::string_view scene_text) {
    return std::string(scene_keyword) + '\0' + in_ascii(scene_text, "");
}

std::string figure_metadata(std::string_view scene_text) {
    return fmt::format("<metadata {}\n{}</metadata>\n", figure_mark, in_ascii(scene_text, "<>&"));
}

const char* figure_format(std::string_view head) {
    if (head.starts_with("%PDF-")) return "PDF";
    const bool is_xml = head.starts_with("<?xml") || head.starts_with("<svg");
    return is_xml && head.find("<svg") != std::string_view::npos ? "SVG" : nullptr;
}

Entry scene_in_figure(std::string_view head) {
    const std::size_t mark = head.find(figure_mark);
    if (mark == std::string_view::npos) fail_with_no_scene(figure_format(head));
    const std::string_view rest = head.substr(mark + figure_mark.size());
    const std::size_t end = rest.find('<');
    if (end == std::string_view::npos) fail_as_damaged();
    // An editor may have escaped the quotes.
    return entry_for(read_scene_text(replaced(rest.substr(0, end), "&quot;", "\"")));
}

std::string ppm_comments(std::string_view scene_text) {
    std::string comments = fmt::format("# {}\n", scene_keyword);
    for (const std::string& line : split(trimmed(scene_text), '\n')) comments += "# " + line + "\n";
    return comments;
}

// A segment holds under 64 KiB. Each starts with a line that is the keyword.
std::string jpeg_comments(std::string_view scene_text) {
    constexpr std::size_t most = 60'000;
    std::string segments;
    for (std::size_t at = 0; at < scene_text.size(); at += most) {
        const std::string body = fmt::format("{}\n{}", scene_keyword, scene_text.substr(at, most));
        const std::size_t length = body.size() + 2;
        segments += {'\xff', '\xfe', static_cast<char>(length >> 8), static_cast<char>(length)};
        segments += body;
    }
    return segments;
}

Entry scene_in_jpeg(std::istream& file) {
    constexpr int comment = 0xfe;
    constexpr int start_of_pixels = 0xda;
    const std::string heading = std::string(scene_keyword) + '\n';
    std::string text;
    std::string kfr;  // Kalles Fraktaler cuts its text into segments too, but with no heading.
    for (int segments = 0, marker = file.get(); marker != start_of_pixels; marker = file.get()) {
        if (marker == 0xff) continue;  // Any number of these may stand before a marker.
        const int high = file.get();
        const int length = high * 256 + file.get() - 2;
        const std::string body = read_bytes(file, static_cast<std::size_t>(std::max(length, 0)));
        if (length < 0 || file.get() != 0xff || ++segments > 2 * int{max_text_chunks})
            throw InputError("this JPEG picture is damaged.");
        if (marker != comment) continue;
        if (body.starts_with(heading)) {
            text += body.substr(heading.size());
        } else if (!kfr.empty() || is_kfr(body)) {
            kfr += body;
        }
        if (text.size() + kfr.size() > max_scene_bytes) fail_as_too_long();
    }
    if (!text.empty()) return entry_for(read_scene_text(text));
    if (kfr.empty()) fail_with_no_scene("JPEG");
    return read_kfr(kfr.substr(0, kfr.find('\0')));  // Some editors end a comment with a 0.
}

Entry scene_in_png(std::istream& file) {
    PngTexts texts(file);
    texts.read();
    if (const auto text = texts.text(scene_keyword)) return entry_for(read_scene_text(*text));
    if (const auto text = texts.text(xaos_keyword);
        text && text->find("(initstate)") != std::string::npos)
        return read_xpf(*text);
    if (const auto text = texts.text(kfr_keyword); text && is_kfr(*text)) return read_kfr(*text);
    if (texts.problem().empty()) fail_with_no_scene("PNG");
    throw InputError(
        fmt::format("this PNG picture is damaged, or has text over the limit of 4 MiB ({}).",
                    plain_text(texts.problem())));
}

Entry scene_in_ppm(std::istream& file) {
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
    if (!found) fail_with_no_scene("PPM");
    return entry_for(read_scene_text(text));
}

}  // namespace juliascope
