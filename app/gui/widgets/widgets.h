// The few kinds of control that the panels are made of, with their labels and tooltips. For
// --report it keeps a record of what was drawn where, so that tests can find and read things as a
// user would.
//
// Each kind has its own look. A tab is an icon over a word, and is underlined. A value or a choice
// lies in a dark well. A button is raised, or is a bare icon. Blue means on, or the main thing to
// do.
#pragma once

#include <array>
#include <bit>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "app/gui/widgets/icons.h"
#include "app/gui/widgets/theme.h"
#include "render/base/text.h"
#include "render/scene/palette.h"

namespace juliascope {

class Widgets {
public:
    struct Record {
        std::map<std::string, std::array<float, 4>> places;  // Left, top, right and bottom.
        std::vector<std::string> texts;
    };

    explicit Widgets(bool recording) : recording_(recording) {}

    void begin_frame(const Theme& theme);

    [[nodiscard]] const Theme& theme() const { return theme_; }
    [[nodiscard]] float px(float units) const { return units * theme_.scale; }
    [[nodiscard]] const Record& record() const { return record_; }

    // Whether a tooltip will appear if the mouse stays where it is.
    [[nodiscard]] bool tooltip_pending() const { return tooltip_pending_; }

    // Records the control that was just drawn, and gives it a tooltip.
    void describe(const std::string& name, std::string_view help);

    // For text that is drawn by other means than text().
    void record_text(const std::string& words) {
        if (recording_) record_.texts.push_back(words);
    }

    // As describe(), for all of the window that is being drawn.
    void record_window(const std::string& name);

    void heading(const char* title);
    void text(const std::string& words, ImU32 colour = colours::text, ImFont* font = nullptr);
    void paragraph(const std::string& words, ImU32 colour = colours::dim);
    // A paragraph in smaller type.
    void caption(const std::string& words, ImU32 colour = colours::dim);
    // These two only paint, and take no room. The text is cut off at `right`.
    void draw_icon(Icon icon, ImVec2 centre, ImU32 colour,
                   ImDrawList* draw = ImGui::GetWindowDrawList()) const;
    void draw_text(const std::string& words, ImVec2 corner, float right, ImU32 colour);

    // Continues the line, with the text ending `right` from the window's left edge.
    void text_ending_at(float right, const std::string& words, ImU32 colour = colours::text);

    // Starts a row with a label. The next control fills the rest of it.
    void label(const char* name, float width = 88) const;

    // ImGui shows these names only up to any "##". So they are ours, and never a user's text.
    bool button(const std::string& name, std::string_view help, float width = 0, bool lit = false);
    bool button(Icon icon, const std::string& name, std::string_view help, float width = 0,
                bool lit = false);
    // For the one thing that a tab or a dialog is there to do.
    bool main_button(const std::string& name, std::string_view help, float width = 0);
    // A square as high as a row. `name` is not shown, and may hold a user's text.
    bool icon_button(Icon icon, const std::string& name, std::string_view help, bool lit = false);
    // A well that shows `words`, and leads to the place where they are set.
    bool link(const std::string& name, std::string_view help, const std::string& words,
              ImU32 colour = colours::text);
    bool checkbox(const char* name, std::string_view help, bool& value);

    // A clickable row. The words may come from a file: ImGui sees no "##" or "%" in them.
    bool list_row(const std::string& words, int number, bool selected = false, float width = 0,
                  ImU32 colour = colours::text);
    // The same, as high as a button, with a dim note at its end. Each row needs an ImGui ID of its
    // own.
    bool wide_row(const std::string& words, const std::string& note, bool selected);
    // Returns whether it is open. It starts closed.
    bool fold(const char* title, std::string_view help, bool opens_now = false);
    // A labelled row. The value keeps its digits until it is dragged.
    void slider(const char* name, std::string_view help, double& value, double min, double max,
                bool logarithmic = false);
    // The bare slider, as wide as the next item, for a double or a 64-bit integer. `format` rounds
    // the value. Returns whether it was moved.
    template <typename Number>
    bool track(const char* name, Number& value, Number min, Number max, const char* format,
               ImGuiSliderFlags flags);
    void colour_box(const char* name, std::string_view help, Rgb& colour);
    // The width of one of `count` controls that fill a row.
    [[nodiscard]] static float share_of_row(int count);
    // The width of a control that leaves room on its row for `count` icon buttons.
    [[nodiscard]] static float room_beside_icons(int count);

