#include "app/gui/panels/film_form.h"

#include <cmath>

#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

std::optional<Animation> FilmForm::draw(const PanelContext& context) {
    Widgets& ui = context.ui;
    constexpr std::array<std::string_view, 4> kinds{"Zoom", "Path of c", "Colours", "Tour"};
    ui.enum_segments(
        kinds, "A zoom from the whole set, c on the move, a palette cycle, or a tour of bookmarks",
        kind_);

    Animation animation;
    std::string problem;
    if (kind_ != Kind::tour) animation.keyframes = {choose_scene(context, "Scene", subject_)};
    switch (kind_) {
        case Kind::zoom:
            animation.zoom_from = whole_view(animation.keyframes.front().formula).span;
            if (!animation.moves()) problem = "Zoom in to where the film should end.";
            break;
        case Kind::path: problem = draw_path(context, animation); break;
        case Kind::cycle: animation.cycle = true; break;
        case Kind::tour: problem = draw_tour(context, animation); break;
    }

    ui.label("Seconds");
    ui.text_box("Seconds", "The film's length, at 30 frames a second",
                Decimal::shortest(seconds_).text(),
                [&](const std::string& text) { seconds_ = parse_number(text, 0.1, 7200); });
    animation.frames = static_cast<int>(std::lround(seconds_ * frames_per_second));
    if (problem.empty()) return animation;
    ui.paragraph(problem, colours::warning);
    return std::nullopt;
}

Scene FilmForm::choose_scene(const PanelContext& context, const char* name,
                             std::filesystem::path& file) {
    const std::vector<Bookmark>& bookmarks = context.session.store.bookmarks();
    std::vector<std::string_view> names{"This view"};
    std::size_t chosen = 0;
    for (const Bookmark& bookmark : bookmarks) {
        if (bookmark.file == file) chosen = names.size();
        names.emplace_back(bookmark.document.name);
    }
    context.ui.menu(name, names, "This view, or a bookmark", chosen);
    file = chosen == 0 ? std::filesystem::path() : bookmarks[chosen - 1].file;
    return chosen == 0 ? context.controls.scene : bookmarks[chosen - 1].document.scene;
}

std::string FilmForm::draw_path(const PanelContext& context, Animation& animation) {
    context.ui.label("Along");
    context.ui.enum_segments(
        CPath::shape_names,
        "To another scene's c, around 0, or along the edge of the Mandelbrot set's main part",
        shape_);
    animation.path = {shape_};
    if (shape_ == CPath::Shape::line)
        animation.path->point = choose_scene(context, "To the c of", line_end_).c;
    if (!c_matters(animation.keyframes.front().formula))
        return "This picture does not change with c.";
    return !animation.moves() ? "This path leaves c where it is. Choose another scene." : "";
}

std::string FilmForm::draw_tour(const PanelContext& context, Animation& animation) {
    Widgets& ui = context.ui;
    int number = 0;
    for (const Bookmark& bookmark : context.session.store.bookmarks()) {
        const bool included = !left_out_.contains(bookmark.file);
        if (included) animation.keyframes.push_back(bookmark.document.scene);
        const std::string place =
            included ? std::to_string(animation.keyframes.size()) + ".  " : "–  ";
        if (ui.list_row(place + bookmark.document.name, number++, false, 0,
                        included ? colours::text : colours::dim) &&
            left_out_.erase(bookmark.file) == 0) {
            left_out_.insert(bookmark.file);
        }
        ui.describe("Stop: " + bookmark.document.name,
                    "Click to leave it out of the tour, or to put it back");
    }
    ui.checkbox("Return to the start", "So that the film can loop", loop_);
    animation.loop = loop_;
    return animation.keyframes.size() < 2
               ? "A tour needs two bookmarks or more. Press B to add one."
               : "";
}

}  // namespace juliascope
