// From the keywords of compute() and render() to an Engine's work.
#include <fmt/format.h>

#include "python/library/attempt.h"
#include "python/library/keywords.h"
#include "python/library/warm_engine.h"

namespace juliascope::library {
namespace {

void insist_on_cuda(ComputeSettings& settings) {
    if (!may_use_gpu(settings.backend)) {
        throw InputError(fmt::format("on_gpu needs a GPU, but the backend is {}. Leave one out.",
                                     name_of(settings.backend)));
    }
    settings.backend = BackendChoice::cuda;
}

}  // namespace

Renderer::Renderer() : engines_(std::make_shared<WarmEngines>()) {}

std::optional<Result> Renderer::make(Call& call, Product product,
                                     const std::optional<SharedScene>& scene,
                                     const Keywords& keywords, bool on_gpu) {
    return attempt(call, [&] {
        PictureOptions options(product, call);
        if (scene) options.scene.opened = *scene->document;
        apply_keywords(options.command, keywords);
        options.size.settle();
        if (on_gpu) insist_on_cuda(options.settings);

        const Document document = options.scene.resolve();
        const ExportRecord record = options.size.record_for(document);
        PictureShape shape{record.size};
        if (product == Product::picture) {
            shape.pixels = options.file.resolve(record.pixels).pixels;
        } else {
            shape.numbers = options.file.resolve().field.value_or(Field::count);
            if (document.scene.samples > 1)
                call.notes.emplace_back("an array of numbers has one sample a pixel.");
        }
        return engines_->engine_for(options.settings)
            .make(call, request_for(document, record), shape, on_gpu);
    });
}

}  // namespace juliascope::library
