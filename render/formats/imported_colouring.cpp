#include "render/formats/imported_colouring.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/base/text.h"
#include "render/scene/scene_fields.h"

namespace juliascope {
namespace {

struct Counterpart {
    std::string_view modes;  // With spaces between them.
    std::string_view flags;  // Of the scene, each with its value.
};

constexpr std::string_view stripes = "colouring smooth texture stripe stripes 1";

constexpr std::array xaos_outside{
    Counterpart{"1 2 3 4", stripes},  // The count plus parts of the last z.
    Counterpart{"5", "texture binary"},
    Counterpart{"6", "texture cross"},       // Biomorphs.
    Counterpart{"7 9", "colouring smooth"},  // The potential, and smooth.
    Counterpart{"8", "colouring smooth texture stripe texture-strength 1"},  // The last z's angle.
};

constexpr std::array fractint_outside{
    Counterpart{"real imag mult summ", stripes},
    Counterpart{"atan", "colouring smooth texture stripe texture-strength 1"},
    Counterpart{"fmod", "colouring smooth texture point"},
    Counterpart{"tdis", "colouring smooth texture triangle"},
};

constexpr std::array fractint_inside{
    Counterpart{"zmag bof60 bof61 period atan fmod startrail", "inside auto"},
    Counterpart{"epsiloncross epscross", "inside auto texture cross"},
};

void show_as(Document& document, const std::string& setting, std::string_view flags) {
    const std::vector<std::string> words = words_of(flags);
    std::string said;
    for (std::size_t i = 0; i < words.size(); i += 2) {
        scene_field(words[i]).set(document.scene, words[i + 1]);
        said += fmt::format(" --{} {}", words[i], words[i + 1]);
    }
    document.warnings.add(
        fmt::format("the setting {} is shown by the nearest here,{}.", quote(setting), said));
}

bool take_listed(Document& document, std::span<const Counterpart> table, const std::string& mode,
                 const std::string& setting) {
    const auto found = std::ranges::find_if(table, [&](const Counterpart& row) {
        return std::ranges::count(words_of(row.modes), mode) > 0;
    });
    if (found != table.end()) show_as(document, setting, found->flags);
    return found != table.end();
}

}  // namespace

bool take_xaos_outside(Document& document, std::string_view mode) {
    return take_listed(document, xaos_outside, std::string(mode),
                       fmt::format("outcoloring {}", mode));
}

bool take_xaos_inside(Document& document, std::string_view mode) {
    constexpr std::array all{Counterpart{"1 2 3 4 5 6 7 8 9 10", "inside auto"}};
    return take_listed(document, all, std::string(mode), fmt::format("incoloring {}", mode));
}

void take_fractint_colouring(Document& document, ParSettings& settings) {
    const auto take_mode = [&](const char* key, std::span<const Counterpart> table) {
        const std::string mode = lower_case(setting_or(settings, key, ""));
        if (take_listed(document, table, mode, fmt::format("{}={}", key, mode)))
            settings.erase(key);
    };
    const auto take_switch = [&](const char* key,
                                 const std::function<std::string(const std::string&)>& flags) {
        const std::string value = take_setting(settings, key, "no");
        if (!is_off(value)) show_as(document, fmt::format("{}={}", key, value), flags(value));
    };

    take_mode("outside", fractint_outside);
    take_mode("inside", fractint_inside);
    take_switch("finattract", [](const std::string&) { return "inside auto"; });
    take_switch("distest", [](const std::string&) { return "outline 0.001"; });
    take_switch("potential", [](const std::string&) { return "colouring smooth"; });
    take_switch("decomp", [](const std::string& parts) {
        return parts == "2" || parts.starts_with("2/") ? "texture binary"
                                                       : "texture stripe texture-strength 1";
    });
    // Fractint's logmap goes around the palette once by the limit, and our `log` once by 1000.
    take_switch("logmap", [&](const std::string&) {
        return fmt::format("colouring log density {:.3f}",
                           std::log(1000) / std::log1p(document.scene.max_iter));
    });
}

}  // namespace juliascope
