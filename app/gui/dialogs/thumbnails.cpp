#include "app/gui/dialogs/thumbnails.h"

#include "app/gui/platform/window.h"
#include "render/engine/engine.h"
#include "render/engine/engine_worker.h"

namespace juliascope {
namespace {

std::vector<Rgb> render_thumbnail(Scene scene, Size size, const std::atomic<bool>& cancel) {
    constexpr std::uint32_t max_iter = 50'000;
    scene.samples = 2;
    ComputeSettings settings;
    settings.backend = BackendChoice::cpu;
    settings.threads = 1;
    Engine engine(settings);
    EngineWorker worker(engine, &cancel);
    const Scene limited =
        scene.chooses_limit ? worker.plan(scene, size).with_its_limit(scene) : scene;
    if (limited.max_iter > max_iter) {
        scene.fix_limit(max_iter);
        scene.auto_iter = true;
    }
    worker.plan(scene, size);  // The worker gives the same plan again, unless the limit was cut.
    const std::span<const Rgb> colours =
        worker.paint(worker.painting(scene.colouring), {0, size.height}).colours();
    return {colours.begin(), colours.end()};
}

}  // namespace

Thumbnails::Thumbnails() : worker_(Window::wake) {}

const Texture* Thumbnails::get(const std::string& key, const Scene& scene, Size size) {
    const bool idle = !worker_.busy();
    finished_.change([&](std::optional<Finished>& finished) {
        if (!finished) return;
        Texture& texture = textures_.try_emplace(finished->key, rgb_texels).first->second;
        texture.resize(finished->size);
        texture.upload(finished->colours.data());
        finished.reset();
    });

    const auto found = textures_.find(key);
    if (idle && (found == textures_.end() || found->second.size().width < size.width)) {
        worker_.replace([=, this](const std::atomic<bool>& cancel) {
            try {
                finished_.set(Finished{key, size, render_thumbnail(scene, size, cancel)});
            } catch (const std::exception&) {
                finished_.set(Finished{key, size, std::vector<Rgb>(size.area())});
            }
        });
    }
    return found == textures_.end() ? nullptr : &found->second;
}

}  // namespace juliascope
