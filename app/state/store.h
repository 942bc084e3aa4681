// What the program keeps for the user, as ordinary scene files in the XDG folders.
//
// Each bookmark is a file of its own, and every file is written whole. So a kill leaves nothing
// half done, and two running copies cannot lose each other's bookmarks. A damaged file is renamed,
// never overwritten. One from a later release, or that the system will not read now, is left alone.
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
    [[nodiscard]] const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
    // Picks up what other copies have done. It reads only files that are new.
    void refresh_bookmarks();

    // What saves the view. That waits for the disk, so any thread may call it.
    std::function<void()> last_view_writer(const Scene& scene);

    // These, and that writer, throw std::runtime_error if they cannot write.
    void add_bookmark(const std::string& name, const Scene& scene);
    void rename_bookmark(const std::filesystem::path& file, const std::string& name);
    // Moves its file to a folder for removed ones, and returns that.
    std::filesystem::path remove_bookmark(const std::filesystem::path& file);

private:
    std::optional<Document> read_or_set_aside(const std::filesystem::path& file);

    std::function<void(const std::string&)> complain_;
    std::filesystem::path last_view_;
    std::filesystem::path bookmark_folder_;
    std::vector<Bookmark> bookmarks_;
    std::set<std::filesystem::path> left_alone_;  // Files that the last try could not read.
};

}  // namespace juliascope
