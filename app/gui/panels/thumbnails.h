// Small pictures of scenes, made on one CPU thread in the background.
#pragma once

#include <map>
#include <memory>

#include "app/gui/background/worker.h"
#include "render/gl/objects.h"
#include "render/scene/scene.h"

namespace juliascope {

class Thumbnails {
public:
    Thumbnails();
    Thumbnails(const Thumbnails&) = delete;
    Thumbnails& operator=(const Thumbnails&) = delete;
    ~Thumbnails();

    // Null until one is ready. Ask again at each frame. If the scene of a `key` changes, its old
    // picture stays until the new one is made.
    const Texture* get(const std::string& key, const Scene& scene, Size size);
    [[nodiscard]] bool busy() const { return worker_.busy() || finished_.get(); }
    // Call this when no thumbnail is on show. No get() would take a finished picture then, so
    // busy() would stay true.
    void stop() {
        worker_.cancel();
        finished_.set(std::nullopt);
    }

private:
    struct Order {
        std::string key;
        Scene scene;
        Size size;
    };

    struct Finished {
        Order order;
        std::vector<Rgb> colours;
    };

    struct Kept {
        Scene scene;
        Texture texture{rgb_texels};
    };

    class Renderer;

    std::map<std::string, Kept> kept_;
    std::optional<Order> under_way_;
    std::unique_ptr<Renderer> renderer_;  // Only the worker's thread uses it.
    Shared<std::optional<Finished>> finished_;
    Worker worker_;
};

}  // namespace juliascope
