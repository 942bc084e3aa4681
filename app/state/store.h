// What the program keeps for the user, as ordinary scene files in the XDG folders.
//
// Each bookmark is a file of its own, and every file is written whole. So a kill leaves nothing
// half done, and two running copies cannot lose each other's bookmarks. A file that cannot be read
// is renamed, never overwritten, and one from a later release is left for that release.
#pragma once

#include <filesystem>

#include "render/io/formats/document.h"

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

    // These throw std::runtime_error if they cannot write.
    void save_last_view(const Scene& scene);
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
    std::vector<std::filesystem::path> stuck_;  // Unreadable files that must stay where they are.
};

}  // namespace juliascope
