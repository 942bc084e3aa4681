#include "app/bench/scenes.h"

#include <stdexcept>

#include "render/formats/presets.h"
#include "render/numbers/typed_values.h"

namespace juliascope {

namespace embedded {
std::string_view deep_benchmarks_toml();
}  // namespace embedded

namespace {

BenchScene make(std::string name, const char* c, const char* center, const char* span, int side,
                std::uint32_t max_iter, double escape_radius) {
    Scene scene;
    scene.c = parse_point(c);
    scene.view = {parse_point(center), Decimal(span)};
    scene.fix_limit(max_iter);
    scene.escape_radius = escape_radius;
    return {std::move(name), scene, {side, side}};
}

BenchScene typed(const char* formula, BenchScene bench) {
    bench.scene.formula.step = formula;
    return bench;
}

BenchScene deep(std::size_t number) {
    const Preset preset = read_presets(embedded::deep_benchmarks_toml()).at(number);
    return {preset.key, preset.document.scene, {3840, 2160}};
}

}  // namespace

const std::vector<BenchScene>& bench_scenes() {
    constexpr const char* siegel = "-0.390540870218,0.586787907347";
    static const std::vector<BenchScene> all{
        make("lab", "-0.4,0.6", "0,0", "3.2", 1024, 256, 1000),
        make("dust", "-0.4,0.6", "0,0", "3.2", 3072, 1000, 2),
        make("spiral", "-0.8,0.156", "0,0", "3.2", 3072, 2000, 2),
        make("zoom", "-0.7269,0.1889", "0.1,0.1", "0.05", 3072, 5000, 2),
        make("rabbit", "-0.123,0.745", "0,0", "3.2", 3072, 10000, 2),
        make("siegel", siegel, "0,0", "3.2", 3072, 5000, 2),
        make("solid", siegel, "-0.36,0.33", "0.1", 3072, 5000, 2),
        deep(0),
        deep(1),
        deep(2),
        deep(3),
        deep(4),
        deep(5),
        deep(6),
        deep(7),
        typed("z^3+c", make("cubic", "-0.543,0.255", "0,0", "2.4", 3072, 2000, 2)),
        typed("burning-ship", make("ship", "0.3,-1.15", "0,0", "3.2", 3072, 1000, 1000)),
        typed("c*sin(z)", make("sine", "1,0.3", "0,0", "7", 2048, 500, 1000)),
        typed("newton(z^5-1)", make("newton", "0,0", "0,0", "3.2", 3072, 200, 1000)),
    };
    return all;
}

const BenchScene& bench_scene(std::string_view name) {
    for (const BenchScene& scene : bench_scenes()) {
        if (scene.name == name) return scene;
    }
    throw std::logic_error("no benchmark scene " + std::string(name));
}

}  // namespace juliascope
