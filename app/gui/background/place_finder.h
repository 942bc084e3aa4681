// Snaps c to a landmark, frames what belongs to it, or finds rays and where they land. Each can
// take long at great depth, so it works in the background.
#pragma once

#include <utility>

#include "app/gui/background/worker.h"
#include "render/base/size.h"
#include "render/numbers/external_angle.h"
#include "render/scene/view.h"

namespace juliascope {

class PlaceFinder {
public:
    enum class Task { centre, misiurewicz_point, frame };

    explicit PlaceFinder(Wake wake) : worker_(std::move(wake)) {}

    // The place is c, or the middle of the map if that does not show c.
    // Framing waits for a snap that is under way. Anything else replaces it.
    void start(Task task, const Scene& scene, Size map_size);
    // These two replace any other task, and throw InputError if the formula is not zⁿ + c. The
    // first moves c to where the ray lands. The second adds the rays near that place to the marks.
    void follow_ray(const ExternalAngle& angle, const Scene& scene, Size map_size);
    void find_rays(Offset place, double reach, const Scene& scene);
    void cancel();
    [[nodiscard]] bool busy() const { return asked_.has_value(); }

    // It changes a scene, and gives a sentence on that.
    using Answer = std::function<std::string(Scene&)>;

    // Whether framing was asked for during the snap whose answer has just been taken.
    bool take_waiting_frame() { return std::exchange(frame_waits_, false); }

    // Empty until it is ready. If the scene has another c or formula by now, the finder gives up.
    // This, or the answer, throws std::runtime_error if nothing was found, or if the formula has
    // nothing of the kind.
    Answer take_answer(const Scene& scene);

private:
    void run(const Scene& scene, std::function<Answer(const std::atomic<bool>& cancel)> work);
    [[nodiscard]] bool serves(const Scene& scene) const;

    std::optional<Scene> asked_;
    Task task_ = Task::frame;
    bool frame_waits_ = false;
    Shared<Answer> answer_;
    Worker worker_;
};

}  // namespace juliascope
