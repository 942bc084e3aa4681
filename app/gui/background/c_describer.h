// Keeps the line under the map up to date, off the window's thread.
#pragma once

#include "app/gui/background/worker.h"
#include "render/camera/two_planes.h"
#include "render/dynamics/traits.h"
#include "render/find/describe.h"
#include "render/rays/rays_at_place.h"

namespace juliascope {

class CDescriber {
public:
    explicit CDescriber(Wake wake) : worker_(std::move(wake)) {}

    // While it is busy, this is the line for an earlier c.
    std::string line_for(const Scene& scene) {
        Scene subject;
        subject.c = scene.c;
        subject.formula = map_formula(scene.formula);
        subject.k = scene.k;
        if (subject != asked_) {
            asked_ = subject;
            worker_.replace([this, subject](const std::atomic<bool>& cancel) {
                const auto [line, landmark] = describe_c(subject, &cancel);
                line_.set(line);
                if (const int power = map_power(subject.formula); power > 0) {
                    const std::string rays = rays_of_c_text(power, subject.c, landmark, &cancel);
                    line_.set(rays.empty() ? line : line + ". " + rays);
                }
            });
            worker_.wait(1);  // Most are known at once.
        }
        if (const auto cause = worker_.take_failure()) line_.set("Unknown: " + *cause);
        return line_.get();
    }

    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    Scene asked_;
    Shared<std::string> line_;
    Worker worker_;
};

}  // namespace juliascope
