#include "app/gui/viewport/antialiaser.h"

#include "render/base/error.h"

namespace juliascope {
namespace {

// Samples that take about a frame are little loss if the view moves on. So they wait only until a
// frame has passed with no change.
constexpr double quick_samples_ms = 20;
constexpr double brief_rest_ms = 15;

}  // namespace

void Antialiaser::update(const Colouring& colouring, int samples, double ms) {
    const double now_ms = viewport_.host().now_ms();
    const Subject subject{viewport_.exact() ? viewport_.result_number() : 0, colouring, samples};
    if (subject != subject_) {
        if (started_ && viewport_.exact()) viewport_.device().get()->drop();
        subject_ = subject;
        wanted_ = viewport_.exact() && samples > 1;
        const bool quick = viewport_.timing().compute_ms * samples * samples < quick_samples_ms;
        due_at_ms_ = now_ms + (quick ? brief_rest_ms : rest_ms);
        started_ = false;
        layer_.clear();
    }
    if (!working() || now_ms < due_at_ms_) return;
    try {
        // A new device starts the viewport afresh, and this then waits for its next picture.
        viewport_.device().run([&](Device& device) {
            if (viewport_.exact()) work(device, ms);
        });
    } catch (const std::exception& error) {
        wanted_ = false;
        layer_.clear();
        throw std::runtime_error(std::string("the picture is not antialiased: ") + cause_of(error));
    }
}

void Antialiaser::work(Device& device, double ms) {
    if (!started_) {
        const int generation = viewport_.device().generation();
        if (std::exchange(generation_, generation) != generation) painter_.use(device);
        const Layer& result = viewport_.result();
        layer_.begin(result.job, result.view, {Channel::rgba});
        painter_.start(
            {result.job, result.view, subject_.samples,
             std::make_shared<const ColourTables>(subject_.colouring, viewport_.histogram())},
            {0, result.job.size().height}, viewport_.request().settings);
        started_ = true;
    }
    layer_.rows = painter_.advance(layer_.surface, ms);
}

std::optional<double> Antialiaser::due_in_ms() const {
    if (!working() || (started_ && viewport_.exact() && viewport_.works_unattended()))
        return std::nullopt;
    return std::max(0.0, due_at_ms_ - viewport_.host().now_ms());
}

}  // namespace juliascope
