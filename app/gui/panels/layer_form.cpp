#include "app/gui/panels/layer_form.h"

namespace juliascope {
namespace {

struct SourceWords {
    const char* name;
    const char* help;
};

// In the order of Source.
// clang-format off
constexpr auto source_words = std::to_array<SourceWords>({
    {"Smooth count", "The time that a point takes to escape"},
    {"Bands", "The same in whole steps"},
    {"Histogram", "The same, with an equal area for each colour"},
    {"Logarithm", "The same, changing slowly where it is long"},
    {"Slope", "How steeply the count rises, which marks the set's edge"},
    {"Distance", "How far a point is from the set"},
    {"Stripes", "Streaks that flow out from the set"},
    {"Feathers", "The triangle inequality average"},
    {"Point trap", "How near an orbit comes to a point"},
    {"Cross trap", "How near an orbit comes to a cross"},
    {"Circle trap", "How near an orbit comes to a circle"},
    {"Checks", "Which side of the real axis an orbit escapes on"},
    {"Formula", "A colouring that you type"},
    {"Inside rings", "What attracts the points inside the set"},
    {"Metal", "How squarely the surface faces a lamp"},
    {"Flat colour", "One colour. With the mask near, it is an outline or a glow"},
    {"Light", "Lights the layers below as a raised surface"},
    {"Hard light", "Lights them as a carving, with grey shadows"},
});
static_assert(source_words.size() == source_names.size());

struct Example {
    const char* name;
    const char* text;
    int steps;
};

constexpr auto examples = std::to_array<Example>({
    {"Slow gradient", "sqrt(level)/8", 0},
    {"Stripe average", "0.5 + mean(sin(5*arg(z)))/2", 12},
    {"Point trap", "sqrt(min(|z - 0.3|))", 12},
    {"Cross trap", "sqrt(min(min(|re(z)|, |im(z)|)))", 12},
    {"Lattice trap", "2*min(|fract(z) - 0.5 - 0.5i|)", 6},
    {"Curvature", "mean(|arg((z - prev)/prev)|)/pi", 12},
    {"Escape angle", "arg(z)/(2*pi)", 0},
    {"Distance rings", "log(distance)/4", 0},
    {"Facing", "arg(normal)/(2*pi)", 0},
    {"Whole orbit trap", "sqrt(min(|z|))", 0},
});
// clang-format on

// The layer keeps as much as suits the new source.
ColourLayer with_source(ColourLayer layer, Source source) {
    ColourLayer fresh(source);
    const bool keeps_its_part = layer.shifts()        ? fresh.can_shift()
                                : layer.has_palette() ? source <= Source::metal
                                                      : layer.is_lighting() && fresh.is_lighting();
    if (!keeps_its_part || source == Source::rings || layer.source == Source::rings) {
        fresh.name = layer.name;
        fresh.visible = layer.visible;
        if (layer.has_palette()) fresh.palette = layer.palette;
        return fresh;
    }
    layer.source = source;
    if (!layer.shows_inside() && !layer.shows_outside()) layer.mask = Mask::outside;
    return layer;
}

void draw_examples(Widgets& ui, ColourLayer& layer) {
    ImGui::SetNextItemWidth(ImGui::GetFrameHeight());
    if (ui.begin_list("shades", "")) {
        for (int number = 0; const Example& example : examples) {
            if (ui.list_row(example.name, number++, example.text == layer.shade.text(),
                            ui.px(130))) {
                layer.shade = Shade(example.text);
                layer.steps = example.steps;
            }
            ui.describe(std::string("Example: ") + example.name, example.text);
        }
        ImGui::EndCombo();
    } else {
        ui.describe("Examples", "Formulas to start from");
    }
}

constexpr const char* shade_words =
    "The formula gives a place in the palette, where 1 is a whole turn. It can use\n"
    "count, smooth: the steps until a point escapes\n"
    "level: the same, from near 0 at any depth\n"
    "distance, normal: how far the set is, and which way\n"
    "z, prev, c: the orbit's last two points, and c\n"
    "basin, inside, cycle, ring: what attracts a point\n"
    "sum(X), mean(X), min(X), max(X): X along the orbit, from z, prev, c and the step n\n"
    "sin, cos, exp, log, sqrt, abs, arg, re, im, floor, fract, min(a, b), max(a, b), if(a < b, u, "
    "v)";

// What a typed layer is there for, as far as its mode and its mask tell.
std::string name_of_shade(const ColourLayer& layer) {
    const bool darkens = layer.mode == BlendMode::multiply || layer.mode == BlendMode::darken;
    if (layer.mask == Mask::inside) return darkens ? "Inside shading" : "Inside colours";
    if (layer.mask == Mask::near_set) return "Edge colours";
    if (layer.shifts()) return "Ripples";
    return darkens ? "Shading" : layer.mode == BlendMode::normal ? "Formula" : "Highlights";
}

}  // namespace

// The picture follows the typing. If that ends in a mistake, the formula from before it comes back,
// and not some half of the new one.
void LayerForm::draw_shade(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    draw_examples(ui, layer);
    ImGui::SameLine(0, ui.px(2));
    if (ui.icon_button(Icon::question, "Words", "What a formula can use", shows_words_))
        shows_words_ = !shows_words_;
    ImGui::SameLine(0, ui.px(2));
    const float room = ImGui::GetContentRegionAvail().x;
    ImGui::SetNextItemWidth(room);
    ui.live_box(
        "Shade", "The place in the palette, as a formula", layer.shade.text(),
        [&] { before_typing_ = layer.shade; },
        [&](const std::string& text, bool finished) {
            ColourLayer typed = layer;
            if (finished) layer.shade = before_typing_;
            typed.shade = Shade(text);
            context.controls.replace_chosen_layer(typed);  // A limit's message then shows here.
            layer = typed;
        });
    const std::string& text = layer.shade.text();
    if (ImGui::CalcTextSize(text.c_str()).x > room - 2 * ImGui::GetStyle().FramePadding.x)
        ui.caption(text);
    if (shows_words_) ui.caption(shade_words);
}

std::string name_of(const ColourLayer& layer) {
    if (!layer.name.empty()) return layer.name;
    if (layer.source == Source::shade) return name_of_shade(layer);
    if (layer.source == Source::solid && layer.mask == Mask::near_set)
        return layer.softness > 0.5 ? "Glow" : "Outline";
    return source_words.at(static_cast<std::size_t>(layer.source)).name;
}

void LayerForm::draw_source(const PanelContext& context, ColourLayer& layer) {
    Widgets& ui = context.ui;
    const auto own = static_cast<std::size_t>(layer.source);
    ui.label("Source");
    if (ui.begin_list("sources", source_words.at(own).name)) {
        for (std::size_t i = 0; i < source_words.size(); ++i) {
            if (ui.list_row(source_words.at(i).name, static_cast<int>(i), i == own) && i != own)
                layer = with_source(layer, static_cast<Source>(i));
            ui.describe(std::string("Source: ") + source_words.at(i).name, source_words.at(i).help);
        }
        ImGui::EndCombo();
    } else {
        ui.describe("Source", source_words.at(own).help);
    }
    if (layer.source == Source::shade) draw_shade(context, layer);
}

void draw_layer_mixing(const PanelContext& context, ColourLayer& layer) {
    if (!layer.is_lighting()) {
        auto chosen = static_cast<std::size_t>(layer.mode);
        const auto modes = std::span(blend_mode_names)
                               .first(blend_mode_names.size() - (layer.can_shift() ? 0 : 1));
        if (context.ui.menu("Blend", modes,
                            "How the layer joins those below. shift adds no colour, but moves the "
                            "colours of the layer below.",
                            chosen))
            layer.mode = static_cast<BlendMode>(chosen);
    }
    draw_layer_fields(context, "Mixing", layer);
}

}  // namespace juliascope
