// The orbit of the point under the cursor, with its coordinates and its count.
#pragma once

#include "app/gui/panels/panels.h"
#include "render/dynamics/dynamics.h"

namespace juliascope {

class OrbitOverlay {
public:
    OrbitOverlay();
    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    void trace(const Scene& scene, const DecimalPoint& point);

    std::optional<Scene> traced_;  // With the point as its centre.
    Shared<std::vector<Complex<double>>> points_;
    Shared<std::optional<Dynamics::Cycle>> cycle_;
    Worker worker_;
};

}  // namespace juliascope
