#include "app/gui/timeline/timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/gui/input/actions.h"
#include "app/gui/platform/keys.h"
#include "render/film/track_settings.h"
#include "render/numbers/typed_values.h"

namespace juliascope {
namespace {

constexpr float timeline_height = 222;

void edit_film(const PanelContext& context, const std::function<void(Film&)>& change) {
    context.session.attempt([&] { context.session.film.edit(change); });
}

void seconds_box(Widgets& ui, const char* name, const char* help, double seconds,
                 const std::function<void(double)>& apply) {
    ImGui::SetNextItemWidth(ui.px(58));
    ui.text_box(name, help, fmt::format("{:.6g}", std::round(seconds * 100) / 100),
                [&](const std::string& text) { apply(parse_number(text, 0, max_film_seconds)); });
}

void draw_new_tracks(const PanelContext& context) {
    const Scene& scene = context.controls.scene;
    std::vector<std::string> settings = settings_of(scene);
    for (std::size_t i = 0; i < scene.colouring.layers.size(); ++i)
        settings.push_back(layer_track(i));
    settings.insert(settings.end(), {"light-angle", "light-height", "light", "offset", "density"});
    std::ranges::sort(settings);
    for (const std::string& setting : settings) {
        if (context.session.film.film().track(setting) != nullptr) continue;
        if (ImGui::MenuItem(setting.c_str()))
            context.session.attempt([&] { context.session.film.put_key(setting, scene); });
        context.ui.describe("Track for " + setting, "");
    }
}

void draw_more_menu(const PanelContext& context) {
    Widgets& ui = context.ui;
    if (ui.button(Icon::wand, "More",
                  "Ready-made motions, a track for any setting, and the film's file"))
        ImGui::OpenPopup("more");
    ImGui::SetNextWindowPos(ImGui::GetItemRectMin(), ImGuiCond_Always, {0, 1});
    if (!ImGui::BeginPopup("more")) return;
    for (const ActionEntry& entry : action_table()) {
        if (entry.action < Action::zoom_film || entry.action > Action::save_film) continue;
        if (entry.action == Action::even_out || entry.action == Action::new_film)
            ImGui::Separator();
        if (ImGui::MenuItem(entry.name)) context.session.perform(entry.action);
        ui.describe(entry.name, "");
    }
    ImGui::Separator();
    if (ImGui::BeginMenu("Add a track")) {
        draw_new_tracks(context);
        ImGui::EndMenu();
    } else {
        ui.describe("Add a track", "");
    }
    if (ImGui::MenuItem("Stay with the feature as c moves", nullptr,
                        context.session.film.film().follows))
        edit_film(context, [](Film& film) { film.follows = !film.follows; });
    ui.describe("Stay with the feature",
                "In a close view, the camera moves with the part of the set that it shows.");
    ImGui::EndPopup();
}

void draw_film_buttons(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    const Film& film = session.film.film();
    const auto button = [&](Icon icon, const char* name, const char* help, Action action) {
        ImGui::SameLine();
        if (ui.button(icon, name, key_text(help), 0, session.is_on(action)))
            session.perform(action);
    };
    ImGui::BeginDisabled(session.film.empty());
    if (ui.icon_button(context.controls.film_playing ? Icon::pause : Icon::play, "Play the film",
                       "Play the film in a loop, as well as this machine can (Space)",
                       context.controls.film_playing))
        session.perform(Action::play);
    ImGui::EndDisabled();
    button(Icon::plus, "Add view",
           "Add what the picture shows now, with its c and its look, to the end of the film (K)",
           Action::add_view);
    button(Icon::check, "Set here",
           "Make the film show this at the playhead, in place of what it shows there (J)",
           Action::put_view);
    button(Icon::pencil, "Draw c", "Draw a path for c on the map", Action::draw_path);
    ImGui::SameLine();
    draw_more_menu(context);

    const float side = ImGui::GetFrameHeight();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float after_buttons = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + gap;
    const float needed = ImGui::CalcTextSize("Seconds").x + ui.px(58) + 3 * side + 4 * gap;
    ImGui::SameLine(std::max(after_buttons, ImGui::GetWindowContentRegionMax().x - needed));
    ImGui::AlignTextToFramePadding();
    ui.text("Seconds", colours::dim);
    ImGui::SameLine();
    seconds_box(ui, "Film seconds", "The film's length. All its keys move in proportion.",
                film.seconds, [&](double seconds) { session.set_film_length(seconds); });
    if (!ui.shows_error("Film seconds")) ImGui::SameLine();
    if (ui.icon_button(Icon::refresh, "Loop", "Loop: the film runs on into its own start",
                       session.film.film().loops))
        session.attempt([&] {
            session.film.edit([](Film& own) { set_loops(own, !own.loops); });
            session.notices.say(session.film.film().loops
                                    ? "After its last key, the film now returns to its first."
                                    : "The film no longer returns to its first key.");
        });
    ImGui::SameLine();
    if (ui.icon_button(Icon::download, "Export the film", "Export the film"))
        session.perform(Action::export_tab);
    ImGui::SameLine();
    if (ui.icon_button(Icon::close, "Hide the timeline", "Hide the timeline. The film stays. (L)"))
        session.perform(Action::timeline);
}

const char* next_step(const FilmEditor& editor, const Scene& scene) {
    if (editor.empty()) return "Find the film's first view, and press K.";
    if (editor.has_left(scene))
        return "This picture is not in the film. K adds it, and a click on the ruler shows the "
               "film.";
    return "Drag along the ruler to scrub. Drag a key to move it, or with Shift to copy it.";
}

void draw_chosen_key(const PanelContext& context) {
    Widgets& ui = context.ui;
    Session& session = context.session;
    FilmEditor& editor = session.film;
    const std::shared_ptr<const Film> film = editor.version();
    const KeyChoice choice = editor.chosen.value_or(KeyChoice{"", -1});
    const Key* key = chosen_key(*film, choice);
    ImGui::AlignTextToFramePadding();
    if (key == nullptr) return ui.text(next_step(editor, context.controls.scene), colours::dim);

    ui.text((choice.setting.empty() ? "View" : choice.setting) + " at", colours::dim);
    ImGui::SameLine();
    seconds_box(ui, "Key time", "The time of this key, in seconds", choice.seconds,
                [&](double typed) {
                    const double seconds = editor.on_a_frame(typed);
                    if (seconds != choice.seconds && would_replace(*film, choice, seconds))
                        throw InputError("another key is at that time.");
                    editor.edit([&](Film& own) { move_keys(own, choice, seconds); });
                    editor.chosen = {choice.setting, seconds};
                });
    if (!ui.shows_error("Key time")) ImGui::SameLine();
    auto ease = static_cast<std::size_t>(key->ease);
    if (ui.segments(ease_names,
                    "The film passes this key smoothly, comes to rest at it, turns sharply, or "
                    "holds it until the next.",
                    ease, ui.px(220)))
        edit_film(context, [&](Film& own) { set_ease(own, choice, static_cast<Ease>(ease)); });

    if (choice.setting == "spin" || choice.setting == "cycle") {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ui.px(70));
        ui.text_box("Key value", choice.setting == "spin" ? "Degrees" : "Turns of the palette",
                    key->value, [&](const std::string& text) {
                        Key changed = *key;
                        changed.value = Decimal::shortest(parse_turn(text)).text();
                        editor.edit([&](Film& own) { own.put(choice.setting, changed); });
                    });
    }
    ImGui::SameLine();
    if (ui.icon_button(Icon::copy, "Copy the key",
                       key_text("Copy it to the playhead, or else to the end (Ctrl+D)")))
        session.perform(Action::copy_key);
    ImGui::SameLine();
    if (ui.icon_button(Icon::trash, "Remove the key", "Remove it (Delete)"))
        session.perform(Action::remove_key);
}

}  // namespace

int Timeline::height(const Controls& controls, const Theme& theme, Size window) {
    if (!controls.timeline_shown) return 0;
    return std::min(static_cast<int>(timeline_height * theme.scale), window.height * 3 / 5);
}

void Timeline::draw(const PanelContext& context) {
    const auto top = static_cast<float>(context.stage.size.height);
    if (top >= context.window_height) return tracks_.stop();
    Widgets& ui = context.ui;
    ImGui::SetNextWindowPos({static_cast<float>(context.stage.x), top});
    ImGui::SetNextWindowSize(
        {static_cast<float>(context.stage.size.width), context.window_height - top});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::floor(ui.px(8)), std::floor(ui.px(6))});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("timeline", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleVar(2);
    ui.record_window("Timeline");
    draw_film_buttons(context);
    tracks_.draw(context, ImGui::GetWindowContentRegionMax().y - ImGui::GetCursorPosY() -
                              ImGui::GetFrameHeightWithSpacing());
    draw_chosen_key(context);
    ImGui::End();
}

}  // namespace juliascope
