// The map of the formula's Mandelbrot set, with its own pan and zoom. Dragging on it sets c.
#pragma once

#include "app/gui/background/parameter_map.h"
#include "app/gui/panels/panels.h"

namespace juliascope {

class MapPanel {
public:
    MapPanel();
    void draw(const PanelContext& context);
    [[nodiscard]] bool busy() const { return worker_.busy(); }

private:
    struct Image {
        MapView view;
        Size size;
        std::vector<Rgb> colours;
    };

    void follow(const Scene& scene);
    void handle_mouse(const PanelContext& context);
    void update_texture(Size size);
    void draw_picture(const PanelContext& context) const;
    void draw_buttons(const PanelContext& context);
    void bring_into_view(const DecimalPoint& c);
    void zoom(double factor, Complex<double> fixed);
    [[nodiscard]] Complex<double> point_at(ImVec2 place) const;
    [[nodiscard]] ImVec2 place_of(Complex<double> point) const;

    Scene map_;          // At first no map's, since it is in the other plane.
    bool has_c_ = true;  // Whether the formula has.
    MapView whole_;
    MapView view_;
    bool view_changed_ = true;
    bool dragged_ = false;
    ImVec2 corner_;
    ImVec2 size_;
    Size asked_size_;

    Texture texture_{rgb_texels};
    MapView texture_view_;
    std::optional<DecimalPoint> described_;
    std::string description_;
    Shared<std::optional<Image>> finished_;
    Worker worker_;
};

}  // namespace juliascope
