// The dialog of bookmarks and presets, in groups and with a search.
#pragma once

#include "app/gui/panels/panels.h"
#include "app/gui/panels/thumbnails.h"
#include "app/gui/platform/window.h"
#include "app/gui/session/search.h"

namespace juliascope {

class Gallery {
public:
    // The search box has the keyboard from the start, which turns shortcuts off. This serves Esc,
    // and the shortcuts that have nothing to do with text. Returns whether the event was one of
    // those.
    bool handle(const InputEvent& event, Session& session) const;
    void draw(const PanelContext& context);
    // For a frame in which it is not drawn. It opens on everything next time.
    void forget_search() {
        search_.clear();
        group_.clear();
        wants_keyboard_ = true;
        is_searching_ = false;
    }
    [[nodiscard]] bool busy() const { return thumbnails_.busy(); }

private:
    // What the user asks for is done after the drawing, since it may change the bookmarks.
    struct Wish {
        const GalleryItem* open = nullptr;
        const Bookmark* remove = nullptr;
        bool add = false;
    };

    void draw_group_list(Widgets& ui, std::span<const GalleryGroup> groups);
    void draw_naming_row(const PanelContext& context, Wish& wish);
    void draw_tiles(Widgets& ui, const GalleryGroup& group, Wish& wish);
    void draw_tile(Widgets& ui, const GalleryItem& item, ImVec2 size, Wish& wish);

    Thumbnails thumbnails_;
    std::string search_;
    std::string group_;  // The only one that is shown, or empty for all.
    std::string bookmark_name_;
    bool wants_keyboard_ = true;  // The search box is yet to get it.
    bool is_searching_ = false;   // The search box has the keyboard.
};

}  // namespace juliascope
