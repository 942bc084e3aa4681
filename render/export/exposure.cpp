#include "render/export/exposure.h"

#include "render/base/with_fma.h"

namespace juliascope {

void Exposure::add(const Surface& moment) {
    static const std::vector<float> lights = [] {
        std::vector<float> all(65536);
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = shading::linear_of(static_cast<float>(i) / 65535);
        return all;
    }();

    size_ = moment.size();
    sums_.resize(size_.area());
    ++moments_;
    const Channel channel = colour_channel(moment);
    if (channel == Channel::linear) {
        const auto* light = static_cast<const shading::LinearRgba*>(moment.address(channel));
        for (shading::LinearRgba& sum : sums_) sum = sum + *light++;
        return;
    }
    const std::size_t step = bytes_of(channel) / 2;
    const auto* parts = static_cast<const std::uint16_t*>(moment.address(channel));
    for (shading::LinearRgba& sum : sums_) {
        const float opacity = step == 4 ? static_cast<float>(parts[3]) / 65535 : 1;
        sum.rgb =
            sum.rgb + shading::LinearRgb{opacity * lights[parts[0]], opacity * lights[parts[1]],
                                         opacity * lights[parts[2]]};
        sum.opacity += opacity;
        parts += step;
    }
}

Surface Exposure::mean(PixelFormat format, bool dithers) const {
    Surface colours(size_, {format.channel()});
    PaintParams params{};
    params.dithers = dithers;
    params.side = 1;
    params.out = static_cast<std::uint8_t*>(colours.address(format.channel()));
    params.out_pitch = colours.pitch(format.channel());
    params.out_step = static_cast<int>(format.bytes());
    with_fma([params, share = 1 / static_cast<float>(moments_), size = size_,
              sum = sums_.data()]() mutable {
        for (int row = 0; row < size.height; ++row) {
            for (int column = 0; column < size.width; ++column, ++sum)
                params.store(column, row,
                             shading::LinearRgba{scaled(sum->rgb, share), sum->opacity * share});
        }
    });
    return colours;
}

}  // namespace juliascope
