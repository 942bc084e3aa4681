#include "app/gui/shell/window_report.h"

#include <nlohmann/json.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "app/gui/platform/glfw.h"
#include "render/export/image_file.h"
#include "render/formula/program.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

// In blocks that have not been freed, on every thread. It is 0 where the C library cannot tell.
std::size_t allocated_bytes() {
#ifndef __GLIBC__
    return 0;
#elif __GLIBC_PREREQ(2, 33)
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    const auto heap = mallinfo();
    return static_cast<unsigned>(heap.uordblks) + static_cast<unsigned>(heap.hblkhd);
#endif
}

}  // namespace

void WindowReport::note(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::key && event.code == GLFW_KEY_PAUSE &&
        event.action == GLFW_RELEASE)
        ++pauses_;
}

void WindowReport::write(const PanelContext& context, bool settled, bool idle) {
    if (path_.empty()) return;
    const Viewport& viewport = context.picture.viewport();
    const std::pair result{&viewport, viewport.result_number()};
    if (viewport.exact() && result != result_written_) {
        ImageFile counts(path_ + ".npy", viewport.request().size, IfExists::replace);
        const std::vector<std::uint32_t> values = viewport.result().surface.read_counts();
        counts.append_numbers(std::as_bytes(std::span(values)));
        counts.commit();
        result_written_ = result;
    }

    nlohmann::json report;
    report["allocated_bytes"] = allocated_bytes();
    report["frames"] = ++frames_;
    if (first_picture_frame_ == 0 && !viewport.newest().empty()) first_picture_frame_ = frames_;
    if (std::exchange(frame_ms_, context.history.frame_ms) != context.history.frame_ms)
        timed_frame_ = frames_;
    report["first_picture_frame"] = first_picture_frame_;
    report["timed_frame"] = timed_frame_;
    report["pauses"] = pauses_;
    report["settled"] = settled;
    report["idle"] = idle;
    report["exact"] = context.picture.exact();
    report["pictures"] = viewport.result_number();
    const std::shared_ptr<const Program>& drawn = viewport.newest().job.program;
    report["drawn_step"] = drawn ? drawn->text : Formula().step;
    report["path"] = path_names.at(static_cast<std::size_t>(context.devices.path()));
    report["precision"] = name_of(viewport.precision());
    report["limit"] = viewport.result().job.max_iter;
    report["launches"] = viewport.timing().launches;
    report["longest_launch_ms"] = viewport.timing().longest_launch_ms;
    report["stage"] = std::array{context.picture_min.x, context.picture_min.y,
                                 context.picture_max.x, context.picture_max.y};
    report["cursor"] = std::array{ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
    report["controls"] = context.ui.record().places;
    report["texts"] = context.ui.record().texts;
    for (const SceneField& field : scene_fields()) {
        report["scene"][std::string(field.flag)] = field.get(context.controls.scene);
    }
    write_file(path_, report.dump(1, ' ', false, nlohmann::json::error_handler_t::replace),
               IfExists::replace, Durability::cached);
}

}  // namespace juliascope
