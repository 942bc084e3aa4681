#include "app/gui/panels/thumbnails.h"

#include "app/gui/platform/window.h"
#include "render/engine/engine.h"
#include "render/engine/engine_worker.h"
#include "render/paint/globe.h"

namespace juliascope {

// One Renderer makes all the thumbnails, so that the looks of a deep view share its reference
// orbits.
class Thumbnails::Renderer {
public:
    explicit Renderer(const std::atomic<bool>& cancel) : worker_(engine_, &cancel) {}

    std::vector<Rgb> render(Scene scene, Size size) {
        constexpr std::uint32_t max_iter = 50'000;
        scene.samples = 2;
        const Scene limited =
            scene.chooses_limit ? worker_.plan(scene, size).with_its_limit(scene) : scene;
        if (limited.max_iter > max_iter) {
            scene.fix_limit(max_iter);
            scene.auto_iter = true;
        }
        worker_.plan(scene,
                     size);  // The worker gives the same plan again, unless the limit was cut.
        const Surface painted = worker_.paint(worker_.painting(scene.colouring), {0, size.height});
        if (const std::optional<Globe> globe = globe_of(scene))
            light_globe(*globe, size, painted, 0);
        return {painted.colours().begin(), painted.colours().end()};
    }

private:
    static ComputeSettings on_one_thread() {
        ComputeSettings settings;
        settings.backend = BackendChoice::cpu;
        settings.threads = 1;
        return settings;
    }

    Engine engine_{on_one_thread()};
    EngineWorker worker_;
};

Thumbnails::Thumbnails() : worker_(Window::wake) {}
Thumbnails::~Thumbnails() = default;

const Texture* Thumbnails::get(const std::string& key, const Scene& scene, Size size) {
    const bool idle = !worker_.busy();
    finished_.change([&](std::optional<Finished>& finished) {
        if (!finished) return;
        Kept& kept = kept_[finished->order.key];
        kept.scene = finished->order.scene;
        kept.texture.resize(finished->order.size);
        kept.texture.upload(finished->colours.data());
        finished.reset();
    });

    const auto found = kept_.find(key);
    const bool is_outdated = found == kept_.end() || found->second.scene != scene ||
                             found->second.texture.size().width < size.width;
    const bool overtakes = under_way_ && under_way_->key == key && under_way_->scene != scene;
    if (is_outdated && (idle || overtakes)) {
        under_way_ = {key, scene, size};
        worker_.replace([order = *under_way_, this](const std::atomic<bool>& cancel) {
            try {
                if (!renderer_) renderer_ = std::make_unique<Renderer>(cancel);
                finished_.set(Finished{order, renderer_->render(order.scene, order.size)});
            } catch (const std::exception&) {
                if (!cancel) finished_.set(Finished{order, std::vector<Rgb>(order.size.area())});
            }
        });
    }
    return found == kept_.end() ? nullptr : &found->second.texture;
}

}  // namespace juliascope
