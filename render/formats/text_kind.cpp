#include "render/formats/text_kind.h"

#include <fmt/format.h>

#include <array>
#include <map>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/kalles_fraktaler.h"
#include "render/formats/text_file.h"

namespace juliascope {
namespace {

// The first line that is no comment tells most kinds apart.
std::string extension_by_start(std::string_view text) {
    while ((text = trimmed(text)).starts_with(';'))
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    const std::string line = lower_case(text.substr(0, text.find('\n')));
    if (line.starts_with("gimp gradient")) return ".ggr";
    if (line.starts_with("gimp palette")) return ".gpl";
    if (line.starts_with("gnofract4d")) return ".fct";
    if (is_kfr(line)) return ".kfr";
    if (line.starts_with("colors:")) return ".kfp";
    if (line.starts_with('(')) return ".xpf";
    if (line.find_first_of("0123456789") == 0 && line.find_first_of("{=") == std::string::npos)
        return ".map";
    if (line.starts_with('#') || line.find('{') >= line.find('=')) return ".toml";
    const std::string_view entry = trimmed(text.substr(line.find('{') + 1));
    if (entry.starts_with("gradient:")) return ".ugr";
    return entry.starts_with("fractal:") || entry.starts_with("::") ? ".upr" : ".par";
}

// A kind of file that people may give us by mistake, and the bytes that it has at `offset`.
struct Signature {
    std::size_t offset;
    std::string_view bytes;
    std::string_view kind;
};

constexpr std::string_view mp4_kind = "an MP4 video";
constexpr std::string_view webm_kind = "a WebM or Matroska video";

// HEIF and AVIF pictures start as MP4 does, so they come first.
constexpr std::array signatures{
    Signature{4, "ftypheic", "a HEIF picture"},
    Signature{4, "ftypavif", "an AVIF picture"},
    Signature{4, "ftyp", mp4_kind},
    Signature{0, "\x1a\x45\xdf\xa3", webm_kind},
    Signature{8, "AVI LIST", "a video"},
    Signature{0, "YUV4MPEG2 ", "a video"},
    Signature{0, "GIF87a", "a GIF"},
    Signature{0, "GIF89a", "a GIF"},
    Signature{8, "WEBPVP8", "a WebP picture"},
    Signature{0, {"II*\0", 4}, "a TIFF picture"},
    Signature{0, {"MM\0*", 4}, "a TIFF picture"},
    Signature{0, "\x93NUMPY", "a NumPy array"},
    Signature{0, "PK\x03\x04", "a ZIP archive"},
};

// Empty if the bytes have none of those signatures.
std::string_view kind_by_signature(std::string_view bytes) {
    for (const auto& [offset, start, kind] : signatures) {
        if (bytes.substr(std::min(offset, bytes.size())).starts_with(start)) return kind;
    }
    return "";
}

}  // namespace

const char* video_demuxer(std::string_view bytes) {
    const std::string_view kind = kind_by_signature(bytes);
    return kind == mp4_kind ? "mp4" : kind == webm_kind ? "matroska" : nullptr;
}

void refuse_unless_text(std::string_view bytes) {
    constexpr std::string_view neither =
        "neither text nor a PNG, JPEG, PPM, OpenEXR, PDF, MP4 or WebM file";
    if (const std::string_view kind = kind_by_signature(bytes); !kind.empty())
        throw InputError(fmt::format("it is {}, which is {}.", kind, neither));
    // DOS ends a text with 0x1a, and may leave anything after that.
    if (!is_utf16(bytes) && bytes.find('\0') < bytes.find('\x1a')) {
        throw InputError(fmt::format(
            "it is {}. If it is UTF-16, save it as UTF-8, or with a byte-order mark.", neither));
    }
}

bool is_json(std::string_view text) {
    text = trimmed(text);
    return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

bool is_sidecar(std::string_view text) {
    return is_json(text) &&
           trimmed(trimmed(text).substr(1)).starts_with(fmt::format("\"{}\"", sidecar_key));
}

TextKind kind_of_text(std::string_view text, const std::filesystem::path& path) {
    static const std::map<std::string, TextKind> readable{
        {".toml", TextKind::toml},
        {".par", TextKind::fractint},
        {".xpf", TextKind::xaos},
        {".kfr", TextKind::kalles_fraktaler},
        {".map", TextKind::fractint_map},
        {".ggr", TextKind::gimp_gradient},
        {".gpl", TextKind::gimp_palette},
        {".ugr", TextKind::ultra_fractal_gradient},
        {".kfp", TextKind::kalles_fraktaler_palette}};
    static const std::map<std::string, const char*> others{
        {".upr", "an Ultra Fractal parameter file, which Juliascope cannot read"},
        {".frm", "a file of Fractint's formulas, with no view. Open a .par that names it"},
        {".fct", "a Gnofract 4D parameter file, which Juliascope cannot read"}};

    if (is_sidecar(text))
        throw InputError("it describes a .npy. Save the text of its 'scene' as a .toml file.");
    if (is_json(text))
        throw InputError("it is JSON, and holds no scene. A run of bench opens in the window.");
    std::string extension = lower_case(path.extension().string());
    if (!readable.contains(extension) && !others.contains(extension))
        extension = extension_by_start(text);
    if (others.contains(extension))
        throw InputError(fmt::format("it is {}.", others.at(extension)));
    return readable.at(extension);
}

}  // namespace juliascope