    struct TabHead {
        Icon icon;
        std::string_view name;
        std::size_t badge = 0;  // A number beside the icon, unless it is 0.
        ImU32 badge_colour = colours::accent;
    };
    // Returns whether `chosen` has changed.
    bool tabs(std::span<const TabHead> heads, std::size_t& chosen, float row_width);

    // Each returns whether `chosen` has changed. With no width, segments fill their row. A menu's
    // entries may come from a file, as list_row()'s words may.
    bool segments(std::span<const std::string_view> names, std::string_view help,
                  std::size_t& chosen, float row_width = 0);
    bool menu(const char* name, std::span<const std::string_view> names, std::string_view help,
              std::size_t& chosen);

    // One of several choices that do not fit on a row. Returns whether it was pressed.
    bool option(const std::string& name, std::string_view help, float width, bool chosen);
    // The box of a menu, with no label. If it is open, draw its rows and call ImGui::EndCombo().
    [[nodiscard]] bool begin_list(const std::string& name, const std::string& shown) const;

    template <typename Enum>
    void enum_segments(std::span<const std::string_view> names, std::string_view help,
                       Enum& value) {
        auto chosen = static_cast<std::size_t>(value);
        if (segments(names, help, chosen)) value = static_cast<Enum>(chosen);
    }

    // A box that shows `value`, and calls `apply` when the user has finished typing. If that throws
    // InputError, the text stays for correction, with the message below it.
    void text_box(const std::string& name, std::string_view help, const std::string& value,
                  const std::function<void(const std::string&)>& apply);

    // The same, but it calls `apply` at every change too, and marks the place of a mistake.
    // It calls `begin` once, before the first change.
    void live_box(const std::string& name, std::string_view help, const std::string& value,
                  const std::function<void()>& begin,
                  const std::function<void(const std::string& text, bool finished)>& apply);
    [[nodiscard]] bool typing_live() const { return typing_live_; }

    // A box that edits `text` as it is typed. Returns whether Enter was pressed.
    bool line_box(const char* name, const char* hint, std::string& text);
    // The same, with a magnifying glass.
    bool search_box(const char* name, const char* hint, std::string& text);
    [[nodiscard]] bool has_error(const std::string& text_box_name) const;
    [[nodiscard]] bool shows_error(const std::string& text_box_name) const;

private:
    struct Draft {
        std::string text;
        std::string value;  // What the box showed before the typing.
        std::string error;
        bool active = false;
        std::string shown_error{};
        std::optional<std::size_t> error_position{};
        std::string applied{};  // In a live box, the text of the frame before.
        bool begun = false;     // Whether a live box has changed since it became active.
        // Set for one frame after the typing ends, since ending it may have changed the value.
        bool keeps_mistake = false;
    };

    // What every button is made of. ImGui shows `words` up to any "##".
    static bool pad(const std::string& words, ImVec2 size, ImU32 fill, ImU32 hovered_fill,
                    ImU32 ink = colours::text);
    void draw_badge(const TabHead& head, ImVec2 centre) const;

    // Draws the box, and returns whether the typing has just ended.
    bool edit(Draft& draft, const std::string& name, std::string_view help,
              const std::string& value);
    static void attempt(Draft& draft, const std::function<void()>& apply);
    void draw_error(Draft& draft);

    bool recording_;
    Theme theme_;
    Record record_;
    std::map<std::string, Draft> drafts_;
    double still_since_ = 0;
    bool tooltip_pending_ = false;
    bool typing_live_ = false;
};

inline ImU32 imgui_colour(Rgb colour) {
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

// ImGui's name for an OpenGL texture: a pointer in old versions, and a number in new ones.
inline ImTextureID imgui_texture(unsigned name) {
    return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}

// The middle of the control that was just drawn.
ImVec2 item_centre();

void draw_outline(ImVec2 from, ImVec2 to, ImU32 colour, float thickness,
                  ImDrawList* draw = ImGui::GetWindowDrawList());

// A path as the user typed it. There is no shell here to expand "~/".
std::string typed_path(const std::string& text);

// Makes the last control a picture of the palette, but for a margin at each end.
void paint_palette(const Palette& palette, const PaletteStyle& style, std::size_t slices,
                   float margin = 0);

}  // namespace juliascope
