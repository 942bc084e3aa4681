// How the room beside the panel is shared between the two planes.
#pragma once

#include "app/gui/controls/controls.h"
#include "render/base/size.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

// A lesson needs all the room.
inline bool shows_both(const Controls& controls) {
    return controls.side_by_side && controls.lesson == Lesson::none &&
           step_uses(controls.scene.formula, Term::c);
}

struct Panes {
    // Side by side, the map is on the left whichever of the two is the picture.
    Panes(const Controls& controls, Rect stage) : picture(stage) {
        if (!shows_both(controls)) return;
        const Size half{std::max(1, stage.size.width / 2 - 1), stage.size.height};
        const Rect left{stage.x, stage.y, half};
        const Rect right{stage.x + stage.size.width - half.width, stage.y, half};
        const bool map_is_picture = controls.scene.formula.plane == Plane::parameter;
        picture = map_is_picture ? left : right;
        beside = map_is_picture ? right : left;
    }

    Rect picture;
    std::optional<Rect> beside;
};

}  // namespace juliascope
