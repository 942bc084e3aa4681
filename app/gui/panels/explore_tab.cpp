#include "app/gui/panels/explore_tab.h"

#include <fmt/format.h>

#include "app/gui/panels/colour_tab.h"
#include "app/gui/panels/formula_panel.h"
#include "app/gui/panels/parameter_rows.h"
#include "render/dynamics/growth.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

void draw_buttons(const PanelContext& context) {
    const float width = Widgets::share_of_row(4);
    const auto button = [&](const char* name, const char* help, Action action) {
        if (action != Action::gallery) ImGui::SameLine();
        if (context.ui.button(name, help, width, context.session.is_on(action)))
            context.session.perform(action);
    };
    button("Gallery", "Famous sets, fine zooms and your bookmarks (G)", Action::gallery);
    button("Play", "Move c along a path, which you choose under \"c and view\" (Space)",
           Action::play);
    button("Dive", "The autopilot zooms along the edge of the set (A)", Action::dive);
    button("Orbit", "Show the orbit of the point under the cursor (O)", Action::orbit);
}

void draw_view(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    if (!ui.fold("c and view",
                 "Fine control of c, the centre, the span, the rotation and the shear"))
        return;
    DecimalPoint c = scene.c;
    const char letter = scene.formula.variable;
    ui.label(fmt::format("Drag {}", letter).c_str());
    constexpr float speed = 0.0005F;
    const float half = Widgets::share_of_row(2);
    drag_part(ui, "Real part", letter, "%+.6f", half, speed, c.re);
    ImGui::SameLine();
    drag_part(ui, "Imaginary part", letter, "%+.6f i", half, speed, c.im);
    if (c != scene.c) context.session.set_c(c);
    ui.label("Angle");
    ui.text_box("Angle",
                "Puts c on the edge of the Mandelbrot set's main part, so many turns around it: "
                "1/3, 0.4 or golden",
                "", [&](const std::string& text) { context.session.put_c_on_cardioid(text); });
    ui.label("Play along");
    ui.enum_segments(
        CPath::shape_names,
        "To -c and back, a small circle beside c, or the edge of the Mandelbrot set's main part",
        context.controls.play_shape);
    draw_fields(context, "c and view");
}

void draw_limit(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    bool automatic = scene.chooses_limit || scene.auto_iter;
    const std::uint32_t in_use =
        automatic ? std::max(scene.max_iter, context.picture.viewport().newest_job().max_iter)
                  : scene.max_iter;

    ui.label("Iterations");
    const float half = Widgets::share_of_row(2);
    // A slider takes only half the range of its type, so this one has 64 bits.
    constexpr std::int64_t lowest = 1;
    constexpr std::int64_t highest = max_iteration_limit;
    std::int64_t limit = in_use;
    ImGui::SetNextItemWidth(half);
    if (ImGui::SliderScalar("##limit", ImGuiDataType_S64, &limit, &lowest, &highest, "",
                            ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput))
        scene.fix_limit_at_any_depth(round_limit(static_cast<double>(limit)));
    ui.describe("Iteration slider", scene_field("max-iter").help);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(half);
    scene_box(context, "Iterations", "max-iter");
    ui.label("");
    if (ui.checkbox("Automatic",
                    "Raises the limit in each view until escaping points no longer show as inside.",
                    automatic))
        automatic ? scene.leave_limit_open() : scene.fix_limit_at_any_depth(in_use);
    if (automatic)
        ui.text_ending_at(ImGui::GetWindowContentRegionMax().x, with_commas(in_use), colours::dim);
}

void draw_detail(const PanelContext& context) {
    Widgets& ui = context.ui;
    Scene& scene = context.controls.scene;
    if (!ui.fold("Iterations and precision",
                 "The iteration limit, float or double, and antialiasing"))
        return;
    draw_limit(context);

    const bool split = context.controls.lesson == Lesson::precision;
    ui.label("Precision");
    ImGui::NewLine();  // Its buttons need the whole width.
    ImGui::BeginDisabled(split);
    ui.enum_segments(
        precision_names,
        split ? "The classroom view is showing float and double."
              : "Auto takes the cheapest of float, double and deep that resolves the view. "
                "Deep-float goes as deep, and is rougher, but much faster on a card that is slow "
                "in double. There auto takes deep-2float, which is nearly as exact as deep.",
        scene.precision);
    ImGui::EndDisabled();
    draw_antialiasing(ui, scene.samples,
                      "Points averaged in each pixel: in exported pictures, and in the window "
                      "while the view rests.");
}

}  // namespace

void ExploreTab::draw(const PanelContext& context) {
    map_.draw(context);
    draw_variable_box(context);
    draw_formula_row(context);
    draw_parameter_rows(context);
    draw_buttons(context);
    draw_palette_row(context);
    draw_detail(context);
    draw_view(context);
    draw_formula_fold(context);
    draw_bookmarks(context);
}

void ExploreTab::draw_bookmarks(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const bool was_open = std::exchange(
        bookmarks_open_,
        ui.fold("Bookmarks", "Views that you have kept. They are in the gallery too."));
    if (!bookmarks_open_) return;
    if (!was_open) session.store.refresh_bookmarks();

    const float button_width = ui.px(72);
    const float name_width =
        ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetNextItemWidth(name_width);
    const bool entered = ui.line_box("Bookmark name", "Name this view", bookmark_name_);
    ImGui::SameLine();
    const bool known = session.bookmark_of_scene() != nullptr;
    if (ui.button(known ? "Rename" : "Add",
                  known ? "This view has a bookmark. Give it that name." : "Bookmark this view (B)",
                  button_width) ||
        entered)
        session.add_bookmark(std::exchange(bookmark_name_, ""));

    const Bookmark* doomed = nullptr;
    const std::vector<Bookmark>& bookmarks = session.store.bookmarks();
    ImGuiListClipper rows_in_sight;
    rows_in_sight.Begin(static_cast<int>(bookmarks.size()));
    while (rows_in_sight.Step()) {
        for (int row = rows_in_sight.DisplayStart; row < rows_in_sight.DisplayEnd; ++row) {
            const Bookmark& bookmark = bookmarks[static_cast<std::size_t>(row)];
            const std::string& name = bookmark.document.name;
            if (ui.list_row(name, row, bookmark.document.scene == context.controls.scene,
                            name_width))
                session.show(bookmark.document, quote(name));
            ui.describe("Bookmark: " + name, "");
            ImGui::SameLine();
            ImGui::PushID(row);
            if (ImGui::SmallButton("Remove")) doomed = &bookmark;
            ImGui::PopID();
            ui.describe("Remove: " + name, "");
        }
    }
    if (doomed != nullptr) session.remove_bookmark(*doomed);
}

}  // namespace juliascope
