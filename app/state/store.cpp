#include "app/state/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "app/state/user_folders.h"
#include "render/base/atomic_file.h"
#include "render/base/error.h"
#include "render/base/paths.h"
#include "render/base/text.h"
#include "render/formats/open.h"
#include "render/formats/scene_file.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

}  // namespace

Store::Store(std::function<void(const std::string&)> complain)
    : complain_(std::move(complain)),
      last_view_(state_path("last-view.toml")),
      bookmarks_{data_path("bookmarks")},
      palettes_{data_path("palettes")} {}

std::optional<Document> Store::read_or_set_aside(const fs::path& file) {
    const auto leave = [&](const InputError& problem) {
        if (left_alone_.insert(file).second)
            complain_(fmt::format("{} It is left as it is.", problem.what()));
    };
    std::error_code error;
    try {
        if (fs::exists(file, error) || error) {
            Document document = open_scene(file);
            left_alone_.erase(file);
            return document;
        }
    } catch (const FileUnavailable& problem) {
        leave(problem);
        return std::nullopt;
    } catch (const InputError& problem) {
        const fs::path aside = unused_name(file.string() + ".damaged");
        fs::rename(file, aside, error);
        if (error) {
            leave(problem);
            return std::nullopt;
        }
        complain_(fmt::format("{} It is set aside as {}.", problem.what(),
                              quote(aside.filename().string())));
    }
    left_alone_.erase(file);
    return std::nullopt;
}

std::optional<Scene> Store::load_last_view() {
    const std::optional<Document> document = read_or_set_aside(last_view_);
    return document ? std::optional(document->scene) : std::nullopt;
}

std::function<void()> Store::last_view_writer(const Scene& scene) {
    read_or_set_aside(last_view_);  // It may have been damaged while we ran.
    if (left_alone_.contains(last_view_)) return [] {};
    return [file = last_view_, text = scene_text({scene})] {
        make_user_folder(file.parent_path());
        write_file(file, text, IfExists::replace);
    };
}

void Store::refresh(SceneFolder& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder.path, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension() == ".toml") files.push_back(entry->path());
    }
    std::sort(files.begin(), files.end());

    std::vector<Bookmark> found;
    auto known = folder.entries.begin();  // They are in the same order.
    for (const fs::path& file : files) {
        while (known != folder.entries.end() && known->file < file) ++known;
        if (known != folder.entries.end() && known->file == file) {
            found.push_back(std::move(*known++));
        } else if (std::optional<Document> document = read_or_set_aside(file)) {
            if (document->name.empty()) document->name = plain_text(file.stem().string());
            found.push_back({file, *document});
        }
    }
    folder.entries = std::move(found);
}

void Store::add(SceneFolder& folder, const Document& document) {
    make_user_folder(folder.path);
    const auto now = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::system_clock::now().time_since_epoch());
    write_file(folder.path / fmt::format("{}-{:08x}.toml", now.count(), std::random_device()()),
               scene_text(document), IfExists::refuse);
    refresh(folder);
}

void Store::rename_bookmark(const fs::path& file, const std::string& name) {
    for (Bookmark& bookmark : bookmarks_.entries) {
        if (bookmark.file != file) continue;
        write_file(file, scene_text({bookmark.document.scene, name}), IfExists::replace);
        bookmark.document.name = name;
    }
}

fs::path Store::remove(SceneFolder& folder, const fs::path& file) {
    fs::path removed = folder.path / "removed";
    make_user_folder(removed);
    std::error_code error;
    fs::rename(file, unused_name(removed / file.filename()), error);
    if (error && error != std::errc::no_such_file_or_directory)
        throw std::runtime_error(
            fmt::format("cannot move {}: {}.", quote(file.string()), error.message()));
    refresh(folder);
    return removed;
}

const Bookmark* Store::palette_named(std::string_view name) const {
    for (const Bookmark& saved : palettes()) {
        if (lower_case(saved.document.name) == lower_case(trimmed(name))) return &saved;
    }
    return nullptr;
}

fs::path Store::save_palette(const Palette& palette) {
    const std::string& name = palette.name;
    if (name.empty() || name.find_first_of("#,:./\\") != std::string::npos)
        throw InputError(fmt::format(
            "{} cannot name a palette. Give it a name with none of # , : . / \\", quote(name)));
    if (std::ranges::count(palette_names(), lower_case(name)) > 0)
        throw InputError(
            fmt::format("{} is a built-in palette. Choose another name.", quote(name)));

    refresh_palettes();
    const Bookmark* old = palette_named(name);
    const fs::path old_file = old != nullptr ? old->file : "";
    Scene scene;
    scene.colouring.palette = palette;
    add(palettes_, {scene, name});
    return old_file.empty() ? old_file : remove_palette(old_file);
}

}  // namespace juliascope
