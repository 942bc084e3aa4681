#include "app/gui/window_report.h"

#include <nlohmann/json.hpp>

#include "app/gui/glfw.h"
#include "render/core/scene_fields.h"
#include "render/io/image_file.h"

namespace juliascope {

void WindowReport::note(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::key && event.code == GLFW_KEY_PAUSE &&
        event.action == GLFW_RELEASE)
        ++pauses_;
}

void WindowReport::write(const PanelContext& context, bool settled, bool idle) {
    if (path_.empty()) return;
    const Canvas& canvas = context.stage.canvas();
    if (canvas.exact() && canvas.result_number() != result_written_) {
        ImageFile counts(path_ + ".npy", canvas.request().size, IfExists::replace);
        counts.append(canvas.result().read_counts());
        counts.commit();
        result_written_ = canvas.result_number();
    }

    nlohmann::json report;
    report["frames"] = ++frames_;
    if (first_picture_frame_ == 0 && !canvas.newest().empty()) first_picture_frame_ = frames_;
    if (std::exchange(frame_ms_, context.history.frame_ms) != context.history.frame_ms)
        timed_frame_ = frames_;
    report["first_picture_frame"] = first_picture_frame_;
    report["timed_frame"] = timed_frame_;
    report["pauses"] = pauses_;
    report["settled"] = settled;
    report["idle"] = idle;
    report["exact"] = context.stage.exact();
    report["pictures"] = canvas.result_number();
    report["path"] = path_names.at(static_cast<std::size_t>(context.engine.path()));
    report["precision"] = name_of(canvas.precision());
    report["limit"] = canvas.result().job().max_iter;
    report["launches"] = canvas.timing().launches;
    report["longest_launch_ms"] = canvas.timing().longest_launch_ms;
    report["stage"] = std::array{context.stage_min.x, context.stage_min.y, context.stage_max.x,
                                 context.stage_max.y};
    report["controls"] = context.ui.record().places;
    report["texts"] = context.ui.record().texts;
    for (const SceneField& field : scene_fields()) {
        report["scene"][std::string(field.flag)] = field.get(context.controls.shown());
    }
    write_file(path_, report.dump(1, ' ', false, nlohmann::json::error_handler_t::replace),
               IfExists::replace, Durability::cached);
}

}  // namespace juliascope
