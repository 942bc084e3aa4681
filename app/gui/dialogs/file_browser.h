// The file dialog for a desktop that has none of its own.
#pragma once

#include <filesystem>

#include "app/gui/panels/panels.h"

namespace juliascope {

class FileBrowser {
public:
    // Draws nothing unless the session's chooser needs it.
    void draw(const PanelContext& context);

private:
    struct Item {
        bool is_file;
        std::string name;

        bool operator<(const Item& other) const {
            return is_file == other.is_file ? name < other.name : other.is_file;
        }
    };

    void enter(const std::filesystem::path& folder);
    void draw_list(const PanelContext& context);
    void submit(const PanelContext& context);

    bool open_ = false;
    std::filesystem::path folder_;
    std::vector<Item> items_;
    std::string name_;
    std::string problem_;
    std::filesystem::path to_replace_;  // The user has been warned that it exists.
};

}  // namespace juliascope
