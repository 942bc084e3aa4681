#include "app/gui/timeline/track_area.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/plan/limit.h"

namespace juliascope {
namespace {

constexpr float name_width = 92;
constexpr float view_width = 68;
constexpr float view_height = 40;
constexpr float track_height = 17;

// A key's shape tells its easing.
void draw_key_mark(ImDrawList& draw, ImVec2 at, float radius, Ease ease, ImU32 colour) {
    const auto [x, y] = at;
    switch (ease) {
        case Ease::smooth: return draw.AddCircleFilled(at, 0.85F * radius, colour);
        case Ease::rest: return draw.AddCircle(at, 0.75F * radius, colour, 0, radius / 2.5F);
        case Ease::sharp:
            return draw.AddQuadFilled({x, y - radius}, {x + radius, y}, {x, y + radius},
                                      {x - radius, y}, colour);
        case Ease::hold:
            return draw.AddRectFilled({x - 0.8F * radius, y - 0.8F * radius},
                                      {x + 0.8F * radius, y + 0.8F * radius}, colour);
    }
}

// It is grey while the picture is not the film's frame at that time.
ImU32 playhead_colour(const PanelContext& context) {
    return context.session.film.has_left(context.controls.scene) ? colours::dim : colours::warning;
}

}  // namespace

void TrackArea::draw(const PanelContext& context, float height) {
    Widgets& ui = context.ui;
    continue_drag(context);
    const std::shared_ptr<const Film> film = context.session.film.version();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float margin = ui.px(view_width / 2 + 4);
    // The axis stays put while a key is dragged, even if that makes the film longer.
    if (!drag_) {
        axis_ = {corner.x + ui.px(name_width) + margin,
                 std::max(1.0F, ImGui::GetContentRegionAvail().x - ui.px(name_width) - 2 * margin),
                 film->seconds};
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, std::floor(ui.px(2))});
    ImGui::PushFont(ui.theme().caption);
    draw_ruler(context);
    draw_views(context, *film);
    ImGui::PopStyleVar();
    ImGui::BeginChild("tracks", {0, std::max(ui.px(track_height),
                                             corner.y + height - ImGui::GetCursorScreenPos().y)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const Track& track : film->tracks) draw_track(context, track);
    ImGui::PopStyleVar();
    const float x = std::floor(axis_.x_of(context.session.film.playhead()));
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 colour = playhead_colour(context);
    draw.PushClipRect(corner, {corner.x + ImGui::GetWindowWidth(), corner.y + height});
    draw.AddRectFilled({x - ui.px(1), corner.y}, {x + ui.px(1), corner.y + height}, colour);
    draw.AddTriangleFilled({x - ui.px(5), corner.y}, {x + ui.px(5), corner.y},
                           {x, corner.y + ui.px(7)}, colour);
    draw.PopClipRect();
    ImGui::EndChild();
    ImGui::PopFont();
}

void TrackArea::draw_ruler(const PanelContext& context) const {
    Widgets& ui = context.ui;
    FilmEditor& editor = context.session.film;
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const ImVec2 to{from.x + ImGui::GetContentRegionAvail().x, from.y + ui.px(20)};
    const std::string time = fmt::format("{:.2f} s", editor.playhead());
    ui.draw_text(time, {from.x, from.y + ui.px(2)}, from.x + ui.px(name_width),
                 playhead_colour(context));
    ui.record_text(time);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled({from.x + ui.px(name_width), from.y}, to, colours::well, ui.px(4));
    const double step =
        round_limit_up(std::max(1.0, 10 * axis_.seconds * ui.px(56) / axis_.width)) / 10.0;
    for (int tick = 0; tick * step <= axis_.seconds * 1.0001; ++tick) {
        const float x = std::floor(axis_.x_of(tick * step));
        draw.AddRectFilled({x, to.y - ui.px(7)}, {x + ui.px(1), to.y}, colours::dim);
        ui.draw_text(fmt::format("{:g}", tick * step), {x + ui.px(4), from.y + ui.px(2)}, to.x,
                     colours::dim);
    }
    ImGui::SetCursorScreenPos({from.x + ui.px(name_width), from.y});
    ImGui::InvisibleButton("ruler",
                           {std::max(1.0F, to.x - from.x - ui.px(name_width)), to.y - from.y});
    ui.describe("Ruler", "");
    if ((!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) || !ImGui::IsMousePosValid())
        return;
    const double seconds = editor.on_a_frame(axis_.time_at(ImGui::GetIO().MousePos.x));
    if (ImGui::IsItemActivated() || std::min(seconds, editor.film().seconds) != editor.playhead())
        context.session.seek_film(seconds);
}

const Scene& TrackArea::scene_of_view(const FilmEditor& editor, const Key& key) {
    if (std::exchange(pictured_, editor.version()) != editor.version()) scenes_.clear();
    if (scenes_.contains(key.seconds)) return scenes_.at(key.seconds);
    // The view is shown in the set that it was chosen in, which needs no following.
    Film unfollowed = editor.film();
    unfollowed.follows = false;
    Scene scene = Animation(unfollowed).at(key.seconds);
    scene.c = key.framed_c.value_or(scene.c);
    return scenes_[key.seconds] = scene;
}

void TrackArea::draw_views(const PanelContext& context, const Film& film) {
    Widgets& ui = context.ui;
    const ImVec2 row = ImGui::GetCursorScreenPos();
    const Size size{static_cast<int>(ui.px(view_width)), static_cast<int>(ui.px(view_height))};
    const ImVec2 extent{static_cast<float>(size.width), static_cast<float>(size.height)};
    ui.draw_text("Views", {row.x, row.y + ui.px(12)}, row.x + ui.px(name_width), colours::dim);
    const Track* camera = film.track("camera");
    if (camera == nullptr) thumbnails_.stop();
    const std::size_t count = camera != nullptr ? camera->keys.size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
        // A view shows as far as the next one leaves room for it.
        const Key& key = camera->keys[i];
        const ImVec2 from{std::floor(axis_.x_of(key.seconds) - extent.x / 2), row.y};
        const float room = i + 1 < count
                               ? axis_.x_of(camera->keys[i + 1].seconds) - axis_.x_of(key.seconds)
                               : extent.x;
        const ImVec2 to{from.x + extent.x, from.y + extent.y};
        ImGui::SetCursorScreenPos(from);
        ImGui::InvisibleButton(fmt::format("view {}", i).c_str(),
                               {std::clamp(room, 1.0F, extent.x), extent.y});
        ui.describe(fmt::format("View {}", i + 1),
                    "Click to go there. Drag to move all the keys at this time.");
        const bool is_chosen = handle_key(context, {"", key.seconds});
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddRectFilled(from, to, colours::field, ui.px(4));
        if (room > ui.px(8)) {
            context.session.attempt([&] {
                const Scene& scene = scene_of_view(context.session.film, key);
                if (const Texture* texture = thumbnails_.get(std::to_string(i), scene, size))
                    draw.AddImageRounded(imgui_texture(texture->name()), from, to, {0, 0}, {1, 1},
                                         IM_COL32_WHITE, ui.px(4));
            });
        }
        draw.AddRect(from, to,
                     is_chosen                ? colours::accent
                     : ImGui::IsItemHovered() ? colours::text
                                              : colours::hovered,
                     ui.px(4), 0, ui.px(is_chosen ? 2.5F : 1));
    }
    ImGui::SetCursorScreenPos(row);
    ImGui::Dummy({1, extent.y});
}

