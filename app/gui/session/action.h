// What the menus and the keys can ask of a session.
#pragma once

namespace juliascope {

enum class Action {
    open,
    save_scene,
    export_tab,
    cancel_exports,
    quit,
    undo,
    redo,
    copy_scene,
    copy_command,
    paste,
    gallery,
    add_bookmark,
    reset_view,
    unshear,
    swap_planes,
    side_by_side,
    snap_to_centre,
    snap_to_tip,
    frame,
    orbit,
    play,
    dive,
    random_palette,
    cycle,
    crop_guide,
    panel,
    fullscreen,
    larger_text,
    smaller_text,
    find_action,
    help,
};

}  // namespace juliascope
