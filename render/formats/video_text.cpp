#include "render/formats/video_text.h"

#include <fmt/format.h>

#include <system_error>

#include "render/base/subprocess.h"
#include "render/base/text.h"
#include "render/formats/picture_text.h"
#include "render/formats/scene_file.h"
#include "render/formats/text_file.h"

namespace juliascope {

std::string video_metadata(std::string_view film_text) {
    std::string text = fmt::format(";FFMETADATA1\n{}=", scene_keyword);
    for (const char letter : film_text) {
        if (std::string_view("=;#\\\n").find(letter) != std::string_view::npos) text += '\\';
        text += letter;
    }
    return text + "\n";
}

Document film_in_video(const std::filesystem::path& path, const char* demuxer) {
    std::optional<Subprocess> ffprobe;
    try {
        // With its reader named, a file cannot pass for a playlist and have others opened.
        ffprobe.emplace(
            std::vector<std::string>{"ffprobe", "-loglevel", "error", "-f", demuxer,
                                     "-show_entries", fmt::format("format_tags={}", scene_keyword),
                                     "-of", "default=nw=1:nk=1", "file:" + path.string()});
    } catch (const std::system_error& error) {
        throw FileUnavailable(fmt::format(
            "it is a video, and reading one needs ffprobe, which comes with ffmpeg: {}.",
            error.code().message()));
    }
    if (ffprobe->wait_for(30'000) != 0) {
        throw InputError("it is a video that ffprobe cannot read: " +
                         quote(split(trimmed(ffprobe->errors()), '\n').front()));
    }
    const std::string text = decoded_text(ffprobe->output(2 * max_scene_bytes));
    if (trimmed(text).empty()) {
        throw InputError(
            "it is a video that carries no film. Only one that Juliascope wrote does, and other "
            "programs may drop it.");
    }
    return read_scene_text(text);
}

}  // namespace juliascope
