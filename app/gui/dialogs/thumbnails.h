// Small pictures of scenes, made on one CPU thread in the background.
#pragma once

#include <map>

#include "app/gui/background/worker.h"
#include "render/gl/objects.h"
#include "render/scene/scene.h"

namespace juliascope {

class Thumbnails {
public:
    Thumbnails();

    // Null until it is ready. `key` stands for the scene. Ask again at each frame.
    const Texture* get(const std::string& key, const Scene& scene, Size size);
    [[nodiscard]] bool busy() const { return worker_.busy() || finished_.get(); }

private:
    struct Finished {
        std::string key;
        Size size;
        std::vector<Rgb> colours;
    };

    std::map<std::string, Texture> textures_;
    Shared<std::optional<Finished>> finished_;
    Worker worker_;
};

}  // namespace juliascope
