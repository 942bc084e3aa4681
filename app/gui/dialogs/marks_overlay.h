// The scene's marks, just as an export would have them, and the orbit trap while it is placed.
#pragma once

#include "app/gui/background/worker.h"
#include "app/gui/panels/panels.h"
#include "render/marks/marks.h"

namespace juliascope {

class MarksOverlay {
public:
    MarksOverlay();

    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Drawn {
        View view;
        Drawing drawing;
    };

    void ask(const Scene& scene, Size size);

    std::optional<std::pair<Scene, Size>> asked_;
    std::string warning_;
    Shared<Drawn> drawn_;
    Worker worker_;
};

}  // namespace juliascope
