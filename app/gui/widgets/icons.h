// The icons that the window uses, with their code points in Font Awesome 4.7. Only these are
// loaded.
#pragma once

#include <array>

namespace juliascope {

// clang-format off
#define JULIASCOPE_ICONS(ICON) \
    ICON(arrow_down, 0xf063)    ICON(arrow_up, 0xf062)      ICON(bolt, 0xf0e7) \
    ICON(brush, 0xf1fc)         ICON(check, 0xf00c)         ICON(chevron_down, 0xf107) \
    ICON(chevron_left, 0xf104)  ICON(chevron_right, 0xf105) ICON(chevron_up, 0xf106) \
    ICON(classroom, 0xf19d)     ICON(close, 0xf00d)         ICON(code, 0xf121) \
    ICON(compass, 0xf14e)       ICON(copy, 0xf0c5)          ICON(crop, 0xf125) \
    ICON(dive, 0xf135)          ICON(download, 0xf019)      ICON(expand, 0xf065) \
    ICON(eye, 0xf06e)           ICON(eye_slash, 0xf070)     ICON(film, 0xf008) \
    ICON(folder, 0xf115)        ICON(gallery, 0xf009)       ICON(hide_panel, 0xf100) \
    ICON(lamp, 0xf0eb)          ICON(menu, 0xf0c9)          ICON(orbit, 0xf192) \
    ICON(pause, 0xf04c)         ICON(pencil, 0xf040)        ICON(play, 0xf04b) \
    ICON(plus, 0xf067)          ICON(question, 0xf128)      ICON(random, 0xf074) \
    ICON(refresh, 0xf021)       ICON(save, 0xf0c7)          ICON(search, 0xf002) \
    ICON(show_panel, 0xf101)    ICON(swap, 0xf0ec)          ICON(trash, 0xf014) \
    ICON(wand, 0xf0d0)          ICON(zoom_in, 0xf00e)
// clang-format on

#define JULIASCOPE_ICON_VALUE(name, code) name = (code),
enum class Icon : char16_t { JULIASCOPE_ICONS(JULIASCOPE_ICON_VALUE) };
#undef JULIASCOPE_ICON_VALUE

// All these code points take three bytes. The fourth ends the string.
constexpr std::array<char, 4> icon_utf8(Icon icon) {
    const auto code = static_cast<unsigned>(icon);
    return {static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f)),
            static_cast<char>(0x80 | (code & 0x3f)), 0};
}

}  // namespace juliascope
