// A rounded dialog over the picture. While it lives, ImGui draws into it.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

enum class Type { large, regular };

class Card {
public:
    // `anchor` is a place on the picture, from (0, 0) to (1, 1), where the same place on the card
    // goes. With no width, the card fits its contents and lets the mouse through.
    Card(const PanelContext& context, const char* name, ImVec2 anchor, float width = 0,
         Type type = Type::large);
    Card(const Card&) = delete;
    Card& operator=(const Card&) = delete;
    ~Card();
};

// A card of text, across the middle of the picture at a height from 0 to 1.
void draw_message(const PanelContext& context, const char* name, float height,
                  const std::string& text, ImU32 colour);

// The first line of a dialog. Returns whether its Close button was pressed.
bool draw_dialog_title(Widgets& ui, const std::string& title);

}  // namespace juliascope
