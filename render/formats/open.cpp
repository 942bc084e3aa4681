#include "render/formats/open.h"

#include <fmt/format.h>

#include <algorithm>

#include "render/base/error.h"
#include "render/base/text.h"
#include "render/formats/exr_reader.h"
#include "render/formats/fractint.h"
#include "render/formats/kalles_fraktaler.h"
#include "render/formats/palette_files.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"
#include "render/formats/text_kind.h"
#include "render/formats/toml_places.h"
#include "render/formats/toml_text.h"
#include "render/formats/video_text.h"
#include "render/formats/xaos.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

template <typename Function>
auto about_file(const fs::path& path, const std::string& entry, const Function& function) {
    const auto message = [&](const InputError& error) {
        return fmt::format("cannot open {}{}: {}", entry.empty() ? "" : quote(entry) + " in ",
                           quote(path.string()), error.what());
    };
    try {
        return function();
    } catch (const FileUnavailable& error) {
        throw FileUnavailable(message(error));
    } catch (const InputError& error) {
        throw InputError(message(error));
    }
}

// Three backticks are also a grey in a .par file, but not alone on a line.
bool is_code_fence(std::string_view text) {
    return text.starts_with("```\n") || text.starts_with("```toml\n") || text == "```";
}

// Text that was copied from a web page or a chat brings no-break spaces and code fences along.
std::string without_web_markup(std::string_view text) {
    std::string clean;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((at == 0 || text[at - 1] == '\n') && is_code_fence(text.substr(at)))
            at = text.find('\n', at);
        if (at == std::string_view::npos) break;
        const bool no_break = text.substr(at).starts_with("\u00a0");
        clean += no_break ? ' ' : text[at];
        at += no_break ? 1 : 0;
    }
    return clean;
}

const Entry& chosen_entry(const std::vector<Entry>& entries, const std::string& name) {
    std::vector<const Entry*> usable;
    for (const Entry& entry : entries) {
        if (!name.empty() && lower_case(entry.name) == lower_case(name)) return entry;
        if (entry.problem.empty()) usable.push_back(&entry);
    }
    if (name.empty() && usable.size() == 1) return *usable.front();
    if (name.empty() && entries.size() == 1) return entries.front();
    if (usable.empty()) {
        throw InputError(fmt::format("none of its {} entries can be shown. For {}, {}",
                                     entries.size(), quote(entries.front().name),
                                     entries.front().problem));
    }
    constexpr std::size_t most_listed = 30;
    std::string names;
    for (std::size_t i = 0; i < std::min(usable.size(), most_listed); ++i)
        names += (i > 0 ? ", " : "") + quote(usable[i]->name);
    throw InputError(
        fmt::format("{}. Choose one with --entry: {}{}.",
                    name.empty() ? "it has several entries" : "it has no entry " + quote(name),
                    names, usable.size() > most_listed ? " and more" : ""));
}

// Our own scenes always have a `format`, though one that is written by hand need not.
Contents open_toml(std::string_view text) {
    refuse_newer_scene(text);
    const TomlText toml(text);
    if (toml.find("format") == nullptr) {
        if (is_fraktaler_3(toml)) return {{entry_with_no_colours(read_fraktaler_3(toml))}};
        if (is_rust_fractal(toml)) return read_rust_fractal(toml);
    }
    return {{entry_for(read_scene(toml))}};
}

Palette first_palette(const std::vector<Entry>& entries, Warnings& warnings) {
    std::string first_problem;
    for (const Entry& entry : entries) {
        try {
            Palette palette = entry.load_palette(warnings);
            if (entries.size() > 1)
                warnings.add(fmt::format("only the colours of {} are used.", quote(entry.name)));
            return palette;
        } catch (const InputError& error) {
            if (first_problem.empty()) first_problem = error.what();
        }
    }
    throw InputError(first_problem);
}

}  // namespace

Contents open_text(std::string_view raw_text, const fs::path& path) {
    const std::string text = without_web_markup(raw_text);
    refuse_unless_text(text);
    Contents contents;
    const auto even = [&](const std::vector<Rgb>& colours) { return even_palette("", colours); };
    switch (kind_of_text(text, path)) {
        case TextKind::toml: contents = open_toml(text); break;
        case TextKind::xaos: return {{read_xpf(text)}};
        case TextKind::kalles_fraktaler: return {{read_kfr(text)}};
        case TextKind::kalles_fraktaler_palette:
            contents.palette = read_kfr(text).load_palette(contents.warnings);
            break;
        case TextKind::fractint:
            return {read_par(text, path.parent_path().empty() ? "." : path.parent_path())};
        case TextKind::fractint_map:
            contents.palette = even(read_map(text, contents.warnings));
            break;
        case TextKind::gimp_gradient:
            contents.palette = even(read_gimp_gradient(text, contents.warnings));
            break;
        case TextKind::gimp_palette:
            contents.palette = even(read_gimp_palette(text, contents.warnings));
            break;
        case TextKind::ultra_fractal_gradient:
            contents.palette = {"", read_ultra_fractal_gradient(text, contents.warnings)};
    }
    if (contents.palette) contents.palette->name = plain_text(path.filename().string());
    return contents;
}

Contents open_file(const fs::path& path) {
    return about_file(path, "", [&]() -> Contents {
        std::ifstream file = open_for_reading(path);
        std::string bytes = read_bytes(file, 3);
        if (bytes.size() == 3 && (bytes.starts_with("P6") || bytes.starts_with("P3")) &&
            trimmed(bytes).size() == 2)
            return {{scene_in_ppm(file)}};
        if (bytes == jpeg_signature) return {{scene_in_jpeg(file)}};
        bytes += read_bytes(file, 1);
        if (bytes == exr_signature) return {{scene_in_exr(file)}};
        bytes += read_bytes(file, png_signature.size() - 4);
        if (bytes == png_signature) return {{scene_in_png(file)}};
        bytes += read_bytes(file, max_text_file_bytes);
        if (figure_format(bytes) != nullptr) return {{scene_in_figure(bytes)}};
        if (const char* demuxer = video_demuxer(bytes))
            return {{entry_for(film_in_video(path, demuxer))}};
        refuse_unless_text(bytes);
        return open_text(decoded_text(bytes), path);
    });
}

Document open_scene(const fs::path& path, const std::string& entry) {
    const Contents contents = open_file(path);
    const Entry* chosen = about_file(path, "", [&] {
        if (contents.palette)
            throw InputError("it is a palette, not a scene. Give it to --palette.");
        return &chosen_entry(contents.entries, entry);
    });
    return about_file(path, chosen->name, chosen->load);
}

Palette open_palette(const fs::path& path, Warnings& warnings) {
    const Contents contents = open_file(path);
    warnings = contents.warnings;
    if (contents.palette) return *contents.palette;
    return about_file(path, "", [&] { return first_palette(contents.entries, warnings); });
}

}  // namespace juliascope
