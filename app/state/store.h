// What the program keeps for the user, as ordinary scene files in the XDG folders.
//
// Each bookmark, palette or look is a file of its own, and every file is written whole. So a kill
// leaves nothing half done, and two running copies cannot lose each other's bookmarks. A damaged
// file is renamed, never overwritten. One from a later release, or that the system will not read
// now, is left alone.
#pragma once

#include <filesystem>
#include <set>

#include "render/formats/document.h"

namespace juliascope {

struct Bookmark {
    std::filesystem::path file;
    Document document;
};

// What the user can save under a name, which a flag then takes. Each is kept as a scene, of which
// only the base's palette, or only the colouring, matters.
enum class Library { palettes, looks };

std::vector<std::string_view> built_in_names(Library library);

class Store {
public:
    // `complain` gets a sentence about each file that could not be read.
    explicit Store(std::function<void(const std::string&)> complain);

    std::optional<Scene> load_last_view();
    // The one that was being edited.
    std::optional<Film> load_film();
    // Oldest first, as they were at the last refresh.
    [[nodiscard]] const std::vector<Bookmark>& bookmarks() const { return bookmarks_.entries; }
    [[nodiscard]] const std::vector<Bookmark>& saved(Library library) const {
        return libraries_.at(static_cast<std::size_t>(library)).entries;
    }
    // Picks up what other copies have done. It reads only files that are new.
    void refresh_bookmarks() { refresh(bookmarks_); }
    void refresh(Library library) { refresh(folder_of(library)); }

    // In any letter case. Null if there is none.
    [[nodiscard]] const Bookmark* named(Library library, std::string_view name) const;

    // What saves the view. That waits for the disk, so any thread may call it.
    std::function<void()> last_view_writer(const Scene& scene);
    std::function<void()> film_writer(const Film& film);

    // These, and those writers, throw std::runtime_error if they cannot write.
    // Saves a film that another is about to replace, and returns its file.
    static std::filesystem::path set_aside(const Film& film);
    void add_bookmark(const std::string& name, const Scene& scene) {
        add(bookmarks_, {scene, name});
    }
    void rename_bookmark(const std::filesystem::path& file, const std::string& name);
    // Moves its file to a folder for removed ones, and returns that.
    std::filesystem::path remove_bookmark(const std::filesystem::path& file) {
        return remove(bookmarks_, file);
    }
    // Any other of the same name is removed in that way, and this gives its new place. Throws
    // InputError for a name that its flag could not take.
    std::filesystem::path save(Library library, const std::string& name,
                               const Colouring& colouring);
    std::filesystem::path remove(Library library, const std::filesystem::path& file) {
        return remove(folder_of(library), file);
    }

private:
    struct SceneFolder {
        std::filesystem::path path;
        std::vector<Bookmark> entries{};
    };

    SceneFolder& folder_of(Library library) {
        return libraries_.at(static_cast<std::size_t>(library));
    }
    std::function<void()> writer(const std::filesystem::path& file, std::string text);
    void refresh(SceneFolder& folder);
    void add(SceneFolder& folder, const Document& document);
    std::filesystem::path remove(SceneFolder& folder, const std::filesystem::path& file);
    std::optional<Document> read_or_set_aside(const std::filesystem::path& file);

    std::function<void(const std::string&)> complain_;
    std::filesystem::path last_view_;
    std::filesystem::path film_;
    SceneFolder bookmarks_;
    std::array<SceneFolder, 2> libraries_;
    std::set<std::filesystem::path> left_alone_;  // Files that the last try could not read.
};

}  // namespace juliascope
