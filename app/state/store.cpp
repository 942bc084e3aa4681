#include "app/state/store.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <random>

#include "render/core/error.h"
#include "render/core/text.h"
#include "render/io/atomic_file.h"
#include "render/io/formats/open.h"
#include "render/io/formats/scene_file.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

// Empty if there is no home. The specification says to ignore a relative path.
fs::path in_user_folder(const char* xdg_variable, const char* below_home, const char* name) {
    for (const auto& [variable, below] :
         {std::pair{xdg_variable, ""}, std::pair{"HOME", below_home},
          std::pair{"LOCALAPPDATA", ""}}) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && fs::path(folder).is_absolute())
            return fs::path(folder) / below / "juliascope" / name;
    }
    return {};
}

void make_folder(const fs::path& folder) {
    if (folder.empty()) throw std::runtime_error("there is no home folder. Set HOME.");
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw std::runtime_error(
            fmt::format("cannot make the folder {}: {}.", quote(folder.string()), error.message()));
}

}  // namespace

Store::Store(std::function<void(const std::string&)> complain)
    : complain_(std::move(complain)),
      last_view_(in_user_folder("XDG_STATE_HOME", ".local/state", "last-view.toml")),
      bookmark_folder_(in_user_folder("XDG_DATA_HOME", ".local/share", "bookmarks")) {}

std::optional<Document> Store::read_or_set_aside(const fs::path& file) {
    std::error_code error;
    if (std::find(stuck_.begin(), stuck_.end(), file) != stuck_.end()) return std::nullopt;
    try {
        return open_scene(file);
    } catch (const InputError& problem) {
        if (!fs::exists(file, error)) return std::nullopt;
        const fs::path aside = unused_name(file.string() + ".damaged");
        std::string first_line(32, ' ');
        std::ifstream(file).read(first_line.data(),
                                 static_cast<std::streamsize>(first_line.size()));
        const bool newer = is_of_newer_format(first_line);
        if (!newer) fs::rename(file, aside, error);
        const bool left = newer || error;
        if (left) stuck_.push_back(file);
        complain_(fmt::format(
            "{} It is {}.", problem.what(),
            left ? "left as it is" : "set aside as " + quote(aside.filename().string())));
        return std::nullopt;
    }
}

std::optional<Scene> Store::load_last_view() {
    const std::optional<Document> document = read_or_set_aside(last_view_);
    return document ? std::optional(document->scene) : std::nullopt;
}

void Store::save_last_view(const Scene& scene) {
    read_or_set_aside(last_view_);  // It may have been damaged while we ran.
    if (std::find(stuck_.begin(), stuck_.end(), last_view_) != stuck_.end()) return;
    make_folder(last_view_.parent_path());
    write_file(last_view_, scene_text({scene}), IfExists::replace);
}

void Store::refresh_bookmarks() {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(bookmark_folder_, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension() == ".toml") files.push_back(entry->path());
    }
    std::sort(files.begin(), files.end());

    std::vector<Bookmark> found;
    for (const fs::path& file : files) {
        const auto known = std::find_if(bookmarks_.begin(), bookmarks_.end(),
                                        [&](const Bookmark& old) { return old.file == file; });
        if (known != bookmarks_.end()) {
            found.push_back(std::move(*known));
        } else if (std::optional<Document> document = read_or_set_aside(file)) {
            if (document->name.empty()) document->name = plain_text(file.stem().string());
            found.push_back({file, *document});
        }
    }
    bookmarks_ = std::move(found);
}

void Store::add_bookmark(const std::string& name, const Scene& scene) {
    make_folder(bookmark_folder_);
    const auto now = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::system_clock::now().time_since_epoch());
    write_file(
        bookmark_folder_ / fmt::format("{}-{:08x}.toml", now.count(), std::random_device()()),
        scene_text({scene, name}), IfExists::refuse);
    refresh_bookmarks();
}

void Store::rename_bookmark(const fs::path& file, const std::string& name) {
    for (Bookmark& bookmark : bookmarks_) {
        if (bookmark.file != file) continue;
        write_file(file, scene_text({bookmark.document.scene, name}), IfExists::replace);
        bookmark.document.name = name;
    }
}

fs::path Store::remove_bookmark(const fs::path& file) {
    fs::path folder = bookmark_folder_ / "removed";
    make_folder(folder);
    std::error_code error;
    fs::rename(file, unused_name(folder / file.filename()), error);
    if (error && error != std::errc::no_such_file_or_directory)
        throw std::runtime_error(
            fmt::format("cannot move {}: {}.", quote(file.string()), error.message()));
    refresh_bookmarks();
    return folder;
}

}  // namespace juliascope
