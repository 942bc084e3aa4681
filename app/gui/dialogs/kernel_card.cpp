// What a student's kernel has done with this view, over its picture.
#include <fmt/format.h>

#include "app/gui/dialogs/card.h"
#include "app/gui/widgets/chart_view.h"
#include "app/lab/result_text.h"

namespace juliascope {
namespace {

void add_race(ChartBuilder& builder, const CaseResult& run) {
    std::vector<std::pair<std::string, double>> times(run.rivals_ms.begin(), run.rivals_ms.end());
    times.emplace_back("yours", run.time.median_ms);
    std::ranges::sort(times, std::greater(), [](const auto& one) { return one.second; });
    const float left = 3 * builder.style.type;
    const float room = std::max(0.0F, builder.style.width - left - 5 * builder.style.type);
    for (const auto& [name, ms] : times) {
        const Rgba own = run.mistakes.any() ? colours::error : colours::accent;
        builder.text(0, name, name == "yours" ? colours::text : colours::dim);
        builder.bar(left, room * static_cast<float>(ms / times.front().second),
                    name == "yours" ? own : colours::dim, duration_text(ms));
        builder.go_down(1.25F);
    }
}

void add_facts(ChartBuilder& builder, const KernelPicture& picture, const Job& shown) {
    const CaseResult& run = picture.result.views.front();
    const Mistakes& mistakes = run.mistakes;
    if (mistakes.wrong > 0) {
        builder.note(with_commas(mistakes.wrong) + " pixels are wrong, and are pink.",
                     colours::along(colours::mistakes, 0.5F));
    }
    if (mistakes.unwritten > 0)
        builder.note(with_commas(mistakes.unwritten) + " were never written, and are grey.",
                     colours::text);
    if (mistakes.stray > 0)
        builder.note(with_commas(mistakes.stray) + " were written outside the picture.",
                     colours::error);
    if (!mistakes.any()) builder.note("Every pixel is right.", colours::good);
    builder.note(launch_text(run.dims));
    builder.note(resources_text(run));
    if (run.lane_use > 0) builder.note(percent_text(run.lane_use) + " of lanes at work");
    if (run.share < 1) builder.note(shrinking_text(run), colours::warning);
    if (is_deep(shown.precision))
        builder.note("This view is too deep for double.", colours::warning);
    if (shown.max_iter > picture.view.scene.max_iter) {
        builder.note(fmt::format("It has one launch, so its limit is {} iterations.",
                                 with_commas(max_lab_iter)),
                     colours::warning);
    }
}

}  // namespace

void draw_kernel_card(const PanelContext& context) {
    const KernelRuns::State state = context.session.lab.state();
    const Viewport& viewport = context.picture.viewport();
    const bool draws = state.compilation && !state.compilation->binaries.empty() &&
                       exercise_named(state.compilation->exercise).draws();
    if (!state.picture && !draws) return;
    if (!context.picture.shows_kernel()) {
        const bool could = lab_view_of(viewport.request(), viewport.newest_job()).has_value();
        const char* why_not =
            viewport.request().scene.view.shear.exists()
                ? "Your kernel cannot draw a sheared view. Set the shear to none."
                : "Your kernel draws the Julia sets of z^2 + c, and this is not one.";
        return draw_message(context, "kernel", 0,
                            could ? "This is the built-in kernel's picture." : why_not,
                            colours::warning);
    }

    Widgets& ui = context.ui;
    const Card card(context, "kernel", {0.5F, 0}, 420, Type::regular);
    ChartBuilder builder(
        {ImGui::GetContentRegionAvail().x / ui.px(1), small_type, text_measure(ui.theme())});
    const bool is_latest = state.picture->compilation == state.compilation;
    builder.note(fmt::format("{}, in {}", is_latest ? "Your kernel" : "The last version that ran",
                             name_of(state.picture->view.scene.precision)),
                 is_latest ? colours::text : colours::warning);
    if (state.picture->result.is_simulated) {
        builder.note("Simulated on the CPU, so it has no time.", colours::warning);
    } else {
        add_race(builder, state.picture->result.views.front());
    }
    add_facts(builder, *state.picture, viewport.result().job);
    draw_chart(ui, builder.chart);
}

}  // namespace juliascope
