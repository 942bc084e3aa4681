#include "app/gui/charts/picture_slide.h"

#include <fmt/format.h>

#include "app/bench/trial.h"
#include "cuda/launch/kernel_table.h"
#include "cuda/launch/lane_use.h"
#include "render/base/text.h"

namespace juliascope {
namespace {

constexpr float stage_width = slide_size.width / caption_scale;
constexpr float stage_height = slide_size.height / caption_scale;

struct SlidePicture {
    std::vector<Rgb> colours;
    std::vector<std::uint32_t> counts;
};

// The lessons are about single counts, so there is no antialiasing.
SlidePicture picture_of(Scene scene, EngineWorker& worker) {
    scene.samples = 1;
    const Job job = worker.plan(scene, slide_size).job;
    const std::span<const Rgb> colours =
        worker.paint(worker.painting(scene.colouring), {0, slide_size.height}).colours();
    SlidePicture picture{{colours.begin(), colours.end()}, {}};
    picture.counts = worker.compute(job, job.channels_for(counts_only)).read_counts();
    return picture;
}

// A line of text on a card of its own.
void add_caption(Chart& chart, Lettering text, const Typefaces& typefaces) {
    const float width = typefaces.at(text.type).width_of(text.text) / caption_scale;
    chart.boxes.push_back(
        {text.left(width) - 12, text.y - 6, width + 24, text.type + 12, colours::card, 8});
    chart.texts.push_back(std::move(text));
}

void finish(std::vector<Rgb>& colours, const Chart& captions, const Typefaces& typefaces,
            const Scene& scene, ImageFile& file) {
    draw_slide({captions, caption_scale}, typefaces, colours);
    file.begin({scene});
    file.append(file.encode(std::as_bytes(std::span(colours))));
    file.commit();
}

}  // namespace

bool write_split_slide(const SplitSlide& slide, const Typefaces& typefaces, ImageFile& file,
                       ExportPool& pool) {
    return pool.supervise(4.0 * slide_size.height, [&] {
        Scene scene = slide.scene;
        scene.precision = slide.precisions[0];
        SlidePicture left = picture_of(scene, pool.solo());
        scene.precision = slide.precisions[1];
        const SlidePicture right = picture_of(scene, pool.solo());

        const auto line = static_cast<std::size_t>(slide.split * slide_size.width);
        for (std::size_t i = 0; i < left.colours.size(); ++i) {
            if (i % slide_size.width >= line) left.colours[i] = right.colours[i];
            const bool differs = left.counts[i] != right.counts[i];
            if (slide.marks_differences)
                blend(left.colours[i], colours::along(colours::differences, differs ? 1 : 0));
        }

        Chart captions;
        const float x = static_cast<float>(line) / caption_scale;
        captions.boxes = {{x - 2.5F, 0, 5, stage_height, colours::panel},
                          {x - 1, 0, 2, stage_height, colours::text}};
        const auto name = [&](std::size_t side) {
            return std::string(name_of(slide.precisions[side]));
        };
        add_caption(captions, {30, 24, name(0), title_type, colours::in_float}, typefaces);
        add_caption(captions,
                    {stage_width - 30, 24, name(1), title_type, colours::in_double, Align::right},
                    typefaces);
        add_caption(
            captions,
            {stage_width / 2, stage_height - 46,
             percent_text(differing_share(left.counts, right.counts)) + " of the pixels differ",
             large_type, colours::text, Align::middle},
            typefaces);
        finish(left.colours, captions, typefaces, scene, file);
    });
}

bool write_divergence_slide(const Scene& scene, const LaunchSettings& launch,
                            const Typefaces& typefaces, ImageFile& file, ExportPool& pool) {
    return pool.supervise(2.0 * slide_size.height, [&] {
        SlidePicture picture = picture_of(scene, pool.solo());
        const LaneUse use(picture.counts, slide_size, kernel_of(launch).layout, block_of(launch));
        for (std::size_t i = 0; const std::uint8_t share : use.per_pixel()) {
            blend(picture.colours[i++],
                  colours::along(colours::divergence, static_cast<float>(share) / 255));
        }

        Chart captions;
        add_caption(captions,
                    {30, 24, percent_text(use.overall()) + " of lanes at work", title_type},
                    typefaces);
        add_caption(
            captions,
            {30, stage_height - 46,
             divergence_subject(launch) + ". Red warps are mostly idle, and blue ones busy.",
             large_type},
            typefaces);
        finish(picture.colours, captions, typefaces, scene, file);
    });
}

std::string divergence_subject(const LaunchSettings& launch) {
    const Size block = block_of(launch);
    const bool regroups = kernel_of(launch).layout == Layout::shared_tiles;
    return fmt::format("{}, blocks of {}×{}{}", launch.kernel, block.width, block.height,
                       regroups ? ", before it regroups" : "");
}

}  // namespace juliascope
