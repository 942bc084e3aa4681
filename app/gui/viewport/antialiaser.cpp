#include "app/gui/viewport/antialiaser.h"

#include <numeric>

#include "render/base/error.h"

namespace juliascope {
namespace {

// Fewer samples would lie to one side of the pixel, and the picture would wobble.
constexpr int least_shown = 4;

// Steps through all the samples in an order that spreads the first few over the pixel.
int sample_number(int turn, int count) {
    int stride = count * 3 / 8 + 1;
    while (std::gcd(stride, count) != 1) ++stride;
    return turn * stride % count;
}

}  // namespace

void Antialiaser::update(const Viewport& viewport, GlPainter& painter, const Colouring& colouring,
                         int samples, double ms) {
    const Subject subject{viewport.exact() ? viewport.result_number() : 0, colouring, samples};
    if (subject != subject_) {
        if (started_ && viewport.exact()) viewport.source().cancel();
        subject_ = subject;
        unchanged_ = {};
        wanted_ = viewport.exact() && samples > 1 ? samples * samples : 0;
        added_ = 0;
        started_ = false;
    }
    if (!working() || unchanged_.elapsed_ms() < rest_ms) return;
    try {
        work(viewport, painter, ms);
    } catch (const GpuError& error) {
        engine_.step_down(error);
    } catch (const std::exception& error) {
        wanted_ = added_ = 0;
        throw std::runtime_error(std::string("the picture is not antialiased: ") + cause_of(error));
    }
}

void Antialiaser::work(const Viewport& viewport, GlPainter& painter, double ms) {
    const Stopwatch stopwatch;
    const CountLayer& result = viewport.result();
    const auto start = [&] {
        layer_.begin(result.job().one_sample(result.view(), subject_.samples,
                                             sample_number(added_, wanted_)),
                     result.view());
        viewport.source().start(layer_.job(), viewport.request().settings);
        started_ = true;
    };
    if (!started_) start();
    do {
        viewport.source().advance(layer_, std::max(0.0, ms - stopwatch.elapsed_ms()));
        if (!layer_.complete()) return;
        sums_.resize(result.job().size());
        viewport.colour(painter, subject_.colouring);
        painter.add_light(layer_, sums_, added_++ == 0);
        started_ = false;
        if (working()) start();
    } while (working() && stopwatch.elapsed_ms() < ms);
}

bool Antialiaser::draw(const GlPainter& painter, Rect area) const {
    if (added_ < least_shown) return false;
    painter.draw_average(sums_, area);
    return true;
}

}  // namespace juliascope
