// The scenes that the benchmark times. They are samples of what users look at, from a wide view of
// dust, where most pixels escape at once, to the inside of a set, where none does.
#pragma once

#include <string>
#include <vector>

#include "render/base/size.h"
#include "render/scene/scene.h"

namespace juliascope {

struct BenchScene {
    std::string name;
    Scene scene;
    Size size;
};

const std::vector<BenchScene>& bench_scenes();
const BenchScene& bench_scene(std::string_view name);

}  // namespace juliascope
