#include "app/gui/viewport/refiner.h"

#include "render/base/error.h"

namespace juliascope {
namespace {

// Samples that take about a frame are little loss if the view moves on. So they wait only for two
// frames with no change, which a slow drag seldom leaves.
constexpr double quick_samples_ms = 20;
constexpr double brief_rest_ms = 30;

}  // namespace

void Refiner::update(const Colouring& colouring, int samples, double ms) {
    const double now_ms = viewport_.host().now_ms();
    const Subject subject{viewport_.exact() ? viewport_.result_number() : 0, colouring, samples};
    if (subject != subject_) {
        if (started_ && viewport_.exact()) viewport_.device().get()->pacing().drop();
        subject_ = subject;
        // A shader has only floats, so it cannot stand in for every shade.
        wanted_ = viewport_.exact() &&
                  (samples > 1 || shades_need_double(colouring, viewport_.result().job));
        const bool quick = viewport_.timing().compute_ms * samples * samples < quick_samples_ms;
        due_at_ms_ = now_ms + (quick ? brief_rest_ms : rest_ms);
        started_ = counts_painted_ = false;
        layer_.clear();
    }
    const bool samples_due = wanted_ && now_ms >= due_at_ms_;
    if (!viewport_.exact() || (counts_painted_ && !samples_due)) return;
    try {
        // A new device starts the viewport afresh, and this then waits for its next picture.
        viewport_.device().run([&] {
            if (viewport_.exact() && !counts_painted_)
                paint_counts(viewport_.device().get()->painter());
            if (viewport_.exact() && samples_due) paint_samples(ms);
        });
    } catch (const std::exception& error) {
        counts_painted_ = true;
        wanted_ = false;
        layer_.clear();
        if (viewport_.host().chain.exhausted()) return;  // The chain can tell why.
        throw std::runtime_error(std::string("the picture is not antialiased: ") + cause_of(error));
    }
}

Painting Refiner::painting(int samples) {
    if (!tables_ || !tables_->serve(subject_.colouring, viewport_.histogram()))
        tables_ = std::make_shared<const ColourTables>(subject_.colouring, viewport_.histogram());
    return {viewport_.result().job, viewport_.result().view, samples, tables_};
}

void Refiner::paint_counts(Painter& painter) {
    if (painter.paints_from_screen_memory()) {
        const Layer& result = viewport_.result();
        const Rect all{0, 0, result.job.size()};
        layer_.begin(result.job, result.view, {Channel::rgba});
        painter.paint(painting(1), result.surface, {all, all}, layer_.surface,
                      viewport_.request().settings);
        layer_.rows = result.rows;
    }
    counts_painted_ = true;
}

// If the layer is complete already, its rows are replaced one after another.
void Refiner::paint_samples(double ms) {
    const Layer& result = viewport_.result();
    const int height = result.job.size().height;
    if (!started_) {
        if (!layer_.complete()) layer_.begin(result.job, result.view, {Channel::rgba});
        const Painting all = painting(subject_.samples);
        const ComputeSettings& settings = viewport_.request().settings;
        painter_.start(viewport_.device().offer({all.samples, all.channels(), settings}), all,
                       {0, height}, settings);
        started_ = true;
    }
    const FinishedRows rows = painter_.advance(layer_.surface, ms);
    viewport_.device().note_time(painter_.timing().compute_ms);
    if (!layer_.complete()) layer_.rows = rows;
    wanted_ = rows.top < height;
}

std::optional<double> Refiner::due_in_ms() const {
    if (!working() || (started_ && viewport_.exact() && viewport_.works_unattended()))
        return std::nullopt;
    return std::max(0.0, due_at_ms_ - viewport_.host().now_ms());
}

}  // namespace juliascope
