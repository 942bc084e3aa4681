#include "tests/platforms/placed_window.h"

#include <fmt/format.h>

#include <cmath>

#include "app/gui/charts/colours.h"

namespace juliascope::test {

void PlacedWindowTest::find_window() {
    std::string bar;  // The start of the panel's top row of pixels.
    for (int i = 0; i < 200; ++i) {
        for (const int shift : {0, 8, 16}) bar += static_cast<char>(colours::panel >> shift);
    }
    const bool found = eventually([&] {
        const Picture screen = display.screenshot();
        const std::size_t at = std::string(screen.bytes.begin(), screen.bytes.end()).find(bar);
        if (at == std::string::npos || !report().value("idle", false)) return false;
        const Spot last = origin;
        origin = {static_cast<int>(at / 3) % screen.size.width,
                  static_cast<int>(at / 3) / screen.size.width};
        // It may slide or fade into its place.
        return origin.x == last.x && origin.y == last.y;
    });
    if (!found) throw std::runtime_error("the window is not on the screen");
    parking = {3, 3};
    move(*parking);
}

void PlacedWindowTest::expect_exact_cursor() {
    const Rect area = stage();
    const Spot spot{area.x + area.size.width - 61, area.size.height - 43};
    move(spot);
    EXPECT_NEAR(report()["cursor"][0].get<double>(), spot.x, 1);
    EXPECT_NEAR(report()["cursor"][1].get<double>(), spot.y, 1);

    const auto pixel = [&] {
        return scene().view.span.to_double() / std::min(area.size.width, area.size.height);
    };
    const auto real_part = [&] {
        return scene().view.center.re.to_double() +
               (spot.x - area.x - area.size.width / 2.0) * pixel();
    };
    const double old_pixel = pixel();
    const double before = real_part();
    input({"click", "--repeat", "8", "4"});
    rest();
    EXPECT_LT(pixel(), old_pixel / 2);
    EXPECT_NEAR(real_part(), before, old_pixel);
    input({"click", "--repeat", "8", "5"});
    rest();
}

void PlacedWindowTest::keep_screenshot(const std::string& name) const {
    const char* kept = std::getenv("JULIASCOPE_SCREENSHOTS");
    if (kept == nullptr) return;
    const Picture screen = display.screenshot();
    write_text(std::filesystem::path(kept) / (name + ".ppm"),
               fmt::format("P6 {} {} 255\n", screen.size.width, screen.size.height) +
                   std::string(screen.bytes.begin(), screen.bytes.end()));
}

}  // namespace juliascope::test
