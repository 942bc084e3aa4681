#include "render/export/frame_folder.h"

#include <fmt/format.h>

#include "render/base/error.h"
#include "render/export/damaged_file.h"
#include "render/formats/open.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// Whether this process makes the frame. Neighbouring frames share the work of a strip, so with a
// strip each process takes one unbroken run of frames.
bool is_own(const FilmRequest& request, int number) {
    const auto [index, count] = request.shard;
    return index == (request.from_strip ? std::int64_t{number} * count / request.film.frames()
                                        : number % count);
}

bool is_damaged(const FilmRequest& request, const fs::path& name) {
    return is_damaged_picture(name, request.film.size, request.options.pixels);
}

// For --resume. Throws InputError if a whole frame in the folder was made with other settings.
void check_frame(const FilmRequest& request, const Animation& animation, const fs::path& name,
                 int number, ExportPool& pool) {
    Document found;
    try {
        found = open_scene(name);
    } catch (const InputError&) {
        if (is_damaged(request, name)) return;
        throw;
    }
    Scene wanted = animation.frame(number);
    if (wanted.chooses_limit && found.exported) {
        // If the earlier run chose its iteration limit, that limit is trusted. If it was given one,
        // that must be the limit which the planner would choose now.
        if (found.exported->limit_chosen && found.scene.max_iter >= wanted.max_iter) {
            take_limit(wanted, found.scene);
        } else {
            wanted = pool.solo().plan(wanted, request.film.size).with_its_limit(wanted);
        }
    }
    if (found.exported && request.options.pixels.is_linear())
        found.exported->pixels.bits = PixelFormat::float_bits;
    if (number < animation.frames() && found.scene == wanted && found.exported &&
        found.exported->size == request.film.size &&
        found.exported->pixels == request.options.pixels &&
        found.exported->moments == request.film.moments &&
        found.exported->from_strip == request.from_strip)
        return;
    throw InputError(
        fmt::format("cannot resume: {} was made with other settings. Give the same ones, or "
                    "another folder.",
                    quote(name.string())));
}

}  // namespace

void take_limit(Scene& scene, const Scene& from) {
    scene.fix_limit(from.max_iter);
    scene.auto_iter = from.auto_iter;
}

std::vector<int> frames_to_make(const FilmRequest& request, const Animation& animation,
                                const FrameNames& names, ExportPool& pool, FilmResult& result) {
    std::vector<int> numbers;
    int replaced = 0;
    for (int number = 0; number <= animation.frames(); ++number) {
        const fs::path name = names.name(number);
        std::error_code error;
        const bool exists = fs::exists(name, error);
        if (exists && request.resume) check_frame(request, animation, name, number, pool);
        if (exists && !request.resume && request.if_exists == IfExists::refuse)
            throw InputError(quote(name.string()) + " already exists.");
        if (exists && number == animation.frames()) {
            result.warnings.add(fmt::format(
                "{} and any later frames are left over from a longer film.", quote(name.string())));
        }
        if (number == animation.frames() || !is_own(request, number)) continue;
        if (exists && request.resume && !is_damaged(request, name)) {
            ++result.skipped;
            continue;
        }
        if (exists && request.resume)
            result.warnings.add(quote(name.string()) + " was incomplete, so it was made again.");
        replaced += exists && !request.resume ? 1 : 0;
        numbers.push_back(number);
    }
    if (replaced > 0) {
        pool.notify(fmt::format(
            "replacing {} frame{} in {}. To keep those that are finished, add --resume.",
            with_commas(static_cast<std::uint32_t>(replaced)), replaced == 1 ? "" : "s",
            quote(names.folder().string())));
    }
    return numbers;
}

}  // namespace juliascope
