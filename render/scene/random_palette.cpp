// Random palettes. A kind says how lightness and colour go around the loop, and chance does the
// rest.
#include <random>

#include "render/scene/oklab.h"
#include "render/scene/palette.h"

namespace juliascope {
namespace {

class PaletteMaker {
public:
    explicit PaletteMaker(unsigned seed) : engine_(seed) {}

    Palette make() {
        switch (engine_() % 7) {
            case 0: two_tones(); break;
            case 1: flame(); break;
            case 2: pastels(); break;
            case 3: metals(); break;
            case 4: neon(); break;
            case 5: ink_on_paper(); break;
            default: spectrum();
        }
        return even_palette("random", colours_);
    }

private:
    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
    }

    void add(double lightness, double chroma) {
        colours_.push_back(from_lightness(lightness, chroma, hue_));
    }

    // Up through one hue and down through another. The change hides in the near-white.
    void two_tones() {
        const double drift = real(-18, 18);
        const double chroma = real(0.11, 0.19);
        for (const double lightness : {0.15, 0.36, 0.6, 0.84, 0.97, 0.78, 0.54, 0.3}) {
            hue_ += lightness > 0.9 ? real(100, 220) : drift;
            add(lightness, lightness > 0.9 ? 0.03 : chroma);
        }
    }

    // The hue follows the lightness, as that of something hot does.
    void flame() {
        const double dark_hue = hue_;
        const double sweep = real(90, 150) * (real(0, 1) < 0.5 ? -1 : 1);
        for (const double lightness : {0.12, 0.32, 0.52, 0.74, 0.95, 0.66, 0.38}) {
            hue_ = dark_hue + sweep * lightness;
            add(lightness, 0.2);
        }
    }

    void pastels() {
        for (int i = 0; i < 6; ++i, hue_ += real(35, 85))
            add(i % 2 == 0 ? real(0.9, 0.97) : real(0.66, 0.8), real(0.05, 0.1));
    }

    // Dull colours, with two sharp gleams.
    void metals() {
        for (int metal = 0; metal < 2; ++metal, hue_ += real(130, 230)) {
            const double chroma = real(0.02, 0.09);
            for (const double lightness : {0.18, 0.34, 0.58, 0.96, 0.52}) add(lightness, chroma);
        }
    }

    // Three bright bands in the dark.
    void neon() {
        for (int band = 0; band < 3; ++band, hue_ += real(50, 130)) {
            for (const double lightness : {0.1, 0.24, real(0.68, 0.86), 0.26})
                add(lightness, lightness * 0.36);
        }
    }

    void ink_on_paper() {
        const double chroma = real(0.04, 0.14);
        for (const double lightness : {0.98, 0.95, 0.72, 0.42, 0.18, 0.5, 0.84}) {
            hue_ += lightness < 0.2 ? real(60, 180) : 0;
            add(lightness, lightness > 0.9 ? 0.012 : chroma);
        }
    }

    // Every hue in turn.
    void spectrum() {
        const double way = real(0, 1) < 0.5 ? -1 : 1;
        for (const double lightness : {0.3, 0.45, 0.62, 0.78, 0.9, 0.82, 0.68, 0.54, 0.4}) {
            add(lightness, real(0.15, 0.22));
            hue_ += way * 40;
        }
    }

    std::mt19937 engine_;
    double hue_ = real(0, 360);
    std::vector<Rgb> colours_;
};

}  // namespace

Palette random_palette(unsigned seed) {
    return PaletteMaker(seed).make();
}

}  // namespace juliascope
