// All that libjuliascope exports. That library holds the engine and the kernels once, for both the
// Python module and the package's `juliascope` command.
//
// In a wheel, the library and the module each have their own copy of the C++ runtime. So no
// exception leaves the library: a function that fails puts the cause in its Call, and gives
// nothing.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace juliascope {
struct ComputeSettings;
struct Document;
}  // namespace juliascope

#pragma GCC visibility push(default)

namespace juliascope::library {

enum class Failure { none, keyword, input, not_found, cancelled, memory, other };

// The link between one call and its caller.
struct Call {
    std::atomic<bool> cancel{false};  // Any thread may set it.
    std::vector<std::string> notes;   // What the command line would say on standard error.
    Failure failure = Failure::none;
    std::string cause;
};

// Names as Python spells them, such as "max_iter", each with its value as the flag would take it.
using Keywords = std::vector<std::pair<std::string, std::string>>;

// A scene that never changes, so its copies can share it.
struct SharedScene {
    std::shared_ptr<const Document> document;
};

enum class Element { uint8, uint16, uint32, float64 };

constexpr std::size_t bytes_in(Element element) {
    return std::size_t{1} << static_cast<int>(element);  // Each is twice as wide as the one before.
}

// Values with no gaps, row after row from the top. They are final, so no stream need wait for them.
struct Array {
    std::shared_ptr<const void> owner;
    void* values = nullptr;
    Element element = Element::uint32;
    std::vector<std::size_t> shape;
    std::optional<int> gpu{};  // None for host memory.
};

struct Result {
    Array array;
    SharedScene scene;  // With the limit that was chosen, and the record that an export has.
    std::uint32_t limit = 0;
    std::string precision{};
    std::string device{};
    double kernel_ms = 0;  // Iterating and colouring, with no planning and no copying.
    double engine_ms = 0;  // All that the Engine did.
    std::shared_ptr<const ComputeSettings> settings{};  // Those that it was made with.
};

struct Found {
    std::string re;
    std::string im;
    std::string name{};  // Empty for a point of the main cardioid.
    // Only a centre or a Misiurewicz point has these two.
    std::optional<std::uint32_t> period{};
    std::optional<std::uint32_t> preperiod{};
    std::optional<SharedScene> copy{};
    std::string rays{};  // Their angles, with spaces between.
};

enum class Product { numbers, picture };

class WarmEngines;

// Keeps its devices open from one call to the next. One thread at a time may use it.
class Renderer {
public:
    Renderer();
    std::optional<Result> make(Call& call, Product product, const std::optional<SharedScene>& scene,
                               const Keywords& keywords, bool on_gpu);

private:
    std::shared_ptr<WarmEngines> engines_;
};

std::optional<SharedScene> make_scene(Call& call, const std::optional<SharedScene>& base,
                                      const Keywords& keywords);
std::optional<SharedScene> scene_from_text(Call& call, const std::string& text);
std::string text_of(const SharedScene& scene);
Keywords fields_of(const SharedScene& scene);
std::optional<bool> save_scene(Call& call, const SharedScene& scene, const std::string& path);

// x and y are an Offset of render/scene/view.h.
std::optional<SharedScene> panned(Call& call, const SharedScene& scene, double x, double y);
std::optional<SharedScene> zoomed(Call& call, const SharedScene& scene, double factor, double x,
                                  double y);
std::optional<SharedScene> swapped(Call& call, const SharedScene& scene);
std::optional<SharedScene> whole(Call& call, const SharedScene& scene);
std::optional<SharedScene> with_c(Call& call, const SharedScene& scene, const std::string& c);
std::pair<double, double> place_of_c(const SharedScene& scene);

// These two take a Result of Product::picture.
std::optional<bool> save_picture(Call& call, const Result& picture, const std::string& path,
                                 const Keywords& keywords);
std::optional<std::string> png_of(Call& call, const Result& picture);
std::optional<Array> on_host(Call& call, const Array& array);

std::optional<Found> find(Call& call, const Keywords& keywords);

struct KeywordInfo {
    std::string name;
    std::string value_name;  // As in --help. Empty for a switch.
    std::string help;
};

// The keywords of "scene", "compute", "render" and "find".
std::map<std::string, std::vector<KeywordInfo>> keyword_tables();
// The names of the "presets", "looks", "palettes" and "formulas".
std::map<std::string, std::vector<std::string>> name_tables();
std::string version();

// The `juliascope` command.
int run(int argc, char** argv);

}  // namespace juliascope::library

#pragma GCC visibility pop