void TrackArea::draw_track(const PanelContext& context, const Track& track) {
    Widgets& ui = context.ui;
    const ImVec2 row = ImGui::GetCursorScreenPos();
    const float height = std::floor(ui.px(track_height));
    const float middle = row.y + height / 2;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    ImGui::PushID(track.setting.c_str());
    ui.draw_text(track.setting, row, row.x + ui.px(name_width) - height, colours::dim);
    ImGui::SetCursorScreenPos({row.x + ui.px(name_width) - height, row.y});
    if (ImGui::InvisibleButton("add", {height, height}))
        context.session.attempt(
            [&] { context.session.film.put_key(track.setting, context.controls.scene); });
    ui.draw_icon(Icon::plus, item_centre(),
                 ImGui::IsItemHovered() ? colours::text : colours::hovered);
    ui.describe("Add a key to " + track.setting,
                "Give this track alone a key at the playhead, with the picture's present value");

    draw.AddLine({axis_.x_of(0), middle}, {axis_.x_of(axis_.seconds), middle}, colours::line,
                 ui.px(1));
    for (std::size_t i = 0; i < track.keys.size(); ++i) {
        const Key& key = track.keys[i];
        const float x = axis_.x_of(key.seconds);
        // A thick line marks the time in which the setting changes. A loop returns to its first
        // key.
        const bool is_last = i + 1 == track.keys.size();
        const Key& next = track.keys[is_last ? 0 : i + 1];
        if ((!is_last || context.session.film.film().loops) && key.ease != Ease::hold &&
            (key.path || key.value != next.value))
            draw.AddLine({x, middle}, {axis_.x_of(is_last ? axis_.seconds : next.seconds), middle},
                         colours::lit, ui.px(4));
        ImGui::SetCursorScreenPos({x - ui.px(6), row.y});
        ImGui::InvisibleButton(std::to_string(i).c_str(), {ui.px(12), height});
        ui.describe(fmt::format("Key {} of {}", i + 1, track.setting),
                    ImGui::IsItemHovered() ? plain_text(key.value, 120) : "");
        const bool is_chosen = handle_key(context, {track.setting, key.seconds}) ||
                               context.session.film.chosen == KeyChoice{"", key.seconds};
        draw_key_mark(draw, {x, middle}, ui.px(5.5F), key.ease,
                      is_chosen                ? colours::accent
                      : ImGui::IsItemHovered() ? colours::text
                                               : colours::dim);
    }
    ImGui::PopID();
    ImGui::SetCursorScreenPos(row);
    ImGui::Dummy({1, height});
}

