// The dialog in which any action is found by typing a part of its name.
#pragma once

#include "app/gui/input/commands.h"
#include "app/gui/panels/panels.h"
#include "app/gui/platform/window.h"

namespace juliascope {

class ActionSearch {
public:
    // Returns whether it has taken the event. It reads the keys itself because one of ImGui's boxes
    // takes two frames to get the keyboard, and letters typed meanwhile would act as shortcuts.
    bool handle(const InputEvent& event, Session& session);
    void draw(const PanelContext& context);

private:
    void handle_key(const InputEvent& event, Session& session);
    void set_search(std::string search);
    void draw_box(Widgets& ui) const;

    std::string search_;
    std::size_t chosen_ = 0;
    bool scroll_to_chosen_ = true;
};

}  // namespace juliascope
