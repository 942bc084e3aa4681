#include "app/gui/panels/film_form.h"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "render/camera/whole_view.h"
#include "render/numbers/typed_values.h"
#include "render/scene/named_formulas.h"

namespace juliascope {

namespace {

void number_box(Widgets& ui, const std::string& name, const char* help, double& value, double min,
                double max) {
    ui.text_box(name, help, Decimal::shortest(value).text(),
                [&](const std::string& text) { value = parse_number(text, min, max); });
}

}  // namespace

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
            animation.zoom_from = whole_view(animation.keyframes.front()).span;
            if (!animation.moves()) problem = "Zoom in to where the film should end.";
            break;
        case Kind::path: problem = draw_path(context, animation); break;
        case Kind::cycle: animation.cycle = true; break;
        case Kind::tour: problem = draw_tour(context, animation); break;
    }

    draw_pace(ui, animation);

    if (problem.empty()) return animation;
    ui.paragraph(problem, colours::warning);
    return std::nullopt;
}

void FilmForm::draw_pace(Widgets& ui, Animation& animation) {
    double seconds =
        std::accumulate(animation.leg_lengths.begin(), animation.leg_lengths.end(), 0.0);
    if (kind_ != Kind::tour) {
        ui.label("Seconds");
        number_box(ui, "Seconds", "The film's length", seconds_, 0.1, 7200);
        seconds = seconds_;
    }
    ui.label("Frame rate");
    number_box(ui, "Frame rate", "Frames a second", frames_per_second_, 1, 240);
    animation.frames = std::max(1, static_cast<int>(std::lround(seconds * frames_per_second_)));

    if (ui.fold("Motion", "Easing, spin and motion blur")) {
        auto easing = static_cast<std::size_t>(
            easing_.value_or(kind_ == Kind::tour ? Easing::both : Easing::none));
        ui.label("Ease");
        if (ui.segments(easing_names, "Start from rest, come to rest, or both", easing))
            easing_ = static_cast<Easing>(easing);
        ui.slider("Spin", "The view turns by so many degrees, and ends as it is now.", spin_deg_,
                  -720, 720);
        constexpr std::array<std::string_view, 4> blurs{"sharp", "4×", "8×", "16×"};
        auto blur = static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(moments_) / 4));
        ui.label("Motion blur");
        if (ui.segments(blurs,
                        "Each frame is the mean of so many moments, and takes as much longer.",
                        blur))
            moments_ = blur == 0 ? 1 : 2 << blur;
    }
    animation.easing = easing_;
    animation.spin_deg = spin_deg_;

    const auto unsteady = [](const Scene& scene) { return !scene.colouring.steady; };
    if ((kind_ == Kind::zoom || kind_ == Kind::tour) &&
        std::ranges::any_of(animation.keyframes, unsteady)) {
        ui.checkbox(
            "Steady colours",
            "An older scene's colours can flash in a zoom. This mends that, and changes them.",
            steady_);
        for (Scene& scene : animation.keyframes) scene.colouring.steady |= steady_;
    }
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
    const std::vector<Bookmark>& bookmarks = context.session.store.bookmarks();
    const auto stops = static_cast<std::size_t>(std::ranges::count_if(
        bookmarks, [&](const Bookmark& one) { return !left_out_.contains(one.file); }));
    const float box_width = ui.px(56);
    int number = 0;
    for (const Bookmark& bookmark : bookmarks) {
        const bool included = !left_out_.contains(bookmark.file);
        if (included) animation.keyframes.push_back(bookmark.document.scene);
        const std::string place =
            included ? std::to_string(animation.keyframes.size()) + ".  " : "–  ";
        if (ui.list_row(
                place + bookmark.document.name, number++, false,
                ImGui::GetContentRegionAvail().x - box_width - ImGui::GetStyle().ItemSpacing.x,
                included ? colours::text : colours::dim) &&
            left_out_.erase(bookmark.file) == 0) {
            left_out_.insert(bookmark.file);
        }
        ui.describe("Stop: " + bookmark.document.name,
                    "Click to leave it out of the tour, or to put it back");
        if (!included || (animation.keyframes.size() == stops && !loop_)) continue;
        double& seconds = leg_seconds_.try_emplace(bookmark.file, 5).first->second;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(box_width);
        number_box(ui, fmt::format("Seconds of leg {}", animation.keyframes.size()),
                   "The seconds from this stop to the next", seconds, 0.1, 3600);
        animation.leg_lengths.push_back(seconds);
    }
    ui.checkbox("Return to the start", "So that the film can loop", loop_);
    animation.loop = loop_;
    return animation.keyframes.size() < 2
               ? "A tour needs two bookmarks or more. Press B to add one."
               : "";
}

}  // namespace juliascope
