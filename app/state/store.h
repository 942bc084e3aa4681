// What the program keeps for the user, as ordinary scene files in the XDG folders.
//
// Each bookmark or palette is a file of its own, and every file is written whole. So a kill leaves
// nothing half done, and two running copies cannot lose each other's bookmarks. A damaged file is
// renamed, never overwritten. One from a later release, or that the system will not read now, is
// left alone.
#pragma once

#include <filesystem>
#include <set>

#include "render/formats/document.h"

namespace juliascope {

struct Bookmark {
    std::filesystem::path file;
    Document document;
};

class Store {
public:
    // `complain` gets a sentence about each file that could not be read.
    explicit Store(std::function<void(const std::string&)> complain);

    std::optional<Scene> load_last_view();
    // Oldest first, as they were at the last refresh.
    [[nodiscard]] const std::vector<Bookmark>& bookmarks() const { return bookmarks_.entries; }
    // A saved palette is a scene too, of which only the palette matters.
    [[nodiscard]] const std::vector<Bookmark>& palettes() const { return palettes_.entries; }
    // Picks up what other copies have done. It reads only files that are new.
    void refresh_bookmarks() { refresh(bookmarks_); }
    void refresh_palettes() { refresh(palettes_); }

    // In any letter case. Null if there is none.
    [[nodiscard]] const Bookmark* palette_named(std::string_view name) const;

    // What saves the view. That waits for the disk, so any thread may call it.
    std::function<void()> last_view_writer(const Scene& scene);

    // These, and that writer, throw std::runtime_error if they cannot write.
    void add_bookmark(const std::string& name, const Scene& scene) {
        add(bookmarks_, {scene, name});
    }
    void rename_bookmark(const std::filesystem::path& file, const std::string& name);
    // Moves its file to a folder for removed ones, and returns that.
    std::filesystem::path remove_bookmark(const std::filesystem::path& file) {
        return remove(bookmarks_, file);
    }
    // Any other of the same name is removed in that way, and this gives its new place. Throws
    // InputError for a name that --palette could not take.
    std::filesystem::path save_palette(const Palette& palette);
    std::filesystem::path remove_palette(const std::filesystem::path& file) {
        return remove(palettes_, file);
    }

private:
    struct SceneFolder {
        std::filesystem::path path;
        std::vector<Bookmark> entries{};
    };

    void refresh(SceneFolder& folder);
    void add(SceneFolder& folder, const Document& document);
    std::filesystem::path remove(SceneFolder& folder, const std::filesystem::path& file);
    std::optional<Document> read_or_set_aside(const std::filesystem::path& file);

    std::function<void(const std::string&)> complain_;
    std::filesystem::path last_view_;
    SceneFolder bookmarks_;
    SceneFolder palettes_;
    std::set<std::filesystem::path> left_alone_;  // Files that the last try could not read.
};

}  // namespace juliascope
