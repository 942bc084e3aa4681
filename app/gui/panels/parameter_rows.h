// The controls for the letters of a formula, such as the a and b of z^3 + a z + b.
#pragma once

#include "app/gui/panels/panels.h"

namespace juliascope {

// The box for the letter that the map varies, which is usually c.
void draw_variable_box(const PanelContext& context);

// A row for each parameter, in which it is dragged or typed.
void draw_parameter_rows(const PanelContext& context);

// A menu of the letters that the map could vary. Nothing, if there is no choice.
void draw_variable_choice(const PanelContext& context);

// One part of a letter's value, which keeps all its digits until it is dragged. `format` is as for
// printf, and `speed` is the change for each pixel.
void drag_part(Widgets& ui, const std::string& name, char letter, const char* format, float width,
               float speed, Decimal& part);

}  // namespace juliascope
