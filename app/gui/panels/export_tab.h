// The tab that saves the picture, and the frame on the stage that shows what will be saved.
#pragma once

#include "app/gui/export_task.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

class ExportTab {
public:
    explicit ExportTab(ExportTask& task);

    void draw(const PanelContext& context);
    void draw_crop_frame(const PanelContext& context) const;

private:
    [[nodiscard]] Size image_size(const PanelContext& context) const;
    void draw_file(Widgets& ui);
    void draw_size(const PanelContext& context);
    void draw_buttons(const PanelContext& context);
    void save(const PanelContext& context, IfExists if_exists);

    ExportTask& task_;
    std::string path_;
    std::optional<Size> size_;  // None: that of the picture on screen.
    bool asking_to_replace_ = false;
};

}  // namespace juliascope
