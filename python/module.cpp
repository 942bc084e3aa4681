// The module juliascope._native, which shows python/library/library.h to Python. The package's
// Python files call it, and _native.pyi has its types.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/library/library.h"

namespace juliascope::library {
namespace {

namespace nb = nanobind;
using namespace nb::literals;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

// Values come as bytes, since a file's name need not be UTF-8.
using RawKeywords = std::vector<std::pair<std::string, nb::bytes>>;

std::string text_in(const nb::bytes& bytes) {
    return {bytes.c_str(), bytes.size()};
}

// Copies the keywords, and then calls `work` with them while other Python threads run.
template <typename Work>
auto without_gil(const RawKeywords& raw, const Work& work) {
    Keywords keywords;
    for (const auto& [name, value] : raw) keywords.emplace_back(name, text_in(value));
    const nb::gil_scoped_release release;
    return work(keywords);
}

// The result shares the array's memory, and keeps it alive.
template <typename Framework>
nb::ndarray<Framework> view_of(const Array& array) {
    const auto code = array.element == Element::float64 ? nb::dlpack::dtype_code::Float
                                                        : nb::dlpack::dtype_code::UInt;
    const nb::dlpack::dtype dtype{static_cast<std::uint8_t>(code),
                                  static_cast<std::uint8_t>(8 * bytes_in(array.element)), 1};
    return {array.values,
            array.shape.size(),
            array.shape.data(),
            nb::find(array),
            nullptr,
            dtype,
            array.gpu ? nb::device::cuda::value : nb::device::cpu::value,
            array.gpu.value_or(0)};
}

void bind_calls(nb::module_& module) {
    nb::enum_<Failure>(module, "Failure")
        .value("none", Failure::none)
        .value("keyword", Failure::keyword)
        .value("input", Failure::input)
        .value("not_found", Failure::not_found)
        .value("cancelled", Failure::cancelled)
        .value("memory", Failure::memory)
        .value("other", Failure::other);
    nb::class_<Call>(module, "Call")
        .def(nb::init<>())
        .def("cancel", [](Call& call) { call.cancel = true; })
        .def_ro("notes", &Call::notes)
        .def_ro("failure", &Call::failure)
        .def_ro("cause", &Call::cause);
}

void bind_scenes(nb::module_& module) {
    nb::class_<SharedScene>(module, "SharedScene")
        .def("text", text_of)
        .def("fields", fields_of)
        .def("place_of_c", place_of_c);
    module.def(
        "make_scene",
        [](Call& call, const std::optional<SharedScene>& base, const RawKeywords& raw) {
            return without_gil(
                raw, [&](const Keywords& keywords) { return make_scene(call, base, keywords); });
        },
        "call"_a, "base"_a.none(), "keywords"_a);
    module.def("save_scene", [](Call& call, const SharedScene& scene, const nb::bytes& raw_path) {
        const std::string path = text_in(raw_path);
        const nb::gil_scoped_release release;
        return save_scene(call, scene, path);
    });
    module.def("scene_from_text", scene_from_text, WithoutGil());
    module.def("panned", panned, WithoutGil());
    module.def("zoomed", zoomed, WithoutGil());
    module.def("swapped", swapped, WithoutGil());
    module.def("whole", whole, WithoutGil());
    module.def("with_c", with_c, WithoutGil());
}

void bind_results(nb::module_& module) {
    nb::enum_<Element>(module, "Element")
        .value("uint8", Element::uint8)
        .value("uint16", Element::uint16)
        .value("uint32", Element::uint32)
        .value("float64", Element::float64);
    nb::class_<Array>(module, "Array")
        .def_ro("element", &Array::element)
        .def_ro("shape", &Array::shape)
        .def_ro("gpu", &Array::gpu)
        .def("numpy", view_of<nb::numpy>)
        .def("dlpack", view_of<nb::array_api>);
    nb::class_<Result>(module, "Result")
        .def_ro("array", &Result::array, nb::rv_policy::copy)
        .def_ro("scene", &Result::scene, nb::rv_policy::copy)
        .def_ro("limit", &Result::limit)
        .def_ro("precision", &Result::precision)
        .def_ro("device", &Result::device)
        .def_ro("kernel_ms", &Result::kernel_ms)
        .def_ro("engine_ms", &Result::engine_ms);
    module.def("on_host", on_host, WithoutGil());
    module.def("save_picture", [](Call& call, const Result& picture, const nb::bytes& raw_path,
                                  const RawKeywords& raw) {
        const std::string path = text_in(raw_path);
        return without_gil(raw, [&](const Keywords& keywords) {
            return save_picture(call, picture, path, keywords);
        });
    });
    module.def("png_of", [](Call& call, const Result& picture) -> std::optional<nb::bytes> {
        const std::optional<std::string> png =
            without_gil({}, [&](const Keywords& /*none*/) { return png_of(call, picture); });
        if (!png) return std::nullopt;
        return nb::bytes(png->data(), png->size());
    });
}

void bind_renderer(nb::module_& module) {
    nb::enum_<Product>(module, "Product")
        .value("numbers", Product::numbers)
        .value("picture", Product::picture);
    nb::class_<Renderer>(module, "Renderer")
        .def(nb::init<>())
        .def(
            "make",
            [](Renderer& renderer, Call& call, Product product,
               const std::optional<SharedScene>& scene, const RawKeywords& raw, bool on_gpu) {
                return without_gil(raw, [&](const Keywords& keywords) {
                    return renderer.make(call, product, scene, keywords, on_gpu);
                });
            },
            "call"_a, "product"_a, "scene"_a.none(), "keywords"_a, "on_gpu"_a);
}

void bind_find(nb::module_& module) {
    nb::class_<Found>(module, "Found")
        .def_ro("re", &Found::re)
        .def_ro("im", &Found::im)
        .def_ro("name", &Found::name)
        .def_ro("period", &Found::period)
        .def_ro("preperiod", &Found::preperiod)
        .def_ro("rays", &Found::rays)
        .def_ro("copy", &Found::copy, nb::rv_policy::copy);
    module.def("find", [](Call& call, const RawKeywords& raw) {
        return without_gil(raw, [&](const Keywords& keywords) { return find(call, keywords); });
    });
}

void bind(nb::module_& module) {
    // A daemon thread may still hold a result when Python ends, and that is no leak.
    nb::set_leak_warnings(false);
    bind_calls(module);
    bind_scenes(module);
    bind_results(module);
    bind_renderer(module);
    bind_find(module);
    module.def("name_tables", name_tables);
    module.def("version", version);
}

}  // namespace
}  // namespace juliascope::library

NB_MODULE(_native, module) {
    juliascope::library::bind(module);
}
