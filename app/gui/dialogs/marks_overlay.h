// The scene's marks, just as an export would have them, and the orbit trap while it is placed.
#pragma once

#include "app/gui/background/worker.h"
#include "app/gui/panels/panels.h"
#include "render/base/warnings.h"
#include "render/compute/surface.h"
#include "render/gl/objects.h"

namespace juliascope {

class MarksOverlay {
public:
    // Side by side, the other half has an overlay too, which gives no warnings.
    explicit MarksOverlay(bool of_picture);

    void draw(const PanelContext& context, const Scene& scene, Size size);
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Drawn {
        std::uint64_t number = 0;  // Of the request, from 1.
        View view;
        Warnings warnings;
        std::optional<Surface> pixels{};  // Transparent but for the marks. None if there are none.
    };

    void update(const PanelContext& context, const Scene& scene, Size size);
    void ask(const Scene& scene, Size size);

    bool of_picture_;
    std::optional<std::pair<Scene, Size>> asked_;
    std::uint64_t asked_number_ = 0;
    std::uint64_t shown_number_ = 0;
    std::optional<View> shown_view_;  // Of the texture, if that is to be shown.
    Texture texture_{rgba_texels};
    Warnings warnings_;
    Shared<Drawn> drawn_;
    Worker worker_;
};

}  // namespace juliascope
