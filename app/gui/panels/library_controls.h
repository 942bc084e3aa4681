// Saving to the user's library of palettes or of looks, and removing from it.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

class LibraryControls {
public:
    explicit LibraryControls(Library library) : library_(library) {}

    // A box for a name, and a button. Returns whether `colouring` has been saved under that name.
    bool draw_save_row(const PanelContext& context, const Colouring& colouring,
                       bool takes_focus = false);
    // What has been saved, each with a button that removes it. The last one removed can be put
    // back.
    void draw_list(const PanelContext& context);

    [[nodiscard]] const std::string& name() const { return name_; }

private:
    bool save(Session& session, const std::string& name, const Colouring& colouring) const;
    [[nodiscard]] const char* noun() const {
        return library_ == Library::palettes ? "palette" : "look";
    }

    Library library_;
    std::string name_;
    std::optional<Document> removed_;
};

// A heading, on a row that then has room for just so many icon buttons, with no gaps.
void heading_with_icons(Widgets& ui, const char* title, int icons);

}  // namespace juliascope
