#include "app/gui/panels/film_form.h"

#include <fmt/format.h>

#include <bit>

#include "app/gui/platform/window.h"
#include "render/base/text.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

bool has_sound_and_quality(const std::filesystem::path& path) {
    return video_format_of(path).value_or(VideoFormat::gif) != VideoFormat::gif;
}

bool may_flash(const Film& film) {
    return view_times(film).size() > 1 &&
           (!film.scene.colouring.steady || film.track("steady") != nullptr);
}

std::string rough_time(double ms) {
    if (ms > 7200e3) return fmt::format("{:.0f} hours", ms / 3600e3);
    return ms > 120e3 ? fmt::format("{:.0f} min", ms / 60e3)
                      : fmt::format("{:.0f} s", std::ceil(ms / 1000));
}

void draw_ways_to_start(const PanelContext& context) {
    const float width = Widgets::share_of_row(2);
    const auto button = [&](const char* name, const char* help, Action action) {
        if (context.ui.button(name, help, width)) context.session.perform(action);
    };
    context.ui.paragraph("There is no film yet. Add views with K, or start from a motion.");
    button("Add this view", "It becomes the film's first view (K)", Action::add_view);
    ImGui::SameLine();
    button("Zoom to here", "A zoom from the whole set to this view", Action::zoom_film);
    button("Circle c", "c goes once around 0", Action::circle_film);
    ImGui::SameLine();
    button("Cycle colours", "The colours go once around the palette", Action::cycle_film);
}

}  // namespace

FilmForm::FilmForm() : estimator_(Window::wake) {}

void FilmForm::draw_film(const PanelContext& context) {
    Widgets& ui = context.ui;
    FilmEditor& editor = context.session.film;
    if (editor.empty()) return draw_ways_to_start(context);
    const std::shared_ptr<const Film> film = editor.version();
    ui.label("Film");
    if (ui.link("The film", "Show the timeline, where the film is edited (L)",
                fmt::format("{:.4g} s, {} frames", film->seconds,
                            with_commas(static_cast<std::uint64_t>(film->frames())))))
        context.controls.timeline_shown = true;
    ui.label("Frame rate");
    ui.text_box("Frame rate", "Frames a second", Decimal::shortest(film->frames_per_second).text(),
                [&](const std::string& text) {
                    editor.edit([&](Film& own) {
                        own.frames_per_second = parse_number(text, 1, max_frames_per_second);
                    });
                });
    constexpr std::array<std::string_view, 4> blurs{"none", "4×", "8×", "16×"};
    auto blur = static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(film->moments) / 4));
    ui.label("Motion blur");
    if (ui.segments(blurs, "Each frame is the mean of so many moments, and takes as much longer.",
                    blur))
        context.session.attempt(
            [&] { editor.edit([&](Film& own) { own.moments = blur == 0 ? 1 : 2 << blur; }); });
    if (may_flash(*film)) {
        ui.checkbox(
            "Steady colours",
            "An older scene's colours can flash in a zoom. This mends that, and changes them.",
            steady_);
    }
}

Film FilmForm::as_exported(Film film, int samples) const {
    const bool steadies = steady_ && may_flash(film);
    std::erase_if(film.tracks, [&](const Track& track) {
        return track.setting == "samples" || (steadies && track.setting == "steady");
    });
    film.scene.samples = samples;
    film.scene.colouring.steady = film.scene.colouring.steady || steadies;
    return film;
}

void FilmForm::draw_making(const PanelContext& context, const std::filesystem::path& path,
                           int samples, const ComputeSettings& settings) {
    if (context.session.film.empty()) return;
    if (has_sound_and_quality(path)) {
        context.ui.slider("Quality",
                          "A higher quality keeps more of the fine detail, in a larger file.",
                          quality_, 1, 100);
        draw_soundtrack(context);
    }
    draw_strip(context, as_exported(context.session.film.film(), samples), settings);
}

void FilmForm::draw_soundtrack(const PanelContext& context) {
    Widgets& ui = context.ui;
    ui.label("Soundtrack");
    ImGui::SetNextItemWidth(Widgets::room_beside_icons(1));
    ui.text_box("Soundtrack",
                "A file of sound, which is cut to the film's length. Leave it empty for none.",
                soundtrack_, [&](const std::string& text) {
                    soundtrack_ = trimmed(text).empty() ? "" : typed_path(text);
                });
    if (!ui.shows_error("Soundtrack")) ImGui::SameLine();
    if (ui.icon_button(Icon::folder, "Choose the soundtrack", "Choose the file in a dialog")) {
        context.session.chooser.ask(
            {"Choose the soundtrack",
             false,
             {},
             [this](const std::filesystem::path& file, IfExists) { soundtrack_ = file.string(); }});
    }
}

void FilmForm::draw_strip(const PanelContext& context, const Film& film,
                          const ComputeSettings& settings) {
    Widgets& ui = context.ui;
    if (estimated_ != film && !ImGui::IsAnyMouseDown()) {
        estimated_ = film;
        estimate_ = std::make_shared<Shared<std::optional<FilmEstimate>>>();
        estimator_.replace([film, settings, answer = estimate_](const std::atomic<bool>& cancel) {
            Engine engine(settings);
            try {
                answer->set(estimate_film(film, engine, cancel));
            } catch (const std::runtime_error& error) {
                answer->set(FilmEstimate{0, std::nullopt, error.what()});
            }
        });
    }
    const std::optional<FilmEstimate> estimate = estimate_ ? estimate_->get() : std::nullopt;
    if (estimate) has_obstacle_ = !estimate->strip_ms;
    constexpr std::array<std::string_view, 2> ways{"Each frame", "From a strip"};
    std::size_t way = from_strip_ && !has_obstacle_ ? 1 : 0;
    ui.label("Compute");
    ImGui::BeginDisabled(has_obstacle_);
    const std::string help = joined(
        "A zoom on a fixed centre can be computed once, as a strip that all its frames are made "
        "from.",
        estimate && has_obstacle_ ? as_sentence(estimate->obstacle) : "");
    if (ui.segments(ways, help, way)) from_strip_ = way == 1;
    ImGui::EndDisabled();

    if (!estimate) return ui.caption("Estimating the time…");
    if (estimate->direct_ms == 0)
        return ui.caption(as_sentence(estimate->obstacle), colours::warning);
    const std::string direct = rough_time(estimate->direct_ms);
    ui.caption(estimate->strip_ms ? fmt::format("About {}, or {} from a strip, before encoding.",
                                                direct, rough_time(estimate->strip_ms.value_or(0)))
                                  : fmt::format("About {}, before encoding.", direct));
}

FilmRequest FilmForm::request(const Film& film, const std::filesystem::path& path,
                              int samples) const {
    FilmRequest request{as_exported(film, samples), path};
    request.from_strip = from_strip_ && !has_obstacle_;
    if (!has_sound_and_quality(path)) return request;
    request.options.quality = static_cast<int>(quality_);
    if (!soundtrack_.empty()) request.video.soundtrack = std::filesystem::absolute(soundtrack_);
    return request;
}

}  // namespace juliascope
