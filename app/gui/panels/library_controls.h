// Saving to the user's library of palettes or of looks, and removing from it.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

// A box for a name, and a button. Returns whether `colouring` has been saved under that name.
bool draw_save_row(const PanelContext& context, Library library, std::string& name,
                   const Colouring& colouring);

void remove_from_library(const PanelContext& context, Library library, std::filesystem::path file);

// A heading, on a row that then has room for just so many icon buttons, with no gaps.
void heading_with_icons(Widgets& ui, const char* title, int icons);

}  // namespace juliascope
