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
#include "render/formats/looks.h"
#include "render/formats/open.h"
#include "render/formats/scene_file.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

namespace fs = std::filesystem;

}  // namespace

Store::Store(std::function<void(const std::string&)> complain)
    : complain_(std::move(complain)),
      last_view_(state_path("last-view.toml")),
      film_(state_path("film.toml")),
      bookmarks_{data_path("bookmarks")},
      libraries_{{{data_path("palettes")}, {data_path("looks")}}} {}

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

std::optional<Film> Store::load_film() {
    const std::optional<Document> document = read_or_set_aside(film_);
    return document ? document->film : std::nullopt;
}

std::function<void()> Store::writer(const fs::path& file, std::string text) {
    read_or_set_aside(file);  // It may have been damaged while we ran.
    if (left_alone_.contains(file)) return [] {};
    return [file, text = std::move(text)] {
        make_user_folder(file.parent_path());
        write_file(file, text, IfExists::replace);
    };
}

std::function<void()> Store::last_view_writer(const Scene& scene) {
    return writer(last_view_, scene_text({scene}));
}

std::function<void()> Store::film_writer(const Film& film) {
    return writer(film_, film_text(film));
}

fs::path Store::set_aside(const Film& film) {
    make_user_folder(data_path("films"));
    fs::path file = unused_name(data_path("films") / "film.toml");
    write_file(file, film_text(film), IfExists::refuse);
    return file;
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

const Bookmark* Store::named(Library library, std::string_view name) const {
    for (const Bookmark& one : saved(library)) {
        if (lower_case(one.document.name) == lower_case(trimmed(name))) return &one;
    }
    return nullptr;
}

fs::path Store::save(Library library, const std::string& name, const Colouring& colouring) {
    const char* const what = library == Library::palettes ? "palette" : "look";
    if (name.empty() || name.find_first_of("#,:./\\") != std::string::npos)
        throw InputError(fmt::format(
            "{} cannot name a {}. Give it a name with none of # , : . / \\", quote(name), what));
    if (std::ranges::count(built_in_names(library), plain_spelling(name)) > 0)
        throw InputError(
            fmt::format("{} is a built-in {}. Choose another name.", quote(name), what));

    refresh(library);
    const Bookmark* old = named(library, name);
    const fs::path old_file = old != nullptr ? old->file : "";
    Scene scene;
    scene.colouring = colouring;
    add(folder_of(library), {scene, name});
    return old_file.empty() ? old_file : remove(library, old_file);
}

std::vector<std::string_view> built_in_names(Library library) {
    return library == Library::palettes ? palette_names() : look_keys();
}

}  // namespace juliascope