bool TrackArea::handle_key(const PanelContext& context, const KeyChoice& choice) {
    FilmEditor& editor = context.session.film;
    if (ImGui::IsItemActivated()) {
        editor.chosen = choice;
        drag_ = {editor.version(), choice, ImGui::GetIO().MousePos.x};
    }
    return editor.chosen == choice;
}

// Each frame starts again from the film as it was, so a key that passes another leaves it unharmed.
void TrackArea::continue_drag(const PanelContext& context) {
    if (!drag_) return;
    FilmEditor& editor = context.session.film;
    const Drag drag = *drag_;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        drag_.reset();
        if (!drag.has_moved) context.session.seek_film(drag.choice.seconds);
        return;
    }
    const float moved = ImGui::GetIO().MousePos.x - drag.start_x;
    if (!ImGui::IsMousePosValid() || (!drag.has_moved && std::abs(moved) < context.ui.px(3)))
        return;
    drag_->has_moved = true;
    double seconds = editor.on_a_frame(axis_.time_at(axis_.x_of(drag.choice.seconds) + moved));
    // A key settles on a view's time or the playhead if it comes near, unless that time is taken.
    std::vector<double> magnets = view_times(*drag.film);
    magnets.push_back(editor.playhead());
    for (const double time : magnets) {
        if (std::abs(axis_.x_of(time) - axis_.x_of(seconds)) < context.ui.px(5) &&
            (time == drag.choice.seconds || !would_replace(*drag.film, drag.choice, time)))
            seconds = time;
    }
    if (seconds != drag.choice.seconds && would_replace(*drag.film, drag.choice, seconds)) return;
    context.session.attempt([&] {
        editor.edit([&](Film& film) {
            film = *drag.film;
            (ImGui::GetIO().KeyShift ? copy_keys : move_keys)(film, drag.choice, seconds);
        });
        editor.chosen = {drag.choice.setting, seconds};
    });
}

}  // namespace juliascope
